#include "survival/steps.hpp"

#include "bindings/regression.hpp"
#include "survival/additive/areas.hpp"
#include "survival/life_table.hpp"

namespace raphson::bindings::steps {
namespace {

std::span<const std::int32_t> view_bounds(const py::array& array, Index size) {
  const auto bounds = view<std::int32_t>(array);
  if (bounds.size() < 2 || bounds.front() != 0 || bounds.back() != size)
    throw py::value_error("malformed bounds");
  return bounds;
}

std::span<const std::int32_t> view_sorted_bounds(const py::array& array, Index size) {
  const auto bounds = view_bounds(array, size);
  if (!std::ranges::is_sorted(bounds)) throw py::value_error("malformed bounds");
  return bounds;
}

template <bool kTimes>
py::array search(const py::array& array, const py::array& edges, const py::array& codes,
                 const py::array& wanted) {
  const auto values = view<double>(array), targets = view<double>(wanted);
  const auto bounds = view_bounds(edges, std::ssize(values));
  const Index rows = codes.size(), cols = wanted.shape(wanted.ndim() - 1);
  const auto strata = view_codes(codes, rows, std::ssize(bounds) - 1);
  const Index stride = std::ssize(targets) == cols ? 0 : cols;
  if (stride > 0) view<double>(wanted, rows * cols);
  py::array_t<std::int64_t> found({rows, cols});
  for (Index i = 0; i < rows; ++i) {
    const Range indices{bounds[strata[i]], bounds[strata[i] + 1]};
    if (indices.begin < 0 || indices.size() < 0 || indices.end > bounds.back())
      throw py::value_error("malformed bounds");
    std::int64_t* out = found.mutable_data() + i * cols;
    first_above(values.data(), indices, kTimes, targets.subspan(i * stride, cols), out);
    for (Index j = 0; kTimes && j < cols; ++j) out[j] = out[j] > indices.begin ? out[j] - 1 : -1;
  }
  return found;
}

py::array gather(const py::array& array, const py::array& positions, double before) {
  const auto values = view<double>(array);
  py::array_t<double> found(std::vector(positions.shape(), positions.shape() + positions.ndim()));
  std::ranges::transform(view<std::int64_t>(positions), found.mutable_data(), [&](std::int64_t index) {
    if (index >= std::ssize(values)) throw py::value_error("an index is out of range");
    return index < 0 ? before : values[index];
  });
  return found;
}

py::array accumulate(const py::array& array, const py::array& edges) {
  const Index count = array.shape(0), cols = array.ndim() > 1 ? array.shape(1) : 1;
  const auto values = view<double>(array, count * cols);
  py::array_t<double> sums(std::vector(array.shape(), array.shape() + array.ndim()));
  running_sums(values.data(), cols, view_sorted_bounds(edges, count), sums.mutable_data());
  return sums;
}

py::array covering(const py::array& firsts, const py::array& ends, const py::array& rows, Index count) {
  const auto first = view<std::int64_t>(firsts), end = view<std::int64_t>(ends, firsts.size());
  const Index cols = rows.ndim() > 1 ? rows.shape(1) : 1;
  const auto outside = [count](std::int64_t index) { return index < 0 || index > count; };
  if (std::ranges::any_of(first, outside) || std::ranges::any_of(end, outside))
    throw py::value_error("an index is out of range");
  py::array_t<double> sums(rows.ndim() > 1 ? std::vector{count, cols} : std::vector{count});
  covering_sums(first, end.data(), view<double>(rows, firsts.size() * cols).data(), cols, count,
                sums.mutable_data());
  return sums;
}

py::array quantiles(const py::array& jumps, const py::array& firsts, const py::array& values,
                    const py::array& edges, const py::array& last, const py::array& wanted) {
  const auto times = view<double>(jumps), hazards = view<double>(values),
             probabilities = view<double>(wanted);
  const auto ends = view<double>(last);
  const Index curves = std::ssize(ends);
  const auto starts = view<std::int32_t>(firsts, curves), bounds = view<std::int32_t>(edges, curves + 1);
  py::array_t<double> found({curves, std::ssize(probabilities)});
  std::vector<double> highest;
  for (Index i = 0; i < curves; ++i) {
    const Index count = Index{bounds[i + 1]} - bounds[i];
    if (std::min<Index>({count, starts[i], bounds[i]}) < 0 || bounds[i + 1] > std::ssize(hazards) ||
        starts[i] + count > std::ssize(times))
      throw py::value_error("malformed bounds");
    step_quantiles(times.subspan(starts[i], count), hazards.data() + bounds[i], ends[i], probabilities,
                   highest, found.mutable_data() + i * std::ssize(probabilities));
  }
  return found;
}

py::dict product_limit_curves(const py::array& edges, const py::array& ended, const py::array& others) {
  const Index count = ended.size();
  py::array_t<double> hazards(count), errors(count);
  product_limit(view_sorted_bounds(edges, count), view<double>(ended).data(),
                view<double>(others, count).data(), hazards.mutable_data(), errors.mutable_data());
  return record({{"hazards"_key, hazards}, {"errors"_key, errors}});
}

py::dict product_limit_areas(const py::array& jumps, const py::array& edges, const py::array& ended,
                             const py::array& others, double horizon) {
  const auto times = view<double>(jumps);
  const Index count = std::ssize(times), strata = edges.size() - 1;
  const auto events = view<double>(ended, count), survivors = view<double>(others, count);
  const auto bounds = view_sorted_bounds(edges, count);
  py::array_t<double> means(strata), errors(strata), later(count);
  for (Index s = 0; s < strata; ++s) {
    const Index first = bounds[s];
    std::tie(means.mutable_data()[s], errors.mutable_data()[s]) =
        restricted_mean(times.subspan(first, bounds[s + 1] - first), events.data() + first,
                        survivors.data() + first, horizon, later.mutable_data() + first);
  }
  return record({{"means"_key, means}, {"errors"_key, errors}, {"later"_key, later}});
}

py::array distances(const py::array& x, const py::array& means) {
  const Index rows = x.shape(0), cols = x.shape(1) / 2, count = means.shape(1);
  const Index stride = means.shape(0) == 1 ? 0 : count * 2 * cols;
  const double* first = view<double>(x, rows * 2 * cols).data();
  const double* second = view<double>(means, (stride == 0 ? 1 : rows) * count * 2 * cols).data();
  py::array_t<double> found({rows, count});
  for (Index i = 0; i < rows; ++i) {
    squared_distances(first + i * 2 * cols, second + i * stride, count, cols,
                      found.mutable_data() + i * count);
  }
  return found;
}

py::array mean_survivals(const py::array& first, const py::array& last) {
  py::array_t<double> found(first.size());
  std::ranges::transform(view<double>(first), view<double>(last, first.size()), found.mutable_data(),
                         mean_survival);
  return found;
}

py::array linear_areas(const py::array& lengths, const py::array& starts, const py::array& ends,
                       const py::array& rows, const py::array& offsets, const py::array& limits) {
  const auto widths = view<double>(lengths), shifts = view<double>(offsets);
  const Index size = std::ssize(widths), count = std::ssize(shifts), cols = rows.shape(1);
  const auto matrix = [cols](const py::array& array, Index height) {
    return AreaTree::Rows(view<double>(array, height * cols).data(), height, cols);
  };
  const auto first = matrix(starts, size), last = matrix(ends, size), features = matrix(rows, count);
  const auto ranges = view<std::int64_t>(limits, 2 * count);
  py::array_t<double> found(count);
  double* out = found.mutable_data();
  run_released(1, [&](Team& team) {
    const AreaTree tree(widths.data(), first, last);
    Vector row;
    for (Index i = 0; i < count; ++i) {
      if (i % 256 == 0) team.poll();
      row = features.row(i).transpose();
      out[i] = tree.area({std::max<Index>(ranges[2 * i], 0), std::min<Index>(ranges[2 * i + 1], size)}, row,
                         shifts[i]);
    }
  });
  return found;
}

const Area area("steps", [](py::module_& module) {
  module.def("search", &search<false>);
  module.def("locate", &search<true>);
  module.def("gather", &gather);
  module.def("accumulate", &accumulate);
  module.def("covering_sums", &covering);
  module.attr("FLAT") = kFlat;
  module.def("quantiles", &quantiles);
  module.def("product_limit", &product_limit_curves);
  module.def("product_limit_areas", &product_limit_areas);
  module.def("distances", &distances);
  module.def("mean_survival", &mean_survivals);
  module.def("linear_areas", &linear_areas);
});

}  // namespace
}  // namespace raphson::bindings::steps
