// Decides whether the point where a method ended is a minimum. It refuses a doubt, and rescues nothing.
//
// 1. A parameter that has grown, and still grows, is followed outward, in case the objective only levels off.
// 2. Newton's steps must contract, to the tolerance or to the noise (Deuflhard, 2004). They also give the
//    result its last digits. Where one fails, it measures the noise, and then looks for a kink.
// 3. The objective must not fall along a direction of negative curvature.
// 4. A parameter that is left in doubt is profiled. Nothing else is evaluated far from the point.
#pragma once

#include "optimize/certify/profile.hpp"

namespace raphson::certify {

struct Certificate {
  // Empty if the point has moved, or the differences have changed, and the method should resume.
  std::optional<Outcome> outcome;
  // The parameters that differ between equal minima, or that run away.
  std::vector<Index> unidentified{};
  bool kink = false;
};

class Certifier {
 public:
  // A minimum is certified when Newton's step is at most `tolerance`. A saddle is left only if it may
  // `escape`.
  Certifier(QuadraticModel& model, const Vector& start, double start_value, double tolerance,
            bool escape = true)
      : model_(model), start_(start), start_value_(start_value), tolerance_(tolerance), escape_(escape) {}

  // It counts each move of `point` as an iteration of the task's.
  Certificate certify(const Task& task, Point& point);

  // Sizes the model's differences to any noise at `point`. Returns whether there is more than was known.
  bool detect_noise(const Task& task, Point& point);

  // The standard deviation of the values, if it is more than their rounding.
  double noise() const { return noise_; }

 private:
  // What the first stage finds.
  enum class State : std::uint8_t {
    stationary,
    kink,
    settled,    // the gains are slight, but the steps keep their length
    vanishing,  // the slopes vanish, though the step promises much
    failed,     // the step should gain, and does not
    resume,
    exhausted,
  };

  std::optional<Certificate> follow_runaway();
  Certificate resume_from(Point& lower);
  Index all_grow() const;
  bool has_vanished() const;
  bool falls_until_overflow() const;
  double try_step(double multiple, Point& to) const;
  State iterate();
  void keep_digits();
  bool backtrack(double change);
  State take_truncated_step();
  State weigh_step(double change, bool shrinking);
  State search_by_slopes();
  State move(Point& to);
  void adopt_noise(Point& point, double deviation);
  bool confirm_curvature();
  bool slopes_vanish() const;
  Index find_lost() const;
  Certificate examine(State state);
  bool profile_all(Profiler& profiler, const Doubts& doubts, State state, Certificate& certificate);
  RayPlan plan_rays(const Doubts& doubts, State state) const;

  double size() const { return model_.scale.relative(model_.step, point_->x); }
  auto sizes() const { return point_->x.array().abs() + model_.scale.x.array(); }
  // Twice what Newton's step should gain.
  double promise() const { return -model_.step.dot(point_->gradient); }
  double rounding() const { return task_->scale.noise(point_->value); }
  double magnitude() const { return std::abs(point_->value) + std::max(start_value_ - point_->value, 0.0); }
  // Each parameter's magnitude over that of its start, or over one.
  Vector growth() const { return point_->x.array().abs() / start_.array().abs().max(1); }
  double negligible() const { return negligible_change(model_, point_->x.cwiseAbs()); }
  bool is_zero() const { return std::abs(point_->value) <= kClear * negligible(); }
  // Whether the promise is nothing beside the value; or beside its fall too, for a value that may be zero.
  bool faint() const { return promise() <= kReal * rounding() + kSlight * std::abs(point_->value); }
  bool slight() const { return promise() <= kReal * rounding() + kSlight * magnitude() + negligible(); }
  State settle(State state);

  QuadraticModel& model_;
  const Vector& start_;
  double start_value_, tolerance_;
  bool escape_;
  double noise_ = 0;
  double noisy_value_ = 0;  // where it was measured

  const Task* task_ = nullptr;
  Point* point_ = nullptr;
  Point trial_;
};

}  // namespace raphson::certify
