#include "batch/carrier_peak.hpp"

namespace raphson::batch {

std::optional<Peak> CarrierPeak::find(const Feature& feature, double score, double information) {
  constexpr int kMostSteps = 40;
  constexpr double kEnough = 1e-3;  // of the likelihood ratio
  constexpr double kLongest = 2;    // first step in a carrier's predictor; later ones may double its move
  gather(feature, score);
  const Index last = quadratic_.cols() - 1;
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
      const double cubic = others_ < kEnough ? 0 : others_ * std::sqrt(others_ / others_information_) / 6;
      const double coupled = std::abs((scale - 1) * (ratio - score * score / information)) / 2;
      if (!(cubic + coupled < kSlightError)) break;
      return Peak{ratio, scale * (point_.x[last] + step_[last]), scale * unit_[last], 1 / information};
    }
    point_.x +=
        std::min(1.0, std::max(kLongest / feature.spread, std::abs(point_.x[last])) / std::abs(step_[last])) *
        step_;
    evaluate();
  }
  return std::nullopt;
}

void CarrierPeak::gather(const Feature& feature, double score) {
  constexpr Index kAhead = 12;
  const Index most = std::ssize(feature.rows), p = null_.covariates, cols = p + 2;
  const Expansion& expansion = null_.expansion;
  columns_.reset(most * cols);
  for (Buffer<double>* buffer : {&y_, &eta_, &weights_, &slopes_, &informations_}) buffer->reset(most);
  Index count = 0;
  for (Index k = 0; k < most; ++k) {
    const Index row = feature.rows[k], ahead = feature.rows[std::min(k + kAhead, most - 1)];
    __builtin_prefetch(null_.row(ahead));
    __builtin_prefetch(null_.row(ahead + 1) - 1);
    __builtin_prefetch(&expansion.rows[ahead].y);
    __builtin_prefetch(&expansion.rows[ahead].weight);
    const double *cells = null_.row(row), information = cells[NullRows::kInformation];
    if (!(information > std::numeric_limits<double>::min())) continue;
    const Pack scale = 1 / information;
    for (Index j = 0; j <= p; j += Pack::kSize)  // what it writes past them is overwritten
      (scale * Pack::load(cells + NullRows::kInformation + j)).store(&columns_[count * cols + j]);
    columns_[count * cols + p + 1] = feature.values[k];
    y_[count] = expansion.rows[row].y;
    eta_[count] = expansion.rows[row].eta;
    weights_[count] = expansion.rows[row].weight;
    slopes_[count] = cells[NullRows::kSlope];
    informations_[count++] = information;
  }
  columns_.reset(count * cols);
  for (Buffer<double>* buffer : {&y_, &eta_, &weights_, &slopes_, &informations_}) buffer->reset(count);
  score_ = score;
  value_ = 0;
  for_each_block({0, count}, [&](Range block) {
    glm::Terms terms;
    expansion.family->log_likelihood(
        {block.size(), &y_[block.begin], &eta_[block.begin], &weights_[block.begin], 0}, terms);
    value_ += Vector::Map(terms.parts[glm::Terms::kValue], block.size()).sum();
  });
  quadratic_.resize(cols, cols);
  quadratic_ << null_.independent, feature.cross, feature.cross.transpose(), feature.squares;
  others_information_ = null_.independent(0, 0) - Vector::Map(informations_.data(), count).sum();
}

// The quadratic of all the rows, and then what each carrier's own term adds to its part of that.
void CarrierPeak::evaluate() {
  const Index cols = quadratic_.cols();
  point_.gradient = quadratic_.lazyProduct(point_.x);
  others_ = point_.x.dot(point_.gradient);
  double gain = score_ * point_.x[cols - 1] - value_;
  pad(point_.x, padded_);
  sum_.setZero(padded(cols));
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
