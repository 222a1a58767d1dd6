#include "optimize/least_squares/block_squares.hpp"

#include <algorithm>
#include <numeric>

#include "linalg/pack.hpp"
#include "parallel/interrupt.hpp"

namespace raphson {

BlockSquares::BlockSquares(Function& function, Function* jacobian, const Blocks& blocks, const Box& box)
    : NormalSquares(function, box, blocks.rows()),
      given_(jacobian),
      blocks_(blocks),
      grams_(blocks.groups, blocks.width() * blocks.width()) {}

bool BlockSquares::linearise(const Vector& x, const double* roots, const double* residuals,
                             Vector& gradient) {
  poll_interrupt(rows() * blocks_.width() * blocks_.width());
  next_.resize(rows(), blocks_.width());
  if (given_ != nullptr) {
    given_->call(x.data(), nullptr, next_.data());
  } else {
    take_visible_differences([&] { take_differences(x); });
  }
  // A row that is left out may hold NaN.
  const bool plain = data.weights == nullptr && data.loss == Loss::linear;
  for (Index k = 0; !plain && k < blocks_.width(); ++k) {
    auto column = next_.col(k);
    Index i = 0;
    for (; i + Pack::kSize <= rows(); i += Pack::kSize) {
      const Pack root = Pack::load(roots + i);
      select(root == 0, 0, root * Pack::load(&column[i])).store(&column[i]);
    }
    for (; i < rows(); ++i) column[i] = roots[i] == 0 ? 0 : roots[i] * column[i];
  }
  multiply_transposed(next_, residuals, gradient);
  if (!std::isfinite(gradient.sum())) return false;
  jacobian_.swap(next_);
  return true;
}

void BlockSquares::take_differences(const Vector& x) {
  GroupMove move(x, values_, how_);
  std::vector<Index> moved;
  for (Index k = 0; k < blocks_.width(); ++k) {
    moved.resize(k < blocks_.shared ? 1 : blocks_.groups);
    std::iota(moved.begin(), moved.end(), blocks_.parameter(0, k));
    move.sample(function_, box_, moved);
    const Index reach = rows() / std::ssize(moved);
    double* slopes = &next_(0, k);
    for (Index first = 0; const Index j : moved) {
      for (Index i = first; i < first + reach; ++i) note_slope(i, j, slopes[i] = move.slope(i, j));
      first += reach;
    }
  }
}

void BlockSquares::group_dots(const double* a, const double* b, double* out) const {
  if (blocks_.points == 2) {  // a point's errors in y and in x
    for (Index group = 0; group < blocks_.groups; ++group, a += 2, b += 2)
      out[group] = a[0] * b[0] + a[1] * b[1];
    return;
  }
  const Index points = blocks_.points, whole = points - points % Pack::kSize;
  for (Index group = 0; group < blocks_.groups; ++group, a += points, b += points) {
    Pack lanes = 0;
    for (Index i = 0; i < whole; i += Pack::kSize) lanes = fma(Pack::load(a + i), Pack::load(b + i), lanes);
    double sum = whole > 0 ? lanes.sum() : 0;
    for (Index i = whole; i < points; ++i) sum += a[i] * b[i];
    out[group] = sum;
  }
}

void BlockSquares::multiply(const Vector& v, Vector& product) const {
  product.setZero(rows());
  for (Index k = 0; k < blocks_.shared; ++k) product += v[k] * jacobian_.col(k);
  for (Index k = blocks_.shared; k < blocks_.width(); ++k) {
    for (Index group = 0, first = 0; group < blocks_.groups; ++group, first += blocks_.points) {
      const double factor = v[blocks_.parameter(group, k)];
      Index i = first;
      for (; i + Pack::kSize <= first + blocks_.points; i += Pack::kSize)
        fma(factor, Pack::load(&jacobian_(i, k)), Pack::load(&product[i])).store(&product[i]);
      for (; i < first + blocks_.points; ++i) product[i] += factor * jacobian_(i, k);
    }
  }
}

void BlockSquares::multiply_transposed(const double* v, Vector& product) const {
  multiply_transposed(jacobian_, v, product);
}

void BlockSquares::multiply_transposed(const Matrix& a, const double* v, Vector& product) const {
  product.resize(blocks_.parameters());
  for (Index k = 0; k < blocks_.shared; ++k) product[k] = a.col(k).dot(Eigen::Map<const Vector>(v, rows()));
  for (Index k = blocks_.shared; k < blocks_.width(); ++k)
    group_dots(a.col(k).data(), v, &product[blocks_.parameter(0, k)]);
}

void BlockSquares::measure_columns(const Point& /*point*/) {
  const Index width = blocks_.width();
  for (Index i = 0; i < width; ++i) {
    for (Index j = 0; j <= i; ++j) {
      group_dots(&jacobian_(0, i), &jacobian_(0, j), &grams_(0, i * width + j));
      grams_.col(j * width + i) = grams_.col(i * width + j);
    }
    if (i < blocks_.shared) {
      norms_[i] = std::sqrt(entry(grams_, i, i).sum());
    } else {
      norms_.segment(blocks_.parameter(0, i), blocks_.groups) = entry(grams_, i, i).sqrt();
    }
  }
}

// Once the local parameters are swept, their block is -V^-1, the one beside it V^-1 W, and the shared one
// U - W' V^-1 W. A parameter that is passed over gets zeros in its row and column.
void BlockSquares::sweep(Matrix& matrices, Index width, Index k, const Vector& shift) {
  const auto cell = [&](Index i, Index j) { return matrices.col(i * width + j).array(); };
  const bool damped = shift.size() > 0;
  // A column is blurred by the errors in the others too.
  const bool blurred = differenced() && !damped;
  auto inverse = cell(k, k);
  for (Index group = 0; group < matrices.rows(); ++group) {
    const Index j = blocks_.parameter(group, k);
    const double added = damped ? shift[j] : 0, pivot = inverse[group] + added;
    double error = 0;
    for (Index i = k; blurred && i < width; ++i)
      error = std::max(error, tolerance(blocks_.parameter(group, i)));
    const bool firm = pivot > std::max(kPivot, error * error) * (norms_[j] * norms_[j] + added) + 1e-300;
    if (!firm && held_[j] == 0) dropped_.push_back(j);
    inverse[group] = firm && held_[j] == 0 ? 1 / pivot : 0;
  }
  for (Index i = 0; i < width; ++i) {
    for (Index j = 0; i != k && j <= i; ++j) {
      if (j != k) cell(j, i) = cell(i, j) -= cell(i, k) * inverse * cell(j, k);
    }
  }
  for (Index i = 0; i < width; ++i) {
    if (i != k) cell(k, i) = cell(i, k) *= inverse;
  }
  inverse = -inverse;
}

bool BlockSquares::factor(const Point& /*point*/, const std::vector<Index>& held, const Vector& shift) {
  const Index shared = blocks_.shared, width = blocks_.width();
  held_.assign(blocks_.parameters(), 0);
  for (const Index j : held) held_[j] = 1;
  dropped_.clear();
  swept_ = grams_;
  for (Index k = width - 1; k >= shared; --k) sweep(swept_, width, k, shift);
  schur_.resize(1, shared * shared);
  for (Index k = 0; k < schur_.size(); ++k) schur_(k) = entry(swept_, k / shared, k % shared).sum();
  for (Index k = shared - 1; k >= 0; --k) sweep(schur_, shared, k, shift);
  return dropped_.empty();
}

void BlockSquares::solve(Vector& b) {
  const Index shared = blocks_.shared, width = blocks_.width();
  const auto local = [&](Vector& v, Index k) {
    return v.segment(blocks_.parameter(0, k), blocks_.groups).array();
  };
  Vector solution = Vector::Zero(b.size());
  for (Index j = 0; j < shared; ++j) {
    for (Index k = shared; k < width; ++k) b[j] -= (entry(swept_, k, j) * local(b, k)).sum();
    for (Index i = 0; i < shared; ++i) solution[i] -= schur_(i * shared + j) * b[j];
  }
  for (Index k = shared; k < width; ++k) {
    for (Index j = 0; j < shared; ++j) local(solution, k) -= entry(swept_, k, j) * solution[j];
    for (Index j = shared; j < width; ++j) local(solution, k) -= entry(swept_, k, j) * local(b, j);
  }
  b.swap(solution);
}

void BlockSquares::find_uncertainty(const Point& centre, Uncertainty& uncertainty) {
  std::vector<Index> fixed;
  list_fixed(box_, fixed);
  factor(centre, fixed, {});
  uncertainty.inverse = -schur_.reshaped(blocks_.shared, blocks_.shared);
  uncertainty.rank = blocks_.parameters() - std::ssize(fixed) - null_count();
  find_unidentified(uncertainty.unidentified);
}

void BlockSquares::write_costs(double* out) const {
  Buffer<double> residuals(blocks_.points), roots(blocks_.points);
  for (Index first = 0; first < rows(); first += blocks_.points) {
    std::copy_n(&values()[first], blocks_.points, residuals.data());
    *out++ = weigh(data, {first, first + blocks_.points}, kNaN, residuals.data(), roots.data()).cost;
  }
}

// With B = V^-1 W and S the shared inverse, it is [S, -S B'; -B S, V^-1 + B S B'].
void BlockSquares::write_inverses(double* out) const {
  const Index shared = blocks_.shared, width = blocks_.width();
  for (Index group = 0; group < blocks_.groups; ++group) {
    const auto effect = [&](Index k, Index a) {
      return k < shared ? static_cast<double>(k == a) : -swept_(group, k * width + a);
    };
    for (Index i = 0; i < width; ++i) {
      for (Index j = 0; j < width; ++j) {
        double sum = std::min(i, j) < shared ? 0 : -swept_(group, i * width + j);
        for (Index a = 0; a < shared; ++a) {
          for (Index c = 0; c < shared; ++c) sum -= effect(i, a) * schur_(a * shared + c) * effect(j, c);
        }
        *out++ = sum;
      }
    }
  }
}

}  // namespace raphson
