#include "linalg/modified_cholesky.hpp"

#include <numeric>
#include <vector>

#include "parallel/interrupt.hpp"

namespace raphson {
namespace {

// Symmetric Gaussian elimination in any order of pivots.
class Elimination {
 public:
  explicit Elimination(Matrix& work) : left(work.rows()), added(Vector::Zero(work.rows())), a_(work) {
    std::iota(left.begin(), left.end(), 0);
  }

  template <class Merit>
  Index best(const Merit& merit) const {
    Index pivot = left.front();
    for (const Index i : left) pivot = merit(i) > merit(pivot) ? i : pivot;
    return pivot;
  }

  // The sum of the magnitudes beside the diagonal in column j, and the largest of them.
  std::pair<double, double> beside(Index j) const {
    double sum = 0, largest = 0;
    for (const Index i : left) {
      const double magnitude = i == j ? 0 : std::abs(a_(i, j));
      sum += magnitude;
      largest = std::max(largest, magnitude);
    }
    return {sum, largest};
  }

  void eliminate(Index j, double addition) {
    poll_interrupt(a_.size());
    added[j] = addition;
    std::erase(left, j);
    for (const Index k : left) a_.col(k) -= a_(k, j) / (a_(j, j) + addition) * a_.col(j);
  }

  std::vector<Index> left;
  Vector added;

 private:
  Matrix& a_;
};

}  // namespace

Vector gill_murray_wright(Matrix& work) {
  Elimination elimination(work);
  const double n = work.rows();
  double diagonal = 0, beside = 0;
  for (const Index j : elimination.left) {
    diagonal = std::max(diagonal, std::abs(work(j, j)));
    beside = std::max(beside, elimination.beside(j).second);
  }
  const double bound = std::max({diagonal, beside / std::sqrt(std::max(1.0, n * n - 1)), kEpsilon});
  const double least = 1e-12 * std::max(diagonal + beside, 1.0);
  while (!elimination.left.empty()) {
    const Index j = elimination.best([&](Index i) { return std::abs(work(i, i)); });
    const double largest = elimination.beside(j).second;
    elimination.eliminate(j, std::max({std::abs(work(j, j)), largest * largest / bound, least}) - work(j, j));
  }
  return elimination.added;
}

Vector schnabel_eskow(Matrix& work) {
  Elimination elimination(work);
  auto& left = elimination.left;
  const double tau = std::cbrt(kEpsilon);
  double least = tau;
  for (const Index j : left) least = std::max(least, tau * std::abs(work(j, j)));

  while (!left.empty()) {
    const Index j = elimination.best([&](Index i) { return work(i, i); });
    bool safe = work(j, j) >= least;
    for (const Index i : left) safe &= i == j || work(i, i) - work(i, j) * work(i, j) / work(j, j) >= least;
    if (!safe) break;
    elimination.eliminate(j, 0);
  }

  // The additions never fall. `lowest` tracks the left ends of the Gershgorin discs.
  Vector lowest(work.rows());
  for (const Index i : left) lowest[i] = work(i, i) - elimination.beside(i).first;
  double addition = 0;
  while (left.size() > 2) {
    const Index j = elimination.best([&](Index i) { return lowest[i]; });
    const double radius = elimination.beside(j).first;
    addition = std::max(addition, std::max(radius, least) - work(j, j));
    for (const Index i : left) lowest[i] += std::abs(work(i, j)) * (1 - radius / (work(j, j) + addition));
    elimination.eliminate(j, addition);
  }
  if (left.empty()) return elimination.added;

  // The last one or two pivots, from their eigenvalues.
  const Index i = left.front(), j = left.back();
  const double half_gap = i == j ? 0 : std::hypot((work(i, i) - work(j, j)) / 2, work(i, j));
  const double smallest = (work(i, i) + work(j, j)) / 2 - half_gap;
  addition = std::max(addition, std::max(2 * tau * half_gap / (1 - tau), least) - smallest);
  elimination.added[i] = elimination.added[j] = addition;
  return elimination.added;
}

}  // namespace raphson
