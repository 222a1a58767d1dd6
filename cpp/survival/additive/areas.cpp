#include "survival/additive/areas.hpp"

#include <algorithm>
#include <cmath>

namespace raphson {
namespace {

constexpr Index kLeafSegments = 16;
// A node's remainder is held to this share of its own area, and of a part of the area so far.
constexpr double kAreaTolerance = 3e-8, kPartOfArea = 1.0 / 256;

}  // namespace

double mean_survival(double first, double last) {
  constexpr double kHuge = std::numeric_limits<double>::max() / 2;
  const double low = std::clamp(std::min(first, last), -kHuge, kHuge),
               high = std::clamp(std::max(first, last), -kHuge, kHuge), start = std::max(low, 0.0);
  if (!(high > low)) return std::exp(-start);
  const double below = std::min(high, 0.0) - std::min(low, 0.0);
  return (below - std::exp(-start) * std::expm1(start - std::max(high, 0.0))) / (high - low);
}

AreaTree::AreaTree(const double* widths, const Rows& starts, const Rows& ends)
    : widths_(widths), starts_(starts), ends_(ends) {
  const Index cols = starts.cols();
  Vector move(cols);
  const auto open = [&](Index count) -> Level& {
    return levels_.emplace_back(
        Level{Vector::Zero(count), RowMatrix::Zero(count, cols), RowMatrix::Constant(count, cols, kInfinity),
              RowMatrix::Constant(count, cols, -kInfinity), RowMatrix::Zero(count, cols * cols)});
  };
  const auto covariance = [cols](Level& level, Index node) {
    return Eigen::Map<Matrix>(level.covariances.row(node).data(), cols, cols);
  };
  // Gives a node the width of a part, whose mean is in `move`. Returns the part's share, for its covariance.
  const auto join = [&](Level& level, Index node, double width) {
    const double share = width / (level.widths[node] += width);
    move -= level.means.row(node).transpose();
    level.means.row(node) += share * move.transpose();
    covariance(level, node) =
        (1 - share) * (covariance(level, node) + share * move.lazyProduct(move.transpose()));
    return share;
  };

  Level& leaves = open((starts.rows() + kLeafSegments - 1) / kLeafSegments);
  for (Index j = 0; j < starts.rows(); ++j) {
    if (!(widths[j] > 0)) continue;
    const Index node = j / kLeafSegments;
    move = (starts.row(j) + ends.row(j)).transpose() / 2;
    const double share = join(leaves, node, widths[j]);
    move = (ends.row(j) - starts.row(j)).transpose();
    if (!move.isZero(0)) covariance(leaves, node) += share / 12 * move.lazyProduct(move.transpose());
    leaves.lows.row(node) = leaves.lows.row(node).cwiseMin(starts.row(j)).cwiseMin(ends.row(j));
    leaves.highs.row(node) = leaves.highs.row(node).cwiseMax(starts.row(j)).cwiseMax(ends.row(j));
  }
  while (levels_.back().widths.size() > 1) {
    Level& level = open((levels_.back().widths.size() + 1) / 2);
    Level& below = levels_[levels_.size() - 2];
    for (Index part = 0; part < below.widths.size(); ++part) {
      if (!(below.widths[part] > 0)) continue;
      move = below.means.row(part).transpose();
      const double share = join(level, part / 2, below.widths[part]);
      covariance(level, part / 2) += share * covariance(below, part);
      level.lows.row(part / 2) = level.lows.row(part / 2).cwiseMin(below.lows.row(part));
      level.highs.row(part / 2) = level.highs.row(part / 2).cwiseMax(below.highs.row(part));
    }
  }
}

double AreaTree::area(Range segments, const Vector& features, double shift) const {
  Curve curve{segments, features, shift};
  if (segments.size() > 0) add(std::ssize(levels_) - 1, 0, curve);
  return curve.area;
}

void AreaTree::add(Index height, Index node, Curve& curve) const {
  const Index size = kLeafSegments << height, first = std::max(node * size, curve.segments.begin),
              end = std::min((node + 1) * size, curve.segments.end);
  if (first >= end || (end - first == size && expand(levels_[height], node, curve))) return;
  if (height > 0) {
    add(height - 1, 2 * node, curve);
    return add(height - 1, 2 * node + 1, curve);
  }
  for (Index j = first; j < end; ++j) {
    curve.area += widths_[j] * mean_survival(starts_.row(j).dot(curve.features) - curve.shift,
                                             ends_.row(j).dot(curve.features) - curve.shift);
  }
}

// Adds a whole node's area, if its moments give that well enough.
bool AreaTree::expand(const Level& level, Index node, Curve& curve) const {
  const Vector& z = curve.features;
  const double width = level.widths[node], mean = level.means.row(node).dot(z) - curve.shift;
  if (width == 0) return true;
  const auto lows = level.lows.row(node).transpose().cwiseProduct(z),
             highs = level.highs.row(node).transpose().cwiseProduct(z);
  const double low = lows.cwiseMin(highs).sum() - curve.shift,
               high = lows.cwiseMax(highs).sum() - curve.shift;
  if (high <= 0) {
    curve.area += width;
    return true;
  }
  if (!(low >= 0)) return false;
  const double most = width * std::exp(-low), own = width * std::exp(-mean),
               reach = std::max(high - mean, mean - low);
  const double allowed = kAreaTolerance * (own + kPartOfArea * curve.area);
  if (most <= allowed) {
    curve.area += own;
    return true;
  }
  if (reach > 1) return false;
  double variance = 0;
  for (Index k = 0; k < z.size(); ++k)
    variance += z[k] * level.covariances.row(node).segment(k * z.size(), z.size()).dot(z);
  if (most * reach * variance / 6 > allowed) return false;
  curve.area += own * (1 + variance / 2);
  return true;
}

}  // namespace raphson
