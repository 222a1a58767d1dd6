// One fit over rows that lie elsewhere: the sums over some of them, and the estimator over Python's totals.
#include "bindings/regression.hpp"
#include "bindings/regression_batch.hpp"
#include "regression/estimator.hpp"
#include "regression/extremes.hpp"
#include "regression/glm/model.hpp"
#include "regression/glm/search.hpp"
#include "regression/row_scores.hpp"
#include "survival/cox/time_table.hpp"
#include "survival/parametric/diagnosis.hpp"
#include "survival/parametric/model.hpp"

namespace raphson::bindings::distributed {
namespace {

using raphson::cox::Cells;
using raphson::cox::ConstCells;
using raphson::cox::RiskRows;
using raphson::cox::Spans;
using raphson::glm::GlmModel;
using raphson::glm::Statistic;
using raphson::parametric::AftModel;

// A negative count stands for any.
ConstCells read_cells(py::handle object, Index rows = -1, Index cols = -1) {
  const auto values = view<double>(object);
  const auto array = py::reinterpret_borrow<py::array>(object);
  if (object.is_none() || array.ndim() != 2 || (rows >= 0 && array.shape(0) != rows) ||
      (cols >= 0 && array.shape(1) != cols)) {
    throw py::value_error("an array has the wrong shape");
  }
  return {values.data(), array.shape(0), array.shape(1)};
}

struct NewCells {
  NewCells(Index rows, Index cols) : array({rows, cols}), cells(array.mutable_data(), rows, cols) {}

  py::array_t<double> array;
  Cells cells;
};

// From Python's Terms.
void fill_point(py::handle terms, Point& point) {
  const Index size = point.x.size();
  point.value = terms.attr("value"_key).cast<double>();
  point.gradient = to_vector(view<double>(terms.attr("gradient"_key), size));
  point.hessian = read_cells(terms.attr("hessian"_key), size, size);
}

py::tuple to_terms(const Point& point) {
  return py::make_tuple(point.value, to_array(point.gradient), to_array(point.hessian));
}

Estimate read_estimate(py::handle found, Index size) {
  Estimate estimate = regression_batch::read_estimate(found, size);
  estimate.iterations = found.attr("n_iter"_key).cast<int>();
  estimate.cov = read_cells(found.attr("naive_cov"_key), size, size);
  estimate.loglik_start = found.attr("loglik_start"_key).cast<double>();
  estimate.score_start = found.attr("score_start"_key).cast<double>();
  for (const py::handle j : found.attr("infinite"_key)) estimate.infinite.push_back(j.cast<Index>());
  return estimate;
}

// Reads Python's Problem.
class SummedLikelihood final : public Likelihood {
 public:
  explicit SummedLikelihood(py::handle problem)
      : problem_(problem), start_(to_vector(view<double>(problem.attr("start"_key)))) {
    const py::object design = problem.attr("design"_key);
    if (!design.is_none()) design_ = read_cells(design, coefficients(), coefficients());
  }

  Index size() const { return start_.size(); }

  void evaluate(Point& point, Order /*order*/) override {
    fill_point(call_python(problem_.attr("evaluate"_key), to_array(point.x)), point);
  }
  void describe(Scale& scale) const override {
    scale.x = to_vector(view<double>(problem_.attr("units"_key), size()));
    scale.value = problem_.attr("weight"_key).cast<double>();
  }
  void start(Vector& x) override { x = start_; }
  Index coefficients() const override { return problem_.attr("coefficients"_key).cast<Index>(); }
  const Matrix* design() const override { return design_.size() > 0 ? &design_ : nullptr; }
  double reach(Index j) const override {
    return call_python(problem_.attr("reach"_key), py::int_(j)).cast<double>();
  }

 private:
  py::handle problem_;
  Vector start_;
  Matrix design_;
};

py::dict maximise(py::handle problem, py::handle settings) {
  SummedLikelihood likelihood(problem);
  Estimate estimate = Estimator().fit(likelihood, read_options(settings, likelihood.size()));
  if (failed_among_extremes(estimate, likelihood, {})) estimate.blame_extremes();
  return to_record(estimate);
}

// Those of Python's GLMSearch.
class SummedGlm final : public raphson::glm::Sums {
 public:
  SummedGlm(py::handle search, const raphson::glm::Totals& totals, Vector units)
      : search_(search), totals_(totals), units_(std::move(units)) {}

  void evaluate(Point& point, Order /*order*/) override {
    const py::tuple given = py::make_tuple(form.expected, form.shape, form.free_shape);
    fill_point(call_python(search_.attr("terms"_key), to_array(point.x), py::bool_(form.columns), given),
               point);
  }
  void describe(Scale& scale) const override {
    scale.x.setConstant(coefficients() + form.free_shape, totals_.start.unit);
    scale.x.segment(1, coefficients() - 1) = totals_.start.unit * units_.head(coefficients() - 1);
    scale.value = totals_.total_weight * totals_.start.value;
  }
  Index coefficients() const override { return 1 + (form.columns ? units_.size() : 0); }
  double reach(Index j) const override {
    return call_python(search_.attr("reach"_key), py::int_(j)).cast<double>();
  }
  double sum(const Vector& x, Statistic statistic) override {
    const py::int_ code(static_cast<int>(statistic));
    return call_python(search_.attr("sum"_key), to_array(x), py::bool_(form.columns), code).cast<double>();
  }
  Estimate guess(Estimator& /*estimator*/, const Vector& /*ridge*/) override {
    const py::object found = search_.attr("guess"_key);
    if (found.is_none()) return Estimate::none(Outcome::no_data, 0);
    Estimate estimate = read_estimate(found, py::len(found.attr("x"_key)));
    estimate.x.conservativeResize(coefficients());
    return estimate;
  }

 private:
  py::handle search_;
  const raphson::glm::Totals& totals_;
  Vector units_;
};

py::tuple glm_search(const GlmModel& model, py::handle search, py::handle sums, const py::array& units,
                     py::handle settings) {
  raphson::glm::Totals totals(model.data().family);
  totals.active = sums.attr("rows"_key).cast<Index>();
  totals.events = sums.attr("events"_key).cast<Index>();
  totals.mean = sums.attr("mean"_key).cast<double>();
  totals.variance = sums.attr("variance"_key).cast<double>();
  totals.constant = sums.attr("constant"_key).cast<double>();
  const auto weights = view<double>(sums.attr("weights"_key));
  totals.total_weight = to_vector(weights).sum();
  totals.find_start(view<double>(sums.attr("offsets"_key), std::ssize(weights)), weights);

  SummedGlm likelihood(search, totals, to_vector(view<double>(units)));
  raphson::glm::Search own(totals, likelihood);
  const Estimate& estimate = own.fit(read_options(settings, model.traits.parameters(units.size(), 1)));
  if (!estimate.x.allFinite()) return py::make_tuple(to_record(estimate), kNaN);
  if (totals.starts_at_null) return py::make_tuple(to_record(estimate), totals.start.eta);
  if (totals.family.traits.dispersion != raphson::glm::Dispersion::shape)
    return py::make_tuple(to_record(estimate), own.null().x[0]);
  likelihood.form = {.columns = false, .shape = estimate.x.tail<1>()[0]};
  likelihood.origin = own.null().x;
  return py::make_tuple(to_record(estimate), Estimator().fit(likelihood, {}).x[0]);
}

// The work of Python's Search.
class SummedFitter final : public Model::Fitter {
 public:
  SummedFitter(py::handle search, Index size) : search_(search), size_(size) {}

  const Estimate& fit(const EstimationOptions& options) override {
    const WithGil gil;
    const py::object init = options.init.size() > 0 ? py::object(to_array(options.init)) : py::none();
    return estimate_ = read_estimate(call_python(search_.attr("estimate"_key), init), size_);
  }

  void evaluate(Point& point, Order /*order*/) override {
    const WithGil gil;
    fill_point(call_python(search_.attr("information"_key), to_array(point.x)), point);
  }

  Scores scores(const Vector& x) override {
    const WithGil gil;
    const py::object found = call_python(search_.attr("score_root"_key), to_array(x));
    root_.reset(size_ * size_);
    Cells(root_.data(), size_, size_) = read_cells(found, size_, size_);
    return {.rows = size_, .cols = size_, .emit = [this](Team& /*team*/, const ScoreSink& sink) {
              sink(0, {root_.data(), size_, size_, size_}, nullptr);
            }};
  }

 private:
  py::handle search_;
  Index size_;
  Estimate estimate_;
  Buffer<double> root_;
};

// Its sample is the central row alone.
class SummedModel final : public Model {
 public:
  SummedModel(py::handle search, Index intercepts, Index others, double response_centre)
      : Model({.intercepts = intercepts, .shared = others}), search_(search), centre_(response_centre) {}

  std::unique_ptr<Model> blank() const override {
    return std::make_unique<SummedModel>(search_, traits.intercepts, traits.shared, centre_);
  }
  std::unique_ptr<Fitter> fitter(Team& /*team*/) const override {
    return std::make_unique<SummedFitter>(search_, size());
  }
  Sorted sorted() const override { return {x_, kOrder, 1, 1}; }
  double response_centre() const override { return centre_; }

 private:
  static constexpr std::int32_t kOrder[]{0};

  void sort(const Sample& sample, Team& team) override { x_.assign(sample.x, kOrder, 1, team); }

  py::handle search_;
  double centre_;
  Covariates x_;
};

// Sums over the rows that a model has taken, in its own centred parameters.

py::array_t<double> own_scores(const Model& model, const py::array& parameters) {
  const Vector x = to_vector(view<double>(parameters, model.size()));
  NewCells scores(model.rows(), model.size());
  run_released(1, [&](Team& team) {
    scores.cells.setZero();
    write_scores(model.fitter(team)->scores(x), {}, scores.cells.data(), team);
  });
  return scores.array;
}

py::tuple glm_totals(const GlmModel& model) {
  const raphson::glm::Data& data = model.data();
  return py::make_tuple(data.total_weight, data.centre, data.mean, data.variance, data.constant,
                        data.typical_offset);
}

py::tuple glm_terms(bool expected, double shape, bool free_shape, const GlmModel& model, const py::array& x) {
  Point point;
  point.x = to_vector(view<double>(x, model.coefficients() + free_shape));
  run_released(1, [&](Team& team) {
    raphson::glm::GlmLikelihood likelihood(model.data(), team);
    likelihood.form = {.expected = expected, .shape = shape, .free_shape = free_shape};
    likelihood.evaluate(point, Order::hessian);
  });
  return to_terms(point);
}

double glm_sum(int statistic, const GlmModel& model, const py::array& parameters) {
  const Vector x = to_vector(view<double>(parameters, model.coefficients()));
  return run_released(1, [&](Team& team) {
    return raphson::glm::GlmLikelihood(model.data(), team).sum(x, static_cast<Statistic>(statistic));
  });
}

Point own_point(const Model& model, const py::array& x) {
  Point point;
  point.x = to_vector(view<double>(x, model.size()));
  run_released(1, [&](Team& team) { model.fitter(team)->evaluate(point, Order::hessian); });
  return point;
}

py::tuple aft_terms(const AftModel& model, const py::array& x) {
  Point point = own_point(model, x);
  point.value -= model.responses().log_jacobian();
  return to_terms(point);
}

py::dict aft_diagnose(const std::string& family, py::handle found, py::handle sizes, double spread,
                      bool penalised) {
  using namespace raphson::parametric;
  const auto count = [&](py::handle key) { return sizes.attr(key).cast<Index>(); };
  const Census census{.family = &family_named(family),
                      .cols = count("columns"_key),
                      .strata = count("strata"_key),
                      .rows = count("rows"_key),
                      .events = count("events"_key),
                      .exact = count("exact"_key),
                      .weight = sizes.attr("weight"_key).cast<double>(),
                      .centre = sizes.attr("centre"_key).cast<double>()};
  Estimate estimate = read_estimate(found, census.size());
  diagnose(census, spread, penalised, estimate);
  return to_record(estimate);
}

// Cox's tables.

Spans read_spans(py::handle object) {
  const auto first = view<std::int32_t>(object.attr("first"_key));
  const Index rows = std::ssize(first);
  const Spans spans{first, view<std::int32_t>(object.attr("stop"_key), rows),
                    view<bool>(object.attr("event"_key), rows),
                    view<std::int32_t>(object.attr("bounds"_key))};
  if (spans.bounds.empty() || spans.bounds[0] != 0 || !std::ranges::is_sorted(spans.bounds))
    throw py::value_error("malformed bounds");
  const std::int32_t times = spans.bounds.back();
  int wrong = 0;
  for (Index i = 0; i < rows; ++i)
    wrong |= int{first[i] < 0} | int{first[i] > spans.stop[i]} | int{spans.stop[i] > times - spans.event[i]};
  if (wrong != 0) throw py::value_error("a span is out of range");
  return spans;
}

// A negative count stands for any.
RiskRows read_rows(py::handle object, Index count = -1) {
  const ConstCells z = read_cells(object.attr("z"_key), count);
  if (z.cols() == 0) throw py::value_error("an array has the wrong shape");
  return {z, view<double>(object.attr("weights"_key), z.rows()),
          view<double>(object.attr("offsets"_key), z.rows()),
          view<double>(object.attr("coef"_key), z.cols() - 1)};
}

py::array_t<double> find_risks(py::handle object) {
  const RiskRows rows = read_rows(object);
  py::array_t<double> risks(rows.z.rows());
  double* out = risks.mutable_data();
  run_released(1, [&](Team& /*team*/) { write_risks(rows, out); });
  return risks;
}

py::tuple sum_by_time(py::handle object, py::handle given) {
  const Spans spans = read_spans(object);
  const RiskRows rows = read_rows(given, std::ssize(spans.first));
  NewCells survivors(spans.times(), rows.z.cols()), events(spans.times(), rows.z.cols());
  run_released(
      1, [&](Team& /*team*/) { raphson::cox::sum_by_time(spans, rows, survivors.cells, events.cells); });
  return py::make_tuple(survivors.array, events.array);
}

py::array_t<double> sum_exposed(py::handle object, py::handle given, const py::array& hazards,
                                const py::array& own) {
  const Spans spans = read_spans(object);
  const RiskRows rows = read_rows(given, std::ssize(spans.first));
  const auto usual = view<double>(hazards, spans.times()), at_events = view<double>(own, spans.times());
  return to_array(run_released(1, [&](Team& /*team*/) {
    return raphson::cox::sum_exposed(spans, rows, usual.data(), at_events.data());
  }));
}

// It keeps the arrays that it reads alive.
class CellSweep {
 public:
  void take(py::handle object, py::handle given, const py::array& carry, bool efron) {
    const Spans spans = read_spans(object);
    const RiskRows rows = read_rows(given, std::ssize(spans.first));
    const double* sums = view<double>(carry, rows.z.cols()).data();
    arrays_ = py::make_tuple(object, given, carry);
    cols_ = rows.z.cols();
    run_released(1, [&](Team& /*team*/) { sweep_.take(spans, rows, sums, efron); });
  }

  py::tuple jumps() const {
    const auto copy = [&](std::span<const double> terms) {
      return py::array_t<double>(times(), terms.data());
    };
    return py::make_tuple(copy(sweep_.hazards()), copy(sweep_.rates()));
  }

  py::tuple totals() {
    const auto [terms, gross] =
        run_released(1, [&](Team& /*team*/) { return std::pair(sweep_.totals(), sweep_.exposed()); });
    const double hazard = Vector::Map(sweep_.hazards().data(), times()).sum();
    return py::make_tuple(terms.logs, to_array(terms.products), to_array(gross), hazard);
  }

  py::array_t<double> steps(const py::array& groups) {
    const auto codes = view<std::int64_t>(groups, times());
    if (!codes.empty() && std::ranges::min(codes) < 0)
      throw py::value_error("a group's code is out of range");
    NewCells sums(codes.empty() ? 0 : std::ranges::max(codes) + 1, cols_);
    sums.cells.setZero();
    run_released(1, [&](Team& /*team*/) { sweep_.add_steps(codes.data(), sums.cells); });
    return sums.array;
  }

 private:
  Index times() const { return std::ssize(sweep_.hazards()); }

  raphson::cox::OrderedSweep sweep_;
  py::object arrays_;
  Index cols_ = 0;
};

void place_rows(const py::array& from, const py::array& centres, const py::array& strata,
                const py::array& places, const py::array& to) {
  const Table x = table(from);
  const ConstCells middles = read_cells(centres, -1, x.cols);
  const Index count = read_cells(to, -1, x.cols + 1).rows();
  const auto codes = view_codes(strata, x.rows, middles.rows()), rows = view_codes(places, x.rows, count);
  const Cells z(cells(to, count * (x.cols + 1)), count, x.cols + 1);
  run_released(1, [&](Team& /*team*/) { raphson::cox::place_rows(x, middles, codes, rows, z); });
}

py::array_t<double> sum_over_spans(py::handle object, const py::array& values, const py::array& own) {
  const Spans spans = read_spans(object);
  const ConstCells usual = read_cells(values, spans.times());
  const ConstCells at_events = read_cells(own, spans.times(), usual.cols());
  NewCells sums(std::ssize(spans.first), usual.cols());
  run_released(1, [&](Team& /*team*/) { raphson::cox::sum_over_spans(spans, usual, at_events, sums.cells); });
  return sums.array;
}

py::tuple sum_terms(const py::array& survivors, const py::array& events, const py::array& counts,
                    const py::array& weights, bool efron) {
  const ConstCells others = read_cells(survivors), own = read_cells(events, others.rows(), others.cols());
  const auto sizes = view<double>(counts, own.rows()), totals = view<double>(weights, own.rows());
  NewCells terms(raphson::cox::kTerms, own.rows());
  const auto found = run_released(1, [&](Team& /*team*/) {
    return raphson::cox::sum_terms(others, own, sizes.data(), totals.data(), efron, terms.cells);
  });
  return py::make_tuple(found.logs, to_array(found.products), terms.array);
}

py::array_t<double> weighted_products(const py::array& rows, const py::array& weights) {
  const ConstCells z = read_cells(rows);
  const double* factors = view<double>(weights, z.rows()).data();
  return to_array(
      run_released(1, [&](Team& /*team*/) { return raphson::cox::weighted_products(z, factors); }));
}

const Area area("distributed", [](py::module_& module) {
  py::class_<SummedModel, Model>(module, "Summed", py::module_local())
      .def(py::init<py::handle, Index, Index, double>(), py::keep_alive<1, 2>());
  py::class_<CellSweep>(module, "Sweep", py::module_local())
      .def(py::init<>())
      .def("take", &CellSweep::take)
      .def("jumps", &CellSweep::jumps)
      .def("totals", &CellSweep::totals)
      .def("steps", &CellSweep::steps);
  module.def("maximise", &maximise);
  module.def("response_centre", [](const Model& model) { return model.response_centre(); });
  module.def("own_scores", &own_scores);
  module.def("own_terms",
             [](const Model& model, const py::array& x) { return to_terms(own_point(model, x)); });
  module.def("glm_search", &glm_search);
  module.def("glm_totals", &glm_totals);
  module.def("glm_sum", &glm_sum);
  module.def("glm_terms", &glm_terms);
  module.def("aft_terms", &aft_terms);
  module.def("aft_diagnose", &aft_diagnose);
  module.def("find_risks", &find_risks);
  module.def("sum_exposed", &sum_exposed);
  module.def("place_rows", &place_rows);
  module.def("sum_by_time", &sum_by_time);
  module.def("sum_over_spans", &sum_over_spans);
  module.def("sum_terms", &sum_terms);
  module.def("weighted_products", &weighted_products);
});

}  // namespace
}  // namespace raphson::bindings::distributed
