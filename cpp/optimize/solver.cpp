#include "optimize/solver.hpp"

#include "optimize/damped_newton.hpp"
#include "optimize/differenced_newton.hpp"
#include "optimize/direct_search.hpp"
#include "optimize/lbfgs.hpp"
#include "optimize/line_search.hpp"
#include "optimize/quasi_newton.hpp"

namespace raphson {
namespace {

template <class Part>
void describe(Part& /*part*/, Minimum& /*minimum*/) {}

void describe(QuasiNewton& direction, Minimum& minimum) {
  if (minimum.inverse_hessian.size() == 0) minimum.inverse_hessian = direction.inverse_hessian();
}

void describe(Lbfgs& direction, Minimum& minimum) {
  CurvatureMemory& memory = direction.memory();
  minimum.metric = direction.metric();
  minimum.theta = memory.theta;

  for (Index k = 0; k < memory.size(); ++k) {
    minimum.steps.push_back(std::move(memory[k].s));
    minimum.changes.push_back(std::move(memory[k].y));
  }
}

void describe(NelderMead& search, Minimum& minimum) {
  search.simplex(minimum.simplex, minimum.simplex_values);
}

template <class Part>
class OnLines final : public Solver {
 public:
  template <class... Arguments>
  explicit OnLines(std::unique_ptr<LineSearch> search, Arguments&&... arguments)
      : direction_(std::forward<Arguments>(arguments)...), search_(std::move(search)) {}

  Outcome run(const Task& task, Point& point) override {
    return loop_.run(task, direction_, *search_, point);
  }
  void restart(const Matrix& inverse_hessian) override { direction_.restart(inverse_hessian); }
  void report(Minimum& minimum) override { describe(direction_, minimum); }

 private:
  Part direction_;
  std::unique_ptr<LineSearch> search_;
  Descent loop_;
};

template <class Part>
class InRegions final : public Solver {
 public:
  template <class... Arguments>
  explicit InRegions(double acceptance, Arguments&&... arguments)
      : strategy_(std::forward<Arguments>(arguments)...), loop_(acceptance) {}

  Outcome run(const Task& task, Point& point) override { return loop_.run(task, strategy_, point); }
  void restart(const Matrix& /*inverse_hessian*/) override { strategy_.restart(); }

 private:
  Part strategy_;
  TrustRegion loop_;
};

template <class Part>
class ByValues final : public Solver {
 public:
  template <class... Arguments>
  explicit ByValues(const Vector& metric, Arguments&&... arguments)
      : search_(metric, std::forward<Arguments>(arguments)...) {}

  Outcome run(const Task& task, Point& point) override { return search_.run(task, point); }
  void restart(const Matrix& /*inverse_hessian*/) override { search_.restart(); }
  void report(Minimum& minimum) override { describe(search_, minimum); }

 private:
  Part search_;
};

// `flatness` is the method's default for the Wolfe search.
std::unique_ptr<LineSearch> line_search(const Problem& problem, const MinimizeOptions& options,
                                        double flatness) {
  using Rule = Backtracking::Rule;
  switch (options.damping) {
    case Damping::none:
      return std::make_unique<Backtracking>(Rule::none);
    case Damping::halving:
      return std::make_unique<Backtracking>(Rule::halving);
    case Damping::armijo:
      return std::make_unique<Backtracking>(Rule::armijo, options.sufficient);
    case Damping::wolfe:
      break;
  }
  constexpr int kShortStrides = 4;
  // Newton's method keeps its full steps.
  const bool costly = !problem.has_gradient() && options.method != Method::newton;
  return std::make_unique<Wolfe>(options.sufficient,
                                 std::isnan(options.flatness) ? flatness : options.flatness,
                                 options.max_trials, costly, kShortStrides);
}

}  // namespace

Order order_of(Method method, const Problem& problem) {
  switch (method) {
    case Method::newton:
    case Method::marquardt:
    case Method::trust_exact:
      return Order::hessian;
    case Method::newton_cg:
      return problem.has_hessian() && !problem.has_product() ? Order::hessian : Order::gradient;
    case Method::nelder_mead:
    case Method::coordinate:
      return Order::value;
    default:
      return Order::gradient;
  }
}

std::unique_ptr<Solver> make_solver(Problem& problem, const MinimizeOptions& options) {
  using std::make_unique;
  using Update = QuasiNewton::Update;
  const Vector& metric = problem.metric();
  // Steepest descent, and a radius of the caller's, are in the caller's own coordinates.
  const auto plain = [&] { return Vector(Vector::Ones(metric.size())); };
  switch (options.method) {
    case Method::newton:
      if (!problem.has_hessian() && options.mending != Mending::none) {
        return make_unique<OnLines<DifferencedNewton>>(line_search(problem, options, 0.9), problem,
                                                       options.mending, options.lu);
      }
      return make_unique<OnLines<NewtonDirection>>(line_search(problem, options, 0.9), options.mending,
                                                   options.lu);
    case Method::marquardt:
      return make_unique<InRegions<Marquardt>>(options.acceptance, options.gamma, options.adaptive);
    case Method::trust_exact: {
      const bool scaled = std::isnan(options.radius) && options.max_radius == kInfinity;
      const double radius = std::min(std::isnan(options.radius) ? 1 : options.radius, options.max_radius);
      return make_unique<InRegions<ExactTrust>>(options.acceptance, scaled ? metric : plain(), radius,
                                                options.max_radius);
    }
    case Method::newton_cg:
      return make_unique<OnLines<NewtonCg>>(line_search(problem, options, 0.9), problem,
                                            order_of(options.method, problem), metric);
    case Method::bfgs:
      return make_unique<OnLines<QuasiNewton>>(line_search(problem, options, 0.9), Update::bfgs, metric);
    case Method::dfp:
      return make_unique<OnLines<QuasiNewton>>(line_search(problem, options, 0.1), Update::dfp, metric);
    case Method::lbfgs: {
      // Twenty steps save evaluations, and at a moderate size cost little.
      const Index memory = options.memory > 0 ? options.memory : metric.size() <= 1000 ? 20 : 10;
      auto search = line_search(problem, options, 0.9);
      // The whole matrix forgets nothing, and here is smaller than the default memory and quicker to apply.
      if (options.memory == 0 && metric.size() <= 2 * memory)
        return make_unique<OnLines<QuasiNewton>>(std::move(search), Update::bfgs, metric);
      return make_unique<OnLines<Lbfgs>>(std::move(search), memory, metric);
    }
    case Method::cg:
      return make_unique<OnLines<GradientDirection>>(line_search(problem, options, 0.4), true, metric);
    case Method::steepest:
      return make_unique<OnLines<GradientDirection>>(line_search(problem, options, 1e-6), false, plain());
    case Method::nelder_mead:
      return make_unique<ByValues<NelderMead>>(metric, options.simplex, options.adaptive);
    case Method::coordinate:
      break;
  }
  return make_unique<ByValues<CoordinateSearch>>(metric);
}

}  // namespace raphson
