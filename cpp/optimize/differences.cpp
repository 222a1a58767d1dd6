#include "optimize/differences.hpp"

#include <algorithm>
#include <optional>

namespace raphson {
namespace {

// NaN if any entry is.
double largest(const Vector& values) {
  return values.size() == 1 ? std::abs(values[0]) : values.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

double longest_step(double x) { return 0.05 * std::max(std::abs(x), 1.0); }

bool all_single(const Vector& values) {
  return std::ranges::all_of(values, [](double value) { return static_cast<float>(value) == value; });
}

}  // namespace

bool is_single_precision(Function& function, const Box& box, const Vector& x, const Vector& f) {
  if (!all_single(f)) return false;
  Vector step(x.size()), nearby, there(f.size());
  for (Index j = 0; j < x.size(); ++j) {
    step[j] = 1e-3 * std::sqrt(2.0 + j % 7 / 3.0) * (x[j] == 0 ? 1e-2 : std::abs(x[j]));
    if (x[j] + step[j] > box.high(j)) step[j] = -step[j];
  }
  box.move(x, 1, step, nearby);
  function.call(nearby.data(), nullptr, there.data());
  return all_single(there) && std::isfinite(largest(there)) && !std::ranges::equal(there, f);
}

struct Differences::Site {
  Function& function;
  const Box& box;
  const Vector& x;
  const Vector& f;
  double size;  // of the outputs, or of what would have their rounding error
};

void Differences::reset(const Vector& least, double precision, double magnitude) {
  least_ = first_least_ = least;
  learnt_at_ = 0;
  most_.setConstant(least.size(), kInfinity);
  for (Vector* vector : {&near_, &far_, &near_value_, &far_value_}) vector->setZero(least.size());
  precision_ = precision;
  forward_factor_ = std::sqrt(precision);
  central_factor_ = std::cbrt(precision);
  magnitude_ = magnitude;
}

bool Differences::shorten(const Vector& x) {
  bool shortened = false;
  for (Index j = 0; j < x.size(); ++j) {
    const double size = std::abs(x[j]);
    const double length = size > 0.01 * first_least_[j] ? std::min(size, first_least_[j]) : first_least_[j];
    if (least_[j] <= 3 * std::max(length, size)) continue;
    least_[j] = length;
    shortened = true;
  }
  learnt_at_ = 0;
  return shortened;
}

void Differences::fix_steps(double absolute, double relative, const Vector& multiples) {
  multiples_ = multiples;
  fixed_absolute_ = absolute;
  fixed_relative_ = relative;
}

void Differences::jacobian(Function& function, const Box& box, const Vector& x, const Vector& f, bool central,
                           Matrix& jacobian) {
  const Site site{function, box, x, f, largest(f)};
  // Lengths that grew to show against large outputs are too long for small ones.
  if (site.size < 1e-3 * learnt_at_) shorten(x);
  x_ = x;
  near_change_.resize(f.size());
  far_change_.resize(f.size());
  jacobian.resize(f.size(), x.size());
  const bool reusing = reusing_ && central && !fixed() && precision_ == kEpsilon;
  const bool close =
      reusing && bent_at_.size() > 0 && ((x - bent_at_).array().abs() <= 2 * bent_by_.array()).all();
  if (!close) {
    bent_at_ = reusing ? x : Vector();
    bent_by_.setZero(bent_at_.size());
    bends_.resize(f.size(), bent_at_.size());
  }
  for (Index j = 0; j < x.size(); ++j) {
    double* column = &jacobian(0, j);
    if (box.low(j) == box.high(j)) {
      std::fill_n(column, f.size(), near_[j] = 0);
    } else if (central ? !close || !corrected_forward(site, j, column) : !forward(site, j, column)) {
      this->central(site, j, column);
    }
  }
}

Vector Differences::size_to_noise(Function& function, const Box& box, const Vector& x, double f,
                                  double deviation, double relative) {
  noise_steps_.resize(deviation > 0 ? x.size() : 0);
  const Vector outputs = Vector::Constant(1, f);
  const Site site{function, box, x, outputs, std::abs(f)};
  x_ = x;
  near_change_.resize(1);
  far_change_.resize(1);
  Vector gradient = Vector::Zero(noise_steps_.size());
  for (Index j = 0; j < noise_steps_.size(); ++j) {
    noise_steps_[j] = find_noise_step(site, j, deviation, relative);
    const double step = this->step(site, j, central_factor_);
    if (box.low(j) == box.high(j)) {
      near_[j] = 0;
      continue;
    }
    if (!(std::abs(std::abs(near_[j]) / step - 1) < 0.01)) sample_pair(site, j, step);
    const double a = near_[j], b = far_[j];
    near_value_[j] = near_change_[0];
    far_value_[j] = far_change_[0];
    gradient[j] = (b / a * near_value_[j] - a / b * far_value_[j]) / (b - a);
  }
  return gradient;
}

double Differences::find_noise_step(const Site& site, Index j, double deviation, double relative) {
  constexpr int kMostRounds = 24;
  constexpr double kFurthest = 1e6, kTwoDigits = 40;
  // Truncation and noise balance at about this second difference.
  const double wanted = deviation * std::max(kTwoDigits, 1 / std::cbrt(relative));
  const double size = std::max(std::abs(site.x[j]), first_least_[j]);
  const double known = near_[j] * far_[j] < 0 ? near_value_[j] + far_value_[j] : 0;
  double step = known > kTwoDigits * deviation ? std::abs(near_[j]) * std::sqrt(1.5 * wanted / known)
                                               : std::cbrt(std::max(relative, precision_)) * size;
  // A start in the wrong units shows nothing but noise, until the step is many times its size.
  const double usual = 3 * std::max(size, 1.0);
  const double longest = std::min(kFurthest * usual, (site.box.high(j) - site.box.low(j)) / 2);
  const auto bend_at = [&](double length) {
    return sample_pair(site, j, length) ? std::abs(near_change_[0] - far_change_[0] * near_[j] / far_[j])
                                        : kNaN;
  };
  double low = 0, high = longest, bend = 0;
  for (int round = 0; round < kMostRounds && high > 1.2 * low; ++round) {
    bend = bend_at(step);
    const bool straight = std::abs(near_change_[0]) > 1e3 * wanted;
    if (bend < 2.5 * wanted && (bend > wanted || straight)) break;
    (bend <= wanted ? low : high) = step;
    step *= std::isnan(bend) ? 0.1 : std::sqrt(1.5 * wanted / std::max(bend, deviation));
    if (step <= low || step >= high) step = low > 0 ? std::sqrt(low * high) : high / 2;
  }
  // A parameter that has no effect, or only a bounded one, gains nothing from a long step.
  if (1.2 * low >= longest && step > usual) bend = bend_at(step = usual);
  // Steps that reach over a well's rim bend as much when they are halved, and show nothing of its inside.
  while (wanted == kTwoDigits * deviation && bend > wanted / 3) {
    const double halved = bend_at(step / 2);
    const bool over_rim = halved > 0.6 * bend && step > kEpsilon * size;
    if (!over_rim) break;
    step /= 2;
    bend = halved;
  }
  return step;
}

double Differences::step(const Site& site, Index j, double factor) const {
  const double size = std::abs(site.x[j]);
  const double fixed = (fixed_absolute_ + fixed_relative_ * std::max(size, least_[j])) *
                       (multiples_.size() > 0 ? multiples_[j] : 1);
  const double usual =
      std::max(noise_steps_.size() > 0 ? noise_steps_[j] : 0, factor * std::clamp(size, least_[j], most_[j]));
  return std::max(fixed > 0 ? fixed : usual, 16 * kEpsilon * size);
}

// Sets `change` to the change in the outputs, and `offset` to the move in x_j as it was rounded.
bool Differences::sample(const Site& site, Index j, double& offset, Vector& change) {
  x_[j] = std::clamp(site.x[j] + offset, site.box.low(j), site.box.high(j));
  offset = x_[j] - site.x[j];
  std::optional<Excursion> excursion;
  if (std::abs(offset) > std::max(std::abs(site.x[j]), 1.0)) excursion.emplace(site.function);
  site.function.call(x_.data(), nullptr, change.data());
  x_[j] = site.x[j];
  change -= site.f;
  return std::isfinite(largest(change));
}

// Returns false if the step needs the check that a central difference gives it.
bool Differences::forward(const Site& site, Index j, double* column) {
  double offset = step(site, j, forward_factor_);
  if (site.x[j] + offset > site.box.high(j)) offset = -offset;
  if (site.x[j] + offset < site.box.low(j) || !sample(site, j, offset, near_change_)) return false;
  const double change = largest(near_change_);
  const bool hidden = change <= 30 * precision_ * site.size;
  const bool violent = magnitude_ > 0 && change > 0.05 * std::max(site.size, magnitude_);
  if ((hidden || violent) && !fixed() && (change != 0 || !has_no_effect(site, j))) return false;
  Eigen::Map<Vector>(column, site.f.size()) = near_change_ / offset;
  return true;
}

bool Differences::corrected_forward(const Site& site, Index j, double* column) {
  double offset = bent_by_[j];
  const bool apt = std::abs(offset / step(site, j, central_factor_) - 1) < 0.3;
  if (!apt || site.x[j] + offset > site.box.high(j) || !sample(site, j, offset, near_change_)) return false;
  Eigen::Map<Vector>(column, site.f.size()) = (near_change_ - bends_.col(j)) / offset;
  return true;
}

// Whether even the longest steps change nothing at all.
bool Differences::has_no_effect(const Site& site, Index j) {
  return site.x[j] != 0 && sample_pair(site, j, longest_step(site.x[j])) && near_change_.isZero(0) &&
         far_change_.isZero(0);
}

// Samples on both sides of x_j or, next to a bound or the domain's edge, twice on one side.
bool Differences::sample_pair(const Site& site, Index j, double step) {
  const double above = site.box.high(j) - site.x[j], below = site.x[j] - site.box.low(j);
  const bool two_sided = std::min(above, below) >= step;
  const double side = two_sided || above >= below ? 1 : -1;
  double &near = near_[j], &far = far_[j];
  near = side * (two_sided ? step : std::min(step, std::max(above, below) / 2));
  far = two_sided ? -near : 2 * near;
  bool near_finite = sample(site, j, near, near_change_), far_finite = sample(site, j, far, far_change_);
  if (two_sided && near_finite != far_finite) {
    if (far_finite) {
      near = far;
      near_change_.swap(far_change_);
    }
    far = near / 2;
    near_finite = true;
    far_finite = sample(site, j, far, far_change_);
  }
  return near_finite && far_finite && near != 0 && near != far;
}

void Differences::central(const Site& site, Index j, double* column) {
  constexpr int kMostRounds = 40;
  Eigen::Map<Vector> slope(column, site.f.size());
  const double visible = std::max(0.1 * central_factor_ * central_factor_, 100 * precision_) * site.size;
  // A parameter that is exactly zero says nothing of its units.
  const double longest = site.x[j] == 0 && site.size > 0 ? 1e12 : longest_step(site.x[j]);
  bool grown = false, shrunk = false;
  double a = 0, b = 0;
  double explicable = kInfinity;  // the most that a parabola could change, given what a shorter step showed
  // No step shows any effect. A long one would be wrong if the parameter comes to matter.
  const auto give_up = [&] {
    least_[j] = std::min(least_[j], std::max(std::abs(site.x[j]), 1.0));
    near_[j] = a;
    far_[j] = b;
    near_value_[j] = far_value_[j] = 0;
    slope.setZero();
  };
  // A step that has grown on a level stretch, as between two kinks, may reach a wall and take it for a slope.
  // Then the value is lower neither at the two samples nor where their parabola says.
  const auto between_walls = [&] {
    const double rounding = 30 * precision_ * site.size, ahead = near_value_[j], behind = far_value_[j];
    if (site.f.size() > 1 || noise_steps_.size() > 0 || a * b > 0 || std::min(ahead, behind) < -rounding)
      return false;
    double vertex = a * (behind - ahead) / (2 * (behind + ahead));
    return sample(site, j, vertex, far_change_) && far_change_[0] >= -rounding;
  };
  for (int round = 1; round <= kMostRounds; ++round) {
    const double h = step(site, j, central_factor_);
    double factor = 1e-3;
    if (sample_pair(site, j, h)) {
      a = near_[j];
      b = far_[j];
      near_value_[j] = near_change_[0];
      far_value_[j] = far_change_[0];
      slope = (b / a * near_change_ - a / b * far_change_) / (b - a);
      if (fixed()) return;
      const double change = std::max(largest(near_change_), largest(far_change_));
      if (change > explicable && between_walls()) {
        a = b = 0;
        return give_up();
      }
      far_change_ = near_change_ - a * slope;
      const double bend = largest(far_change_);
      // A step that is long because its parameter began far from zero, as a date is, biases a minimum's
      // place.
      const bool distant = site.f.size() == 1 && h > 100 * central_factor_ &&
                           h <= central_factor_ * std::min(std::abs(site.x[j]), 2e4 * first_least_[j]);
      const double sharp = std::max(distant ? 1e-6 : 1e-3, 300 * precision_) *
                           std::max({site.size, magnitude_, change - bend});
      if (change <= visible && !shrunk && 2 * h <= longest && std::abs(a) > h / 2) {
        if (change == 0 && !grown && has_no_effect(site, j)) return give_up();
        factor = std::min({change == 0 ? 1e3 : 2 * std::sqrt(visible / change), 1e3, longest / h});
        explicable = 100 * factor * factor * (change + precision_ * site.size);
      } else if (magnitude_ > 0 && bend > sharp && !grown && h > 1e3 * kEpsilon * std::abs(site.x[j])) {
        factor = std::max(0.03 * std::sqrt(sharp / bend), 1e-4);
      } else {
        if (grown && change <= 2 * precision_ * site.size) return give_up();
        if (bent_by_.size() > 0 && a > 0 && b < 0) {
          bends_.col(j) = far_change_;
          bent_by_[j] = a;
        }
        return;
      }
    } else if (grown) {
      return give_up();
    } else {
      slope.setConstant(kNaN);
      if (round == 8) return;
    }
    const double length = factor * h / central_factor_;
    if (factor > 1) {
      least_[j] = length;
      learnt_at_ = std::max(learnt_at_, site.size);
      most_[j] = std::max(most_[j], length);
    } else {
      least_[j] = std::min(least_[j], length);
      if (std::abs(site.x[j]) > length) most_[j] = length;
    }
    (factor > 1 ? grown : shrunk) = true;
  }
}

void Differences::extrapolate(Function& function, const Box& box, const Vector& x, bool all,
                              Vector& gradient) {
  const bool noisy = noise_steps_.size() > 0;
  if (fixed() && !(noisy && all)) return;
  for (Index j = 0; j < x.size(); ++j) {
    const double h = std::abs(near_[j]);
    // A step that noise has set already balances it against the bias.
    if (noisy && h < 2 * noise_steps_[j]) continue;
    if (h <= (all ? 0 : 30 * central_factor_ * std::max(std::abs(x[j]), first_least_[j]))) continue;
    if (near_[j] * far_[j] > 0 || x[j] - 2 * h < box.low(j) || x[j] + 2 * h > box.high(j)) continue;
    const auto value_at = [&](double offset) {
      double value = kNaN;
      x_[j] = x[j] + offset;
      function.call(x_.data(), nullptr, &value);
      x_[j] = x[j];
      return value;
    };
    const double ahead = value_at(2 * h);
    const double wide = (ahead - value_at(-2 * h)) / (4 * h);
    const double bias = (wide - gradient[j]) / 3;
    // The series is of no use unless its third term is well below its second.
    if (std::abs(bias) * h < 0.1 * std::abs(near_value_[j] + far_value_[j])) gradient[j] -= bias;
  }
}

void Differences::gradient_change(Function& function, const Box& box, const Vector& x, double f,
                                  Vector& change) {
  const Vector outputs = Vector::Constant(1, f);
  const Site site{function, box, x, outputs, std::abs(f)};
  x_ = x;
  change.setZero(x.size());
  for (Index j = 0; j < x.size(); ++j) {
    if (near_[j] == 0) continue;
    const bool fits = box.low(j) <= x[j] + near_[j] && x[j] + near_[j] <= box.high(j);
    double offset = fits ? near_[j] : far_[j];
    sample(site, j, offset, near_change_);
    if (offset == 0) continue;
    change[j] = near_change_[0] / offset - (fits ? near_value_[j] / near_[j] : far_value_[j] / far_[j]);
  }
}

double Differences::cancellation(const Vector& x, double f) const {
  double most = 0;
  for (Index j = 0; j < x.size(); ++j) {
    const double bend = std::abs(near_value_[j] + far_value_[j]), share = std::abs(near_[j] / x[j]);
    if (bend == 0 || near_[j] * far_[j] >= 0 || share > 0.1 * central_factor_) continue;
    most = std::max(most, kEpsilon / share * std::sqrt(1 + std::abs(f) / bend));
  }
  return most;
}

void Differences::hessian(Function& function, const Box& box, const Vector& x, double f, bool central,
                          Matrix& hessian) {
  const auto cross = [&](Index i, Index j, const Vector& offsets, const Vector& changes) {
    double value = kNaN;
    for (const Index k : {i, j}) x_[k] = std::clamp(x[k] + offsets[k], box.low(k), box.high(k));
    function.call(x_.data(), nullptr, &value);
    x_[i] = x[i];
    x_[j] = x[j];
    return (value - f - changes[i] - changes[j]) / offsets[i] / offsets[j];
  };
  hessian.setZero(x.size(), x.size());
  for (Index j = 0; j < x.size(); ++j) {
    if (near_[j] == 0) continue;
    hessian(j, j) = 2 * (far_value_[j] / far_[j] - near_value_[j] / near_[j]) / (far_[j] - near_[j]);
    for (Index i = 0; i < j; ++i) {
      if (near_[i] == 0) continue;
      const double ahead = cross(i, j, near_, near_value_);
      hessian(i, j) = hessian(j, i) = central ? (ahead + cross(i, j, far_, far_value_)) / 2 : ahead;
    }
  }
}

}  // namespace raphson
