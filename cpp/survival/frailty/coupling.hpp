// The frailties inform each other through the baseline that they share. With s their posterior standard
// deviations, their scaled information is K = I - diag(s) P diag(s). Few of its eigenvalues are far from one,
// so conjugate gradients solve with it in a handful of sweeps, whatever the size of the data.
#pragma once

#include "survival/frailty/risk_sums.hpp"

namespace raphson::frailty {

// T is a double, or a Pack for several right-hand sides at once. It holds its storage.
template <class T>
class Coupling {
 public:
  // Solves K solution = b, where `residual` holds b, until it has fallen by the factor `tolerance`. Returns
  // whether it did.
  bool solve(const RiskSums& sums, const Vector& s, double tolerance, Team& team, int worker) {
    constexpr int kMostSweeps = 10'000;
    constexpr double kTiny = 1e-300;  // a lane that is solved divides zero by this
    const Index n = s.size();
    for (Buffer<T>* vector : {&solution, &direction_, &scaled_, &product_}) vector->assign(n, T(0.0));
    T square = 0.0, kept = 0.0;
    for (Index g = 0; g < n; ++g) square += residual[g] * residual[g];
    const T enough = tolerance * tolerance * square + kTiny;
    for (int sweeps = 0; any(square > enough); ++sweeps) {
      team.poll(worker);
      if (sweeps == kMostSweeps) return false;
      for (Index g = 0; g < n; ++g) {
        direction_[g] = residual[g] + kept * direction_[g];
        scaled_[g] = s[g] * direction_[g];
      }
      sums.multiply(scaled_.data(), product_.data(), work);
      T curvature = kTiny, next = 0.0;
      for (Index g = 0; g < n; ++g) {
        product_[g] = direction_[g] - s[g] * product_[g];
        curvature += direction_[g] * product_[g];
      }
      const T length = square / curvature;
      for (Index g = 0; g < n; ++g) {
        solution[g] += length * direction_[g];
        residual[g] -= length * product_[g];
        next += residual[g] * residual[g];
      }
      kept = next / (square + kTiny);
      square = next;
    }
    return true;
  }

  Buffer<T> residual, solution, work;

 private:
  static bool any(bool condition) { return condition; }
  static bool any(Mask condition) { return condition.any(); }

  Buffer<T> direction_, scaled_, product_;
};

}  // namespace raphson::frailty
