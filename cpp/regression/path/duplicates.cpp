#include "regression/path/duplicates.hpp"

#include <array>
#include <random>

namespace raphson::path {

// Each column is known by its products with two random vectors, which are of order one. Columns that agree in
// both to rounding have the same gradient to rounding.
std::vector<std::vector<Duplicate>> find_duplicates(const Standardised& x, Positions columns,
                                                    const Sample& sample) {
  constexpr double kSame = 1e-12;
  std::mt19937_64 random;  // NOLINT: the same on every run
  Matrix probes(x.rows(), 2);
  for (Index row = 0; row < x.rows(); ++row) {
    const double size = std::sqrt(sample.weight(row) / x.total_weight);
    for (double& cell : probes.row(row)) cell = size * (static_cast<double>(random() >> 11) * 0x1p-51 - 2);
  }
  Matrix products = x.correlate(columns, std::array{&probes(0, 0), &probes(0, 1)});
  const Eigen::ArrayXd signs = products.col(0).array().sign();
  products.array().colwise() *= signs;
  std::vector<std::pair<double, Index>> order(columns.size());
  for (Index j = 0; j < products.rows(); ++j) order[j] = {products(j, 0), j};
  std::ranges::sort(order);
  std::vector<std::vector<Duplicate>> sets;
  for (auto first = order.begin(), end = first; first != order.end(); first = end) {
    end = std::find_if(first + 1, order.end(), [&](const auto& other) {
      return (products.row(other.second) - products.row(first->second)).norm() > kSame;
    });
    if (end - first == 1) continue;
    auto& set = sets.emplace_back();
    for (const auto& member : std::span(first, end))
      set.push_back({columns[member.second], signs[member.second] < 0});
  }
  return sets;
}

}  // namespace raphson::path
