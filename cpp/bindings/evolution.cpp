#include "optimize/evolution.hpp"

#include "bindings/fitting.hpp"
#include "bindings/model.hpp"

namespace raphson::bindings::evolution {
namespace {

// Twice the cost of a curve; or, with no observations, minus the weighted sum of its values.
class CurveCost final : public Function {
 public:
  CurveCost(py::handle goal, py::handle model, const Box& box) : point_(box.lower.size()) {
    const auto rows = goal.attr("rows"_key).cast<Index>();
    const FitSettings settings(goal.attr("settings"_key));
    data_ = {.observed = view<double>(goal.attr("y"_key), rows).data(),
             .weights = view<double>(goal.attr("weights"_key), rows).data(),
             .loss = settings.loss == Loss::custom ? Loss::soft_l1 : settings.loss,
             .scale = settings.f_scale};
    block_.reset(2);
    if (PyCapsule_CheckExact(model.ptr())) {
      model_ = model.cast<py::capsule>().get_pointer<Residuals>();
      return;
    }
    functions_.emplace(model, py::none(), true, rows, point_.size());
    model_ = &residuals_.emplace(functions_->values(), nullptr, box, rows,
                                 view<double>(goal.attr("root"_key), rows * rows).data());
  }

  void call(const double* x, const double* /*direction*/, double* out) override {
    std::copy_n(x, point_.size(), point_.data());
    model_->move_to(point_);
    *out = 0;
    for (Index first = 0; first < model_->rows(); first += ColumnBlock::kRows) {
      const Range rows{first, std::min(first + ColumnBlock::kRows, model_->rows())};
      model_->values(rows, block_.column(0));
      const Eigen::Map<const Vector> values(block_.column(0), rows.size());
      if (data_.observed != nullptr) {
        *out += 2 * weigh(data_, rows, kNaN, block_.column(0), block_.column(1)).cost;
      } else if (data_.weights != nullptr) {
        *out -= values.dot(Eigen::Map<const Vector>(data_.weights + first, rows.size()));
      } else {
        *out -= values.sum();
      }
    }
  }

 private:
  Vector point_;
  Observations data_;
  ColumnBlock block_;
  std::optional<ModelFunctions> functions_;
  std::optional<FunctionResiduals> residuals_;
  Residuals* model_ = nullptr;
};

// The Goal of raphson/optimize/evolution.py, with a function for each thread.
class Goal {
 public:
  Goal(py::handle goal, const Box& box)
      : size_(box.lower.size()),
        batch_(goal.attr("batch"_key)),
        native_(goal.attr("native"_key).cast<bool>()) {
    for (const py::handle function : goal.attr("functions"_key)) {
      functions_.push_back(goal.attr("rows"_key).cast<Index>() > 0
                               ? std::make_unique<CurveCost>(goal, function, box)
                               : make_function(function, Shape::vector(size_), Shape::scalar()));
    }
  }

  // Runs work(scorer, team), without the GIL if the functions need none.
  template <class Work>
  void run(const Work& work) {
    std::optional<WithoutGil> released;
    if (native_) released.emplace();
    Team team(std::max(1, static_cast<int>(functions_.size())), check_signals);
    work([&](const double* points, Index count, Score* scores) { score(points, count, scores, team); }, team);
  }

 private:
  void score(const double* points, Index count, Score* scores, Team& team) {
    if (functions_.empty()) {
      const py::object found = call_python(batch_, to_python(points, Shape::matrix(count, size_)));
      std::memcpy(scores, view<double>(found, 2 * count).data(), count * sizeof(Score));
    } else {
      team.for_each(count, [&](Index k, int worker) {
        scores[k].violation = 0;
        functions_[worker]->call(points + k * size_, nullptr, &scores[k].value);
      });
    }
    for (Score& each : std::span(scores, count)) {
      if (std::isnan(each.violation)) each.violation = kInfinity;
      if (std::isnan(each.value)) each.value = kInfinity;
    }
  }

  Index size_;
  py::object batch_;
  bool native_;
  std::vector<std::unique_ptr<Function>> functions_;
};

EvolutionOptions read_options(const py::dict& settings) {
  EvolutionOptions options;
  for (const auto& [key, value] : settings) {
    const Setting read(key, value);
    read("base", options.base);
    read("differences", options.differences);
    read("exponential", options.exponential);
    read("deferred", options.deferred);
    read("least_mutation", options.least_mutation);
    read("most_mutation", options.most_mutation);
    read("recombination", options.recombination);
    read("tol", options.relative_tolerance);
    read("atol", options.absolute_tolerance);
    read("lower", options.box.lower);
    read("upper", options.box.upper);
    read("integral", options.integral);
    read("seed", options.seed);
  }
  return options;
}

Score* scores_in(py::array_t<double>& scores) { return reinterpret_cast<Score*>(scores.mutable_data()); }

py::array_t<double> score(py::handle goal, const py::array& points) {
  const Index count = points.shape(0), size = points.shape(1);
  const double* given = view<double>(points, count * size).data();
  py::array_t<double> scores({count, Index{2}});
  Score* out = scores_in(scores);
  const Box box{Vector::Constant(size, -kInfinity), Vector::Constant(size, kInfinity)};
  Goal(goal, box).run([&](const Scorer& scorer, Team& /*team*/) { scorer(given, count, out); });
  return scores;
}

py::dict evolve(py::handle goal, const py::dict& settings, py::array_t<double> members,
                py::array_t<double> scores, Index generations, py::handle strategy, py::handle observe) {
  const EvolutionOptions options = read_options(settings);
  const Index count = members.shape(0), size = options.box.lower.size();
  view<double>(members, count * size), view<double>(scores, 2 * count);
  const auto trials = make_function(strategy, Shape::scalar(), Shape::vector(size));
  double* population = members.mutable_data();
  Score* their_scores = scores_in(scores);
  Index done = 0;
  bool converged = false, stopped = false;
  Goal(goal, options.box).run([&](const Scorer& scorer, Team& team) {
    Evolution evolution(options, scorer, trials.get(), population, their_scores, count);
    evolution.start();
    while (done < generations && !converged && !stopped) {
      team.poll();
      evolution.breed();
      ++done;
      converged = evolution.converged();
      if (observe.is_none()) continue;
      const WithGil gil;
      stopped = call_python(observe, py::int_(done)).ptr() == Py_True;
    }
  });
  return record({{"generations"_key, done}, {"converged"_key, converged}, {"stopped"_key, stopped}});
}

const Area area("evolution", [](py::module_& module) {
  module.def("score", &score);
  module.def("evolve", &evolve);
});

}  // namespace
}  // namespace raphson::bindings::evolution
