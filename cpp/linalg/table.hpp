#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "linalg/types.hpp"
#include "parallel/team.hpp"

namespace raphson {

// A read-only view of the caller's matrix as it lies in memory: any strides, any of the usual number types.
struct Table {
  enum class Type { float64, float32, int8, uint8, int16, int32, int64, boolean };

  // As in NumPy, any byte but zero is true.
  struct Flag {
    explicit operator double() const { return std::min<std::uint8_t>(byte, 1); }
    std::uint8_t byte;
  };

  // Reads cells of one known type.
  template <class T>
  struct Cells {
    const std::byte* address(Index row, Index col) const {
      return data + row * row_stride + col * col_stride;
    }
    double operator()(Index row, Index col) const {
      T value;
      std::memcpy(&value, address(row, col), sizeof(T));  // NumPy allows unaligned arrays
      return static_cast<double>(value);
    }

    const std::byte* data;
    Index row_stride, col_stride;
  };

  // Calls work(cells), so that the type is settled outside work's loops.
  template <class Work>
  void visit(const Work& work) const {
    const auto as = [&]<class T>(T) { work(Cells<T>{data, row_stride, col_stride}); };
    switch (type) {
      case Type::float64:
        return as(double{});
      case Type::float32:
        return as(float{});
      case Type::int8:
        return as(std::int8_t{});
      case Type::uint8:
        return as(std::uint8_t{});
      case Type::int16:
        return as(std::int16_t{});
      case Type::int32:
        return as(std::int32_t{});
      case Type::int64:
        return as(std::int64_t{});
      case Type::boolean:
        return as(Flag{});
    }
  }

  bool is_column_major() const { return cols > 1 && std::abs(row_stride) < std::abs(col_stride); }
  Table transposed() const { return {data, type, cols, rows, col_stride, row_stride}; }

  const std::byte* data = nullptr;
  Type type = Type::float64;
  Index rows = 0, cols = 0;
  Index row_stride = 0, col_stride = 0;  // in bytes
};

struct Extent {
  double low = kInfinity, high = -kInfinity;
};

// The smallest and largest cell; both are NaN if any cell is.
Extent extent(const Table& table, Team& team);

}  // namespace raphson
