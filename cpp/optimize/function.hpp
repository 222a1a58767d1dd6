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
};

// Thrown by a Counted function that is past its limit.
struct OutOfEvaluations : std::exception {};

// Counts a function's calls, and gives its `outputs` the sign that makes the task a minimisation.
class Counted final : public Function {
 public:
  Counted(Function* function, Index outputs, bool negate = false, long limit = -1)
      : function_(function), outputs_(outputs), negate_(negate), limit_(limit) {}

  void call(const double* x, const double* direction, double* out) override {
    if (calls_ == limit_) throw OutOfEvaluations{};
    ++calls_;
    function_->call(x, direction, out);
    for (Index i = 0; negate_ && i < outputs_; ++i) out[i] = -out[i];
  }

  bool given() const { return function_ != nullptr; }
  long calls() const { return calls_; }

 private:
  Function* function_;
  Index outputs_;
  bool negate_;
  long limit_;
  long calls_ = 0;
};

}  // namespace raphson
