#include "batch/carrier_peak.hpp"

namespace raphson::batch {

std::optional<Peak> CarrierPeak::find(Positions rows, const double* values, double score,
                                      double information) {
  constexpr int kMostSteps = 40;
  constexpr double kEnough = 1e-3;  // of the likelihood ratio
  constexpr double kLongest = 2;    // first step in a carrier's predictor; later ones may double its move
  gather(rows, values, score);
  const Index last = quadratic_.cols() - 1;
  const double spread = Vector::Map(values, std::ssize(rows)).cwiseAbs().maxCoeff();
  point_.x.setZero(last + 1);
  point_.value = 0;
  point_.gradient = -score * Vector::Unit(last + 1, last);
  point_.hessian = quadratic_;
  double scale = kNaN;  // the information of independent rows, over the true one
  for (int k = 0; k < kMostSteps && std::isfinite(point_.value); ++k) {
    cholesky_.factor(point_.hessian, kPivotTolerance);
    cholesky_.solve(step_ = -point_.gradient);
    cholesky_.solve(unit_ = Vector::Unit(last + 1, last));
    if (!(unit_[last] > 0)) break;
    if (k == 0) scale = 1 / (unit_[last] * information);
    if (const double rest = -point_.gradient.dot(step_); k > 0 && rest < kEnough) {
      const double ratio = scale * (rest - 2 * point_.value);
      const bool quadratic = null_.expansion.family->traits.support == glm::Support::real;
      const double cubic =
          quadratic || others_ < kEnough ? 0 : others_ * std::sqrt(others_ / others_information_) / 6;
      const double coupled = std::abs((scale - 1) * (ratio - score * score / information)) / 2;
      if (!(cubic + coupled < kSlightError)) break;
      return Peak{ratio, scale * (point_.x[last] + step_[last]), scale * unit_[last], 1 / information};
    }
    point_.x +=
        std::min(1.0, std::max(kLongest / spread, std::abs(point_.x[last])) / std::abs(step_[last])) * step_;
    evaluate();
  }
  return std::nullopt;
}

void CarrierPeak::gather(Positions rows, const double* values, double score) {
  const Index count = std::ssize(rows), p = null_.x.cols(), cols = p + 2;
  const Expansion& expansion = null_.expansion;
  columns_.reset(count * cols);
  for (Buffer<double>* buffer : {&y_, &eta_, &weights_, &slopes_, &informations_}) buffer->reset(count);
  for (Index k = 0; k < count; ++k) {
    const Index row = rows[k];
    __builtin_prefetch(null_.x.row(rows[std::min(k + 16, count - 1)]).data());
    Vector::Map(&columns_[k * cols + 1], p) = null_.x.row(row);
    columns_[k * cols] = 1;
    columns_[k * cols + p + 1] = values[k];
    y_[k] = expansion.y[row];
    eta_[k] = expansion.eta[row];
    weights_[k] = expansion.weights[row];
  }
  quadratic_.resize(cols, cols);
  sum_.setZero(padded(cols));
  score_ = score;
  value_ = 0;
  for_each_block({0, count}, [&](Range block) {
    glm::Terms terms;
    expansion.family->log_likelihood(
        {block.size(), &y_[block.begin], &eta_[block.begin], &weights_[block.begin], 0}, terms);
    double weighted[kBlockRows];
    for (Index i = 0, k = block.begin; k < block.end; ++i, ++k) {
      value_ += terms.parts[glm::Terms::kValue][i];
      slopes_[k] = terms.parts[glm::Terms::kSlope][i];
      informations_[k] = -terms.parts[glm::Terms::kCurvature][i];
      weighted[i] = informations_[k] * values[k];
    }
    add_weighted_rows(carriers().slice(block), weighted, sum_.data());
  });
  quadratic_.topLeftCorner(p + 1, p + 1) = null_.independent;
  quadratic_.col(p + 1) = sum_.head(cols);
  quadratic_.row(p + 1) = sum_.head(cols).transpose();
  others_information_ = null_.independent(0, 0) - Vector::Map(informations_.data(), count).sum();
}

// The quadratic of all the rows, and then what each carrier's own term adds to its part of that.
void CarrierPeak::evaluate() {
  const Index cols = quadratic_.cols();
  point_.gradient = quadratic_.lazyProduct(point_.x);
  others_ = point_.x.dot(point_.gradient);
  double gain = score_ * point_.x[cols - 1] - value_;
  pad(point_.x, padded_);
  sum_.setZero();
  gram_.reset(cols);
  for_each_block({0, y_.size()}, [&](Range block) {
    alignas(64) double moves[kBlockRows], eta[kBlockRows];
    const RowBlock x = carriers().slice(block);
    multiply(x, padded_.data(), moves);
    for (Index i = 0; i < x.rows; i += Pack::kSize)
      (Pack::load(moves + i) + Pack::load(&eta_[block.begin + i])).store(eta + i);
    glm::Terms terms;
    null_.expansion.family->log_likelihood({x.rows, &y_[block.begin], eta, &weights_[block.begin], 0}, terms);
    double *slopes = terms.parts[glm::Terms::kSlope], *curvatures = terms.parts[glm::Terms::kCurvature];
    double block_gain = 0, squares = 0;
    for (Index i = 0, k = block.begin; k < block.end; ++i, ++k) {
      block_gain += terms.parts[glm::Terms::kValue][i] - slopes_[k] * moves[i];
      squares += informations_[k] * moves[i] * moves[i];
      slopes[i] += informations_[k] * moves[i] - slopes_[k];
      curvatures[i] += informations_[k];
    }
    gain += block_gain;
    others_ -= squares;
    add_weighted_rows(x, slopes, sum_.data());
    gram_.add(x, curvatures);
  });
  point_.value = others_ / 2 - gain;
  point_.gradient -= sum_.head(cols);
  point_.gradient[cols - 1] -= score_;
  gram_.write(point_.hessian);
  point_.hessian = quadratic_ - point_.hessian;
  for (Index j = 0; j < cols - 1; ++j) {
    if (quadratic_(j, j) == 0) point_.hessian(j, j) = 0;
  }
}

}  // namespace raphson::batch
