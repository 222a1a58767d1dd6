// Views of NumPy arrays for the core, and arrays of the core's results. Python has validated the values; the
// checks here keep a wrong shape from reading out of bounds.
#pragma once

#include <pybind11/numpy.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

#include "bindings/gil.hpp"
#include "linalg/design.hpp"
#include "linalg/types.hpp"
#include "parallel/team.hpp"

namespace raphson::bindings {

// It lives as long as `array` does.
inline py::array aligned_copy(py::handle array) {
  return call_python(py::module_::import("raphson._core.alignment").attr("aligned"), array);
}

// A contiguous array of exactly T, or an empty view for None. The caller keeps `object` alive.
template <class T>
std::span<const T> view(py::handle object) {
  if (object.is_none()) return {};
  if (!py::array_t<T, py::array::c_style>::check_(object)) {
    throw py::type_error("expected a contiguous array of another dtype");
  }
  auto array = py::reinterpret_borrow<py::array>(object);
  if ((array.flags() & py::detail::npy_api::NPY_ARRAY_ALIGNED_) == 0) array = aligned_copy(array);
  return {static_cast<const T*>(array.data()), static_cast<std::size_t>(array.size())};
}

template <class T>
std::span<const T> view(py::handle object, Index size) {
  const auto values = view<T>(object);
  if (!object.is_none() && std::ssize(values) != size) throw py::value_error("an array has the wrong length");
  return values;
}

// A 2-D array, or a 1-D one as a column, with any strides. The caller keeps `array` alive.
inline Table table(const py::array& array) {
  if (array.ndim() < 1 || array.ndim() > 2) throw py::value_error("expected a 1-D or 2-D array");
  const auto holds = [&]<class T>(T) { return py::array_t<T>::check_(array); };
  Table::Type type{};
  if (holds(double{})) {
    type = Table::Type::float64;
  } else if (holds(float{})) {
    type = Table::Type::float32;
  } else if (holds(std::int8_t{})) {
    type = Table::Type::int8;
  } else if (holds(bool{})) {
    type = Table::Type::boolean;
  } else if (holds(std::uint8_t{})) {
    type = Table::Type::uint8;
  } else if (holds(std::int16_t{})) {
    type = Table::Type::int16;
  } else if (holds(std::int32_t{})) {
    type = Table::Type::int32;
  } else if (holds(std::int64_t{})) {
    type = Table::Type::int64;
  } else {
    throw py::type_error("the core does not read this dtype");
  }
  const bool flat = array.ndim() == 1;
  return {.data = static_cast<const std::byte*>(array.data()),
          .type = type,
          .rows = array.shape(0),
          .cols = flat ? 1 : array.shape(1),
          .row_stride = array.strides(0),
          .col_stride = flat ? array.itemsize() : array.strides(1)};
}

// An array, or a SparseMatrix. The caller keeps it alive.
inline Design design(py::handle x) {
  if (py::isinstance<py::array>(x)) return table(py::reinterpret_borrow<py::array>(x));
  Design read = table(py::object(x.attr("dense")).cast<py::array>());
  read.cols = py::tuple(x.attr("shape"))[1].cast<Index>();
  read.dense_columns = view<std::int32_t>(x.attr("dense_columns"), read.dense.cols);
  const auto starts = view<std::int64_t>(x.attr("starts"), read.rows + 1);
  const auto columns = view<std::int32_t>(x.attr("columns"));
  const auto is_outside = [&](std::int32_t col) { return col < 0 || col >= read.cols; };
  if (starts.empty() || starts.front() < 0 || starts.back() > std::ssize(columns) ||
      !std::ranges::is_sorted(starts) ||
      std::ranges::any_of(columns.subspan(starts.front(), starts.back() - starts.front()), is_outside) ||
      std::ranges::any_of(read.dense_columns, is_outside)) {
    throw py::value_error("a sparse matrix is malformed");
  }
  read.starts = starts.data();
  read.columns = columns.data();
  read.values = view<double>(x.attr("values"), std::ssize(columns)).data();
  return read;
}

inline Vector to_vector(std::span<const double> values) {
  return Eigen::Map<const Vector>(values.data(), std::ssize(values));
}

template <class T>
py::array_t<T> to_array(std::span<const T> values) {
  py::array_t<T> array(std::ssize(values));
  std::ranges::copy(values, array.mutable_data());
  return array;
}

inline py::array_t<double> to_array(const Vector& values) {
  return to_array(std::span(values.data(), values.size()));
}

inline py::array_t<double> to_array(const Matrix& values) {
  py::array_t<double> array({values.rows(), values.cols()});
  Eigen::Map<RowMatrix>(array.mutable_data(), values.rows(), values.cols()) = values;
  return array;
}

inline py::tuple to_tuple(const std::vector<Index>& values) {
  py::tuple tuple(values.size());
  for (std::size_t k = 0; k < values.size(); ++k) tuple[k] = values[k];
  return tuple;
}

// Runs work(team) without the GIL and under Ctrl-C. The threads are joined before it returns.
template <class Work>
auto run_released(int threads, const Work& work) {
  const WithoutGil released;
  Team team(threads, check_signals);
  return work(team);
}

}  // namespace raphson::bindings
