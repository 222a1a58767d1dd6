#include "batch/features.hpp"

#include <cmath>

namespace raphson::batch {

Table Features::columns(Range range) const {
  Table part = table;
  part.data += range.begin * table.col_stride;
  part.cols = range.size();
  return part;
}

bool Features::read(Index feature, const Sample& sample, double* out) const {
  const Index count = sample.size();
  table.visit([&](auto cells) {
    for (Index i = 0; i < count; ++i) out[i] = cells(rows.empty() ? i : rows[i], feature);
  });
  auto values = Eigen::ArrayXd::Map(out, count);
  if ((0 * values).sum() == 0) return true;
  if (missing == Missing::raise || values.isInf().any()) throw UnusableFeature(feature);
  if (missing == Missing::drop) return false;
  // From a value of its own, so that the mean of a constant is exact.
  const double* first = std::find_if(out, out + count, [](double value) { return !std::isnan(value); });
  const double origin = first < out + count ? *first : 0;
  double sum = 0, weight = 0;
  for (Index i = 0; i < count; ++i) {
    if (std::isnan(out[i])) continue;
    sum += sample.weight(i) * (out[i] - origin);
    weight += sample.weight(i);
  }
  values = values.isNaN().select(weight > 0 ? origin + sum / weight : 0, values);
  return true;
}

}  // namespace raphson::batch
