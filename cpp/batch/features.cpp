#include "batch/features.hpp"

#include <cmath>

namespace raphson::batch {

Table Features::columns(Range range) const {
  Table part = table;
  part.data += range.begin * table.col_stride;
  part.cols = range.size();
  return part;
}

void Features::copy(Index feature, const Sample& sample, double* out) const {
  const Index count = sample.size();
  table.visit([&](auto cells) {
    for (Index i = 0; i < count; ++i) out[i] = cells(rows.empty() ? i : rows[i], feature);
  });
}

bool Features::read(Index feature, const Sample& sample, double* out) const {
  copy(feature, sample, out);
  auto values = Eigen::ArrayXd::Map(out, sample.size());
  if ((0 * values).sum() == 0) return true;
  if (missing == Missing::raise || values.isInf().any()) throw UnusableFeature(feature);
  if (missing == Missing::drop) return false;
  const double mean = find_presence(out, sample).mean;
  values = values.isNaN().select(std::isnan(mean) ? 0 : mean, values);
  return true;
}

Presence find_presence(const double* values, const Sample& sample) {
  // From a value of its own, so that the mean of a constant is exact.
  double origin = kNaN, sum = 0, weight = 0;
  std::int32_t missing = 0;
  for (Index i = 0; i < sample.size(); ++i) {
    if (sample.weight(i) == 0) continue;
    if (std::isnan(values[i])) {
      ++missing;
      continue;
    }
    if (weight == 0) origin = values[i];
    sum += sample.weight(i) * (values[i] - origin);
    weight += sample.weight(i);
  }
  return {origin + sum / weight, missing};
}

}  // namespace raphson::batch
