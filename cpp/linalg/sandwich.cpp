#include "linalg/sandwich.hpp"

#include <vector>

#include "linalg/gram.hpp"

namespace raphson {
namespace {

Matrix gram_of_rows(const Scores& scores, Team& team) {
  const Vector ones = Vector::Ones(kBlockRows);
  std::vector<Gram> parts(scores.parts);
  for (Gram& part : parts) part.reset(scores.cols);
  scores.emit(team, [&](Index part, const RowBlock& rows, const std::int32_t* /*owners*/) {
    for_each_block({0, rows.rows}, [&](Range block) { parts[part].add(rows.slice(block), ones.data()); });
  });
  return total(parts);
}

Matrix gram_of_totals(const Scores& scores, std::span<const std::int32_t> cluster, Index clusters,
                      Team& team) {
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
  return gram({totals.data(), units, cols, cols}, nullptr, team);
}

}  // namespace

Matrix sandwich(const Matrix& cov, const Vector& ridge, const Scores& scores,
                std::span<const std::int32_t> cluster, Index clusters, Team& team) {
  const Matrix meat = cluster.empty() && scores.whole_rows ? gram_of_rows(scores, team)
                                                           : gram_of_totals(scores, cluster, clusters, team);
  Matrix product = cov * meat * cov;
  for (Index j = 0; j < ridge.size(); ++j) {
    if (ridge[j] * cov(j, j) > 1 - 1e-14) product(j, j) = cov(j, j);
  }
  return (product + product.transpose()) / 2;
}

}  // namespace raphson
