#include "batch/likelihoods.hpp"

#include <algorithm>

#include "tape/log_likelihood.hpp"

namespace raphson::batch {
namespace {

class LikelihoodWorker final : public Worker {
 public:
  LikelihoodWorker(const Likelihoods& job, const Maxima& maxima, Team& team)
      : job_(job), maxima_(maxima), likelihood_(job.tape, job.inputs, job.rows, job.weights, team) {}

  void fit(Range fits) override {
    const Index n = job_.tape.parameters;
    MinimizeOptions options = job_.options;
    options.problem.maximize = true;
    for (Index fit = fits.begin; fit < fits.end; ++fit) {
      const auto own = [&](const double* all) {
        return all == nullptr ? Vector() : Vector(Eigen::Map<const Vector>(all + fit * n, n));
      };
      const Box box{own(job_.lower), own(job_.upper)};
      const Minimum found = minimize(likelihood_.functions(), box, own(job_.starts), options, nullptr);
      maxima_.outcome[fit] = static_cast<std::int8_t>(found.outcome);
      maxima_.kink[fit] = found.kink;
      maxima_.iterations[fit] = found.iterations;
      maxima_.loglik[fit] = -found.point.value;
      std::ranges::copy(found.point.x, maxima_.params + fit * n);
      likelihood_.functions().hessian->call(found.point.x.data(), nullptr, maxima_.hessian + fit * n * n);
      std::fill_n(maxima_.unidentified + fit * n, n, false);
      for (const Index j : found.unidentified) maxima_.unidentified[fit * n + j] = true;
    }
  }

 private:
  const Likelihoods& job_;
  Maxima maxima_;
  tape::LogLikelihood likelihood_;
};

}  // namespace

std::unique_ptr<Worker> likelihood_worker(const Likelihoods& job, const Maxima& maxima, Team& team) {
  return std::make_unique<LikelihoodWorker>(job, maxima, team);
}

}  // namespace raphson::batch
