#pragma once

#include "optimize/box.hpp"
#include "optimize/function.hpp"

namespace raphson {

inline constexpr double kSingleEpsilon = std::numeric_limits<float>::epsilon();

// Whether a function computes in single precision, judged by its outputs `f` at `x` and, if those might be
// round numbers, at one point nearby. The values tell more than their type, which a conversion can hide.
bool is_single_precision(Function& function, const Box& box, const Vector& x, const Vector& f);

// Derivatives by differences, for a function with any number of outputs. Nothing is evaluated outside the
// box.
//
// Each step is a power of the outputs' precision times a length for that parameter. The length is |x_j|,
// within limits that are learnt: it grows when rounding hides the change, and shrinks when the function bends
// sharply within the step.
class Differences {
 public:
  // `least` holds the lengths to begin with where |x_j| is smaller. `magnitude` is the outputs' size at the
  // start, against which a bend is sharp; zero means that lengths never shrink.
  void reset(const Vector& least, double precision, double magnitude);

  // Takes back the lengths that were set far from `x` and may be too long there; they grow again if they
  // must. Returns whether there were any.
  bool shorten(const Vector& x);

  // For one output, which is `f` at `x`, with noise of this standard `deviation`: chooses steps whose second
  // differences show above it, and keeps them until the next call. `relative` is the noise beside the
  // output's changes. Returns the gradient by those steps, as a central `jacobian` would. With no noise, it
  // returns nothing and the steps adapt again.
  Vector size_to_noise(Function& function, const Box& box, const Vector& x, double f, double deviation,
                       double relative);

  // From now on, a central `jacobian` keeps its second differences. Close to where they were taken they
  // correct a forward difference, which then does as well for half the calls.
  void reuse_bends() { bent_at_.resize(0), reusing_ = true; }

  const Vector& noise_steps() const { return noise_steps_; }

  // The length that has been learnt for a parameter near zero.
  double least(Index j) const { return least_[j]; }
  // Puts it beyond the reach of `shorten`.
  void keep_length(Index j) { first_least_[j] = least_[j]; }

  // Replaces the adaptive steps by absolute + relative * |x_j|, times multiples[j] if there are any.
  void fix_steps(double absolute, double relative, const Vector& multiples = {});

  // Replaces what has been learnt of parameter j's length, for a caller that knows better.
  void set_length(Index j, double length) { least_[j] = most_[j] = length; }
  double length(Index j, double x) const { return std::clamp(std::abs(x), least_[j], most_[j]); }

  // Column j of `jacobian` is the derivative of the outputs, which are `f` at `x`, by x_j. Forward
  // differences give about half the digits for n calls, and central ones two thirds for 2n. A column is zero
  // for a fixed parameter, and NaN if no step stays in the domain.
  void jacobian(Function& function, const Box& box, const Vector& x, const Vector& f, bool central,
                Matrix& jacobian);

  // For one output, straight after a central `jacobian` at the same point. A step that has grown long, to
  // show above a large constant, biases its slope. Richardson's extrapolation mends that for two more calls.
  // With `all`, it mends every slope.
  void extrapolate(Function& function, const Box& box, const Vector& x, bool all, Vector& gradient);

  // For one output, straight after a central `jacobian` at the same point, whose samples it reuses. Each
  // pair of parameters costs one call, or two if `central`.
  void hessian(Function& function, const Box& box, const Vector& x, double f, bool central, Matrix& hessian);

  // The relative error of that Hessian, where a step had to be so short that its parameter's rounding shows.
  // A sum of squares feels that in proportion to its residuals.
  double cancellation(const Vector& x, double f) const;

  // For one output, after a central `jacobian` whose samples it reuses: the change in the gradient from there
  // to `x`, close by, where the output is `f`. Each parameter costs one call.
  void gradient_change(Function& function, const Box& box, const Vector& x, double f, Vector& change);

 private:
  struct Site;

  bool fixed() const { return fixed_absolute_ + fixed_relative_ > 0 || noise_steps_.size() > 0; }
  double step(const Site& site, Index j, double factor) const;
  bool sample(const Site& site, Index j, double& offset, Vector& change);
  bool forward(const Site& site, Index j, double* column);
  bool corrected_forward(const Site& site, Index j, double* column);
  bool has_no_effect(const Site& site, Index j);
  double find_noise_step(const Site& site, Index j, double deviation, double relative);
  bool sample_pair(const Site& site, Index j, double step);
  void central(const Site& site, Index j, double* column);

  double precision_ = kEpsilon, forward_factor_ = 0, central_factor_ = 0, magnitude_ = 0;
  double fixed_absolute_ = 0, fixed_relative_ = 0;
  Vector noise_steps_;  // or empty
  Vector multiples_, first_least_, least_, most_;
  double learnt_at_ = 0;  // the largest outputs for which a length has grown
  Vector x_, near_change_, far_change_;
  // Of each parameter's last central difference: its two offsets, and the first output's changes there.
  Vector near_, far_, near_value_, far_value_;
  bool reusing_ = false;
  Matrix bends_;              // the outputs' second differences, halved
  Vector bent_at_, bent_by_;  // their place, and their steps; zero for a parameter that has none
};

}  // namespace raphson
