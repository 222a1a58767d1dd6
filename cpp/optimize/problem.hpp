#pragma once

#include <algorithm>

#include "optimize/differences.hpp"
#include "optimize/newton_cg.hpp"

namespace raphson {

// What the caller gave. Only `value` is required.
struct Functions {
  Function* value = nullptr;
  Function* gradient = nullptr;
  Function* hessian = nullptr;
  Function* product = nullptr;
  bool fused = false;  // `value` also gives the gradient, as n further outputs
};

struct ProblemOptions {
  bool maximize = false;
  Index max_evaluations = -1;                   // of the value; negative for no limit
  bool central = false;                         // from the start, and not only near the end
  double absolute_step = 0, relative_step = 0;  // for differences; both zero for adaptive steps
  Vector step_multiples;                        // of those steps, for each parameter; or empty
};

// The caller's functions as an Objective. Differences stand in for the derivatives that were not given.
class Problem final : public Objective, public HessianProduct {
 public:
  Problem(const Functions& functions, const Box& box, Index size, const ProblemOptions& options);

  // Evaluates the first point, with its gradient if `order` asks, and sets the scale from it.
  void start(Point& point, Order order);

  void evaluate(Point& point, Order order) override;
  void probe(Point& point, Order order) override;
  void complete(Point& point, Order order) override;
  void multiply(const Point& point, const Vector& v, Vector& product) override;

  // `complete`, but it keeps the value, and returns false, if the derivatives are not finite.
  bool try_to_complete(Point& point, Order order);

  // An excursion of both the value and the gradient, after which the differences have their old steps.
  class Exploration {
   public:
    explicit Exploration(Problem& problem)
        : problem_(problem), excursion_(problem.given_gradient_), differences_(problem.of_values_) {}
    Exploration(const Exploration&) = delete;
    Exploration& operator=(const Exploration&) = delete;
    ~Exploration() {
      problem_.of_values_ = std::move(differences_);
      problem_.centred_at_.resize(0);
    }

   private:
    Problem& problem_;
    Excursion excursion_;
    Differences differences_;
  };

  // Evaluates by the shortest differences that the noise allows.
  void evaluate_sharply(Point& point, Order order);

  // Changes to the best differences, and marks the derivatives at `point` unknown if theirs were not.
  void refine(Point& point);

  // Doubles what is spent on a Hessian from values.
  void take_care() { careful_ = true; }

  // Extrapolates every gradient from values, beginning with that at `point`. Returns false if it did already.
  bool remove_bias(Point& point);

  // Replaces the parameters' typical sizes, and marks the derivatives at `point` unknown if they rested on
  // them.
  void rescale(const Vector& metric, Point& point);

  const Scale& scale() const { return scale_; }
  // Records the standard deviation of the values near `point`, or zero, and sizes the differences to it,
  // for the best derivatives of this order.
  void set_noise(Point& point, double deviation, Order order = Order::gradient);
  // The length below which the steps of differences no longer shrink with parameter j.
  double least_length(Index j) const {
    return has_gradient() ? scale_.x[j] : std::max(scale_.x[j], of_values_.least(j));
  }
  bool noisy() const { return noise_ > kEpsilon; }
  // The steps of its differences, or zeros if noise did not set them.
  Vector noise_steps() const {
    return of_values_.noise_steps().size() > 0 ? of_values_.noise_steps() : Vector::Zero(metric_.size());
  }
  // The size against which a change in the value is judged: its own, and what has been gained.
  double magnitude(const Point& point) const {
    return std::abs(point.value) + std::abs(first_value_ - point.value);
  }
  // The parameters' typical sizes.
  const Vector& metric() const { return metric_; }

  bool has_gradient() const { return fused_ || gradient_.given(); }
  bool has_hessian() const { return hessian_.given(); }
  bool has_product() const { return product_.given(); }
  // The error in the Hessian, relative to its diagonal.
  double hessian_error() const;
  // What the parameters' rounding may have added to that, in the last Hessian from values.
  double cancellation() const { return cancellation_; }
  // Whether some value was -inf.
  bool bottomless() const { return bottomless_; }

  Index values() const { return value_.calls(); }
  Index gradients() const { return fused_ ? value_.calls() : gradient_.calls() + differenced_gradients_; }
  Index hessians() const { return hessian_.calls() + product_.calls(); }

 private:
  // The given gradient, whether or not it comes with the value.
  struct Gradient final : Function {
    explicit Gradient(Problem& problem) : problem(problem) {}
    void call(const double* x, const double* direction, double* out) override;
    void count_excursion(int change) override;
    Problem& problem;
  };

  double gradient_precision() const { return std::clamp(noise_, precision_, 1e-4); }
  void find_gradient(Point& point, bool central);
  void mend_on_bounds(const double* x, double* gradient);
  void find_hessian(Point& point);

  const Box& box_;
  bool fused_, central_, careful_;
  Counted value_, gradient_, hessian_, product_;
  Gradient given_gradient_{*this};
  Differences of_values_, of_gradients_;
  Index differenced_gradients_ = 0;
  double precision_ = kEpsilon;
  double noise_ = 0;  // relative to the magnitude
  double cancellation_ = 0;
  double first_value_ = 0;
  double steepest_ = 0;  // the largest slope at the start
  bool bottomless_ = false, unbiased_ = false, differencing_gradients_ = false;
  Scale scale_;
  Vector metric_, outputs_;
  Vector centred_at_;  // where `of_values_` last took central differences
  Matrix row_;
  Point nearby_;
};

}  // namespace raphson
