// The passes over the rows of a dense problem.
#include "optimize/least_squares/dense.hpp"

#include <algorithm>

namespace raphson {
namespace {

template <class Work>
void for_each_rows(Index rows, const Work& work) {
  for (Index begin = 0; begin < rows; begin += ColumnBlock::kRows) {
    work(Range{begin, std::min(begin + ColumnBlock::kRows, rows)});
  }
}

}  // namespace

void DenseSquares::reset(Residuals& residuals, Index parameters, LinearSolver solver) {
  residuals_ = &residuals;
  solver_ = solver;
  block_.reset(parameters + 1);
}

void DenseSquares::probe(Point& point, Order order) {
  count_evaluation();
  residuals_->move_to(point.x);
  exposed_ = !kept_;
  point.known = Order::value;
  // A robust loss needs the cost before it can weigh the rows.
  if (order > Order::value && residuals_->fused() && !data.robust()) return accumulate(point);
  tabulate_loss(true);
  point.value = 0;
  for_each_rows(rows(), [&](Range rows) {
    residuals_->values(rows, block_.column(0));
    point.value += weigh(data, rows, kNaN, block_.column(0), roots_).cost;
  });
}

void DenseSquares::tabulate_loss(bool cost_alone) {
  if (data.custom == nullptr) return;
  for_each_rows(rows(), [&](Range rows) { residuals_->values(rows, data.custom->values() + rows.begin); });
  data.custom->tabulate(data, cost_alone);
}

void DenseSquares::complete(Point& point, Order order) {
  if (order == Order::value || point.known > Order::value || !std::isfinite(point.value)) return;
  if (kept_promise(point.value)) refine();
  accumulate(point);
}

void DenseSquares::linearise(const Vector& x) {
  tabulate_loss(false);
  residuals_->linearise(x, how_);
  linearised_at_ = x;
  exposed_ = false;
  kept_ = differenced();  // differences are in memory of their own
  ++jacobians_;
}

void DenseSquares::return_to(const Point& centre) {
  if (!exposed_ && std::ranges::equal(centre.x, linearised_at_)) return;
  residuals_->move_to(centre.x);
  linearise(centre.x);
}

// Fills block_.
RowSums DenseSquares::load(Range rows) {
  residuals_->derivatives(rows, block_);
  return weigh_block(rows);
}

RowSums DenseSquares::weigh_block(Range rows) {
  const Index n = block_.cols() - 1, count = rows.size();
  const RowSums sums = weigh(data, rows, caution_, block_.column(n), roots_);
  // Where the roots are ones, only the padding needs them.
  const bool plain = data.weights == nullptr && data.loss == Loss::linear;
  for (Index j = 0; j < n; ++j) {
    double* column = block_.column(j);
    for (Index i = plain ? count - count % Pack::kSize : 0; i < count; i += Pack::kSize) {
      const Pack root = Pack::load(roots_ + i);
      select(root == 0.0, 0.0, root * Pack::load(column + i)).store(column + i);
    }
  }
  return sums;
}

void DenseSquares::accumulate(Point& point) {
  const Index n = point.x.size();
  linearise(point.x);
  caution_ = caution(point.value);
  sum_products(point);
  completed_at_ = point.x;
  point.known = Order::hessian;
  for (Index j = 0; j < n; ++j) {
    if (!std::isfinite(point.hessian(j, j) + point.gradient[j])) point.value = kNaN;
  }
}

void DenseSquares::sum_products(Point& point) {
  const Index n = point.x.size();
  gram_.reset(n + 1);
  point.value = values_level_ = 0;
  for_each_rows(rows(), [&](Range rows) {
    const RowSums sums = load(rows);
    point.value += sums.cost;
    values_level_ += sums.level;
    gram_.add(block_, rows.size());
  });
  const Matrix& sum = gram_.sum();
  point.gradient.resize(n);
  point.hessian.resize(n, n);
  for (Index j = 0; j < n; ++j) {
    point.gradient[j] = sum(j, n);
    for (Index i = 0; i <= j; ++i) point.hessian(i, j) = point.hessian(j, i) = sum(i, j);
  }
}

void DenseSquares::measure_columns(const Point& point) {
  for (Index j = 0; j < norms_.size(); ++j) norms_[j] = std::sqrt(point.hessian(j, j));
  has_triangle_ = false;
}

void DenseSquares::find_triangle(const Point& centre) {
  return_to(centre);
  triangle_.setZero(block_.cols(), block_.cols());
  for_each_rows(rows(), [&](Range rows) {
    load(rows);
    append_rows(triangle_, block_.column(0), padded(rows.size()), ColumnBlock::kStride);
  });
  has_triangle_ = true;
}

bool DenseSquares::project_change(const Point& point, const Vector& x, Vector& projection) {
  const Index n = x.size();
  return_to(point);
  residuals_->keep();
  kept_ = true;
  residuals_->move_to(x);
  projection.setZero(n);
  alignas(64) double change[ColumnBlock::kRows];
  for_each_rows(rows(), [&](Range rows) {
    residuals_->values(rows, change);
    residuals_->derivatives(rows, block_);
    const auto column = [&](double* cells) { return Eigen::Map<Vector>(cells, rows.size()); };
    column(change) -= column(block_.column(n));
    weigh_block(rows);
    for (Index i = 0; i < rows.size(); ++i) change[i] = roots_[i] == 0 ? 0 : roots_[i] * change[i];
    for (Index j = 0; j < n; ++j) projection[j] += column(block_.column(j)).dot(column(change));
  });
  return std::isfinite(projection.sum());
}

void DenseSquares::write_jacobian(const Point& centre, double* out) {
  const Index n = centre.x.size();
  return_to(centre);
  for_each_rows(rows(), [&](Range rows) {
    load(rows);
    for (Index i = 0; i < rows.size(); ++i) {
      for (Index j = 0; j < n; ++j) *out++ = block_.column(j)[i];
    }
  });
}

}  // namespace raphson
