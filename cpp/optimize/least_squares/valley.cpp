#include "optimize/least_squares/valley.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "optimize/differences.hpp"

namespace raphson {

Valley::Valley(SumOfSquares& squares, const Box& box, const Point& origin, const std::vector<Index>& held,
               std::size_t most)
    : squares_(squares),
      box_(box),
      origin_(origin),
      origin_held_(held),
      origin_nulls_(squares.null_count()),
      lowest_(origin.value),
      margin_(
          std::max(0.1 * origin.value, kNoiseMargin * squares.rounding(origin.value).noise(origin.value))) {
  // The terms may grow until their rounding is a few hundredths of the residuals.
  const double room = 0.03 * std::sqrt(2 * origin.value) / (kEpsilon * squares.level());
  most_growths_ = room > 1e13 ? 13 : 12;
  squares.find_unidentified(unidentified_);
  neighbour_ = find_neighbour();
  for (Index j = 0; j < origin.x.size(); ++j) {
    if (box.low(j) < box.high(j)) walked_.push_back(j);
  }
  // The unidentified come first. Others may move with them, by less than the Jacobian can show.
  std::ranges::stable_sort(walked_, std::greater(), [&](Index j) {
    return std::pair(is_unidentified(j), std::abs(origin.x[j]) * squares.norms()[j]);
  });
  walked_.resize(std::min(walked_.size(), most));
  std::ranges::copy_if(walked_, std::back_inserter(idle_), [&](Index j) { return squares.norms()[j] == 0; });
}

// Every parameter moves by a tenth or so, unevenly. One that is identified also moves far enough to be felt.
Vector Valley::find_neighbour() const {
  Vector step(origin_.x.size()), neighbour;
  for (Index j = 0; j < step.size(); ++j) {
    const double x = origin_.x[j], norm = squares_.norms()[j];
    const double felt = is_unidentified(j) || norm == 0 ? 0 : std::sqrt(origin_.value) / norm;
    step[j] = 0.1 * (1.5 + std::sin(static_cast<double>(j + 1))) * (std::abs(or_one(x)) + felt);
    if (x + step[j] > box_.high(j)) step[j] = -step[j];
  }
  box_.move(origin_.x, 1, step, neighbour);
  return neighbour;
}

bool Valley::rescale() {
  // The cost's fall shows over about seven powers of ten, so a stride of three cannot miss it.
  constexpr double kDown = 1e-3, kUp = 1e3;
  const Vector ones = Vector::Ones(origin_.x.size());
  Vector all = ones;
  bool endless = false;
  for (auto one = walked_.begin(); one != walked_.end(); ++one) {
    Vector factors = ones;
    factors[*one] = all[*one] = kDown;
    bool level = walk(factors, 8);
    for (auto other = walked_.begin(); other != walked_.end(); ++other) {
      if (other == one) continue;
      factors[*other] = kUp;
      walk_if_level(factors);
      factors[*other] = kDown;
      level |= other > one && walk_if_level(factors);
      factors[*other] = 1;
    }
    endless |= one == walked_.begin() ? level : one > walked_.begin() + 1 && walk_if_level(all);
  }
  // Parameters that have no effect may all have to grow before any has.
  for (unsigned subset = 1; subset < 1U << idle_.size(); ++subset) {
    Vector factors = ones;
    for (std::size_t k = 0; k < idle_.size(); ++k) factors[idle_[k]] = (subset >> k & 1U) != 0 ? kUp : 1;
    walk_if_level(factors);
  }
  return endless;
}

bool Valley::grow() {
  if (lower_ || walked_.empty()) return false;
  Vector factors = Vector::Ones(origin_.x.size());
  factors[walked_[0]] = 10;
  // Long differences, since each stride outgrows the lengths that were chosen before it.
  squares_.set_precision(std::max(squares_.precision(), kSingleEpsilon));
  level_strides_ = 0;
  walk(factors, most_growths_);
  return lower_ && level_strides_ > 1;
}

bool Valley::is_plateau() {
  // Errors in the columns add to any rank, so a higher one must stand far above them.
  constexpr double kMostError = 1e-6, kMargin = 100;
  const auto outranks_at = [&](const Vector& x) {
    if (!centre_on(x)) return false;
    // A phase or a location that has grown rounds what is added to it, which no difference shows.
    const double growth = (x.array() / origin_.x.array().unaryExpr(&or_one)).abs().maxCoeff();
    squares_.assume_errors(kMargin *
                           std::max(squares_.errors().maxCoeff(), std::max(1e3, growth) * kEpsilon));
    return outranks_origin();
  };
  const auto confirmed = [&](const Vector& x) {
    return outranks_at(x) && squares_.errors().maxCoeff() < kMargin * kMostError;
  };
  return std::ranges::any_of(outranking_, confirmed) && !outranks_at(neighbour_);
}

void Valley::leap() {
  constexpr double kFarLower = 0.5;  // more than the rounding at such a point could gain by luck
  if (2 * std::ssize(unidentified_) <= origin_.x.size()) return;
  const Differencing differencing = squares_.differencing();
  for (const double factor : {1e3, 1e-3, 1e6, 1e-6, 1e9, 1e-9, 1e12, 1e-12, 1e20, 1e-20}) {
    for (const Index j : walked_) {
      if (lower_ || !is_unidentified(j)) continue;
      // As one grows the others shrink, so that its products with them stay in range.
      x_ = origin_.x;
      for (const Index k : walked_)
        x_[k] = std::clamp(x_[k] * (k == j ? factor : std::min(1.0, 1 / factor)), box_.low(k), box_.high(k));
      if (centre_on(x_) && outranks_origin()) {
        refit(Vector::Ones(x_.size()));
        if (point_.value < kFarLower * origin_.value) lower_ = point_.x;
      }
      squares_.differencing() = differencing;
    }
  }
}

// The first differences show how long their steps should be.
bool Valley::centre_on(const Vector& x) {
  point_.x = x;
  for (int round = squares_.differenced() ? 0 : 1; round < 2; ++round) {
    squares_.evaluate(point_, Order::hessian);
    if (!std::isfinite(point_.value)) return false;
    squares_.adopt(point_);
  }
  return true;
}

bool Valley::outranks_origin() {
  squares_.factor(point_, origin_held_, {});
  return squares_.null_count() < origin_nulls_;
}

bool Valley::walk(const Vector& factors, int most_refits) {
  if (lower_) return false;
  x_ = origin_.x;
  cost_ = origin_.value;
  if (stride_on(factors, most_refits)) return true;
  // A cost that rises this way may fall on the other side of zero, or of infinity.
  const Vector mirror = (factors.array() == 1).select(factors, -1);
  if (!lower_ && place(mirror) && settle(mirror)) stride_on(factors, most_refits);
  return false;
}

bool Valley::walk_if_level(const Vector& factors) {
  x_ = origin_.x;
  return !lower_ && place(factors) && point_.value <= level() && walk(factors, 4);
}

// Returns whether the cost stayed level to the end, or to a bound.
bool Valley::stride_on(const Vector& factors, int most_refits) {
  constexpr int kMostStrides = 20;
  refits_ = 0;
  for (int strides = 0; strides < kMostStrides && (refits_ < most_refits || lower_); ++strides) {
    if (!place(factors)) break;
    if (!settle(factors)) return false;
  }
  return true;
}

// Moves on to the point that was placed, after a refit, unless the cost has risen.
bool Valley::settle(const Vector& factors) {
  if (!unchanged()) refit(factors);
  if (!(point_.value <= level())) return false;
  x_ = point_.x;
  cost_ = point_.value;
  level_strides_ += cost_ > 0.99 * origin_.value ? 1 : 0;
  if (cost_ + blur(cost_) < (1 - kSlightChange) * lowest_) {
    lower_ = x_;
    lowest_ = cost_;
  }
  return true;
}

// Probes the rescaled point, unless it is the same or outside the box.
bool Valley::place(const Vector& factors) {
  point_.x = x_.cwiseProduct(factors);
  for (Index j = 0; j < x_.size(); ++j) {
    if (point_.x[j] < box_.low(j) || point_.x[j] > box_.high(j)) return false;
  }
  if (std::ranges::equal(point_.x, x_)) return false;
  squares_.probe(point_, Order::value);
  return true;
}

// By Gauss-Newton steps, which take a linear parameter across any number of powers of ten at once.
void Valley::refit(const Vector& factors) {
  ++refits_;
  for (int steps = 0; steps < 12 && std::isfinite(point_.value); ++steps) {
    squares_.complete(point_, Order::hessian);
    if (!std::isfinite(point_.value)) return;
    squares_.adopt(point_);
    if (steps == 0 && (factors.array() != 1).any() && origin_nulls_ > 0 && outranks_origin())
      outranking_.push_back(point_.x);
    face_.reset(box_, point_);
    held_ = face_.held();
    for (Index j = 0; j < factors.size(); ++j) {
      if (factors[j] != 1 && std::ranges::find(held_, j) == held_.end()) held_.push_back(j);
    }
    squares_.factor(point_, held_, {});
    squares_.step(point_, step_);
    const double gain = -point_.gradient.dot(step_) / 2;
    const bool hopeless = point_.value - 100 * gain > level();
    if (!(gain > 1e-8 * point_.value) || hopeless || !descend() || unchanged()) return;
  }
}

bool Valley::descend() {
  for (int cuts = 0; cuts < 8; ++cuts) {
    box_.move(point_.x, std::ldexp(1.0, -2 * cuts), step_, trial_.x);
    squares_.probe(trial_, Order::value);
    if (trial_.value < point_.value) {
      std::swap(point_, trial_);
      return true;
    }
  }
  return false;
}

}  // namespace raphson
