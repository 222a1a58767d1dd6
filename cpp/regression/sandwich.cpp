#include "regression/sandwich.hpp"

#include <cmath>
#include <vector>

#include "linalg/gram.hpp"

namespace raphson {
namespace {

Matrix gram_of_rows(const Scores& scores, double weight, Team& team) {
  const Vector weights = Vector::Constant(kBlockRows, weight);
  std::vector<Gram> parts(scores.parts);
  for (Gram& part : parts) part.reset(scores.cols);
  scores.emit(team, [&](Index part, const RowBlock& rows, const std::int32_t* /*owners*/) {
    for_each_block({0, rows.rows}, [&](Range block) { parts[part].add(rows.slice(block), weights.data()); });
  });
  return total(parts);
}

Matrix gram_of_totals(const Scores& scores, std::span<const std::int32_t> cluster, Index clusters,
                      double weight, Team& team) {
  const Index cols = scores.cols, units = cluster.empty() ? scores.rows : clusters;
  Buffer<double> totals;
  totals.assign(units * cols, 0.0);
  // Any part may hold rows of any cluster, so one thread adds them, in order.
  Team alone(1, [&] { team.poll(); });
  scores.emit(alone, [&](Index /*part*/, const RowBlock& rows, const std::int32_t* owners) {
    const auto total = [&](Index k) {
      return &totals[(cluster.empty() ? owners[k] : cluster[owners[k]]) * cols];
    };
    for (Index k = 0; k < rows.rows; ++k) {
      if (k + 16 < rows.rows) {
        const double* ahead = total(k + 16);
        for (Index j = 0; j < cols; j += 8) __builtin_prefetch(ahead + j, 1);
      }
      Eigen::Map<Vector>(total(k), cols) += Eigen::Map<const Vector>(rows.row(k), cols);
    }
  });
  Buffer<double> weights;
  weights.assign(units, weight);
  return gram({totals.data(), units, cols, cols}, weights.data(), team);
}

// A power of two amid the standard errors.
double middle_error(const Matrix& cov) {
  double least = kInfinity, most = 0;
  for (Index j = 0; j < cov.rows(); ++j) {
    const double variance = cov(j, j);
    if (!std::isnormal(variance)) continue;
    least = std::min(least, std::abs(variance));
    most = std::max(most, std::abs(variance));
  }
  return most > 0 ? std::ldexp(1.0, (std::ilogb(least) + std::ilogb(most)) / 4) : 1;
}

}  // namespace

Matrix sandwich(const Matrix& cov, const Vector& ridge, const Scores& scores,
                std::span<const std::int32_t> cluster, Index clusters, Team& team) {
  const auto only_penalty = [&](Index j) {
    return j < ridge.size() && std::abs(ridge[j] * cov(j, j) - 1) < 1e-14;
  };
  Matrix bread = cov;
  for (Index j = 0; j < cov.rows(); ++j) {
    if (only_penalty(j)) bread(j, j) = 0;
  }
  const double unit = middle_error(bread);  // it keeps the squares of extreme weights in range
  bread /= unit;
  const Matrix meat = cluster.empty() && scores.whole_rows
                          ? gram_of_rows(scores, unit * unit, team)
                          : gram_of_totals(scores, cluster, clusters, unit * unit, team);
  Matrix product = bread * meat * bread;
  for (Index j = 0; j < cov.rows(); ++j) {
    // A model's V may have a scale, which hides that from `only_penalty`.
    if (only_penalty(j) || (j < ridge.size() && ridge[j] > 0 && meat(j, j) == 0)) product(j, j) = cov(j, j);
  }
  return (product + product.transpose()) / 2;
}

}  // namespace raphson
