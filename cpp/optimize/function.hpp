#pragma once

#include <exception>

#include "linalg/types.hpp"

namespace raphson {

// A function of the caller's, from n numbers to m, where both are fixed when it is made. It may throw.
class Function {
 public:
  virtual ~Function() = default;

  // `direction` is the second argument of a Hessian product, and otherwise null.
  virtual void call(const double* x, const double* direction, double* out) = 0;

  // Hears that an Excursion has begun (1) or ended (-1).
  virtual void count_excursion(int /*change*/) {}
};

// A look far from a solve's path, where the caller need not have made the function work. While one lasts, a
// call outside the domain gives NaN, and neither throws nor warns.
class Excursion {
 public:
  explicit Excursion(Function& function) : function_(function) { function_.count_excursion(1); }
  Excursion(const Excursion&) = delete;
  Excursion& operator=(const Excursion&) = delete;
  ~Excursion() { function_.count_excursion(-1); }

 private:
  Function& function_;
};

// Thrown by a Counted function that is past its limit.
struct OutOfEvaluations : std::exception {};

// Counts a function's calls, and gives its `outputs` the sign that makes the task a minimisation.
class Counted final : public Function {
 public:
  Counted(Function* function, Index outputs, bool negate = false, Index limit = -1)
      : function_(function), outputs_(outputs), negate_(negate), limit_(limit) {}

  void call(const double* x, const double* direction, double* out) override {
    if (calls_ == limit_) throw OutOfEvaluations{};
    ++calls_;
    function_->call(x, direction, out);
    for (Index i = 0; negate_ && i < outputs_; ++i) out[i] = -out[i];
  }

  void count_excursion(int change) override {
    if (given()) function_->count_excursion(change);
  }

  bool given() const { return function_ != nullptr; }
  Index calls() const { return calls_; }

 private:
  Function* function_;
  Index outputs_;
  bool negate_;
  Index limit_;
  Index calls_ = 0;
};

}  // namespace raphson
