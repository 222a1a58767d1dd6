#include "survival/parametric/flexible/starts.hpp"

#include <cmath>

namespace raphson::flexible {
namespace {

constexpr double kFewCured = 0.03;

// y = location + sigma W. For a law without a parent, the location is the log of a mean time.
struct Plain {
  double location, log_scale = 0, shape = 0, cured = kFewCured;
};

double log_mean_exp(const Buffer<double>& values) {
  if (values.empty()) return 0;
  const auto all = Vector::Map(values.data(), values.size()).array();
  return all.maxCoeff() + std::log((all - all.maxCoeff()).exp().mean());
}

// `slopes` are those of the location, or empty.
Vector to_parameters(const View& model, const Plain& plain, const Vector& slopes = {}) {
  const Structure& structure = *model.structure;
  const bool is_location = structure.traits().form == Law::Form::location;
  const double rate = std::exp(-plain.log_scale), factor = is_location ? 1 : -rate;
  Vector x = Vector::Zero(model.size());
  x[0] = factor * plain.location - log_mean_exp(model.data->offset);
  x.segment(1, slopes.size()) = factor * slopes;
  for (Index j = 1; j < structure.own(); ++j) {
    const Column& column = structure.columns[j];
    double& value = x[model.position(j)];
    if (column.covariate != kNone) continue;
    if (column.predictor == kCure) {
      value = std::log(plain.cured / (1 - plain.cured));
    } else if (is_location) {
      value = column.predictor == kFirst ? plain.log_scale : plain.shape;
    } else if (column.basis == 0 && structure.traits().form == Law::Form::spline) {
      value = column.logarithmic ? -plain.log_scale : rate;
    }
  }
  return x;
}

Plain with_moments(const View& model, double mean, double deviation) {
  const Structure& structure = *model.structure;
  if (structure.traits().parent.empty()) return {std::log(mean > 0 ? mean : model.data->events.deviation)};
  const auto& w = parametric::family_named(structure.traits().parent).traits;
  double sigma = w.has_scale ? deviation / w.deviation : 1;
  if (structure.traits().form == Law::Form::location && structure.known > 0)
    sigma = std::exp(structure.columns.back().known);
  return {mean - sigma * w.mean, std::log(sigma)};
}

// The constant hazard that fits best, as a mean time.
double exposure_per_event(const Data& data) {
  const parametric::Responses& y = data.responses;
  const auto total = [&](const Buffer<double>& times) {
    const auto values = Vector::Map(times.data(), times.size());
    return y.weights().empty() ? values.sum() : values.dot(Vector::Map(y.weights().data(), times.size()));
  };
  return (total(y.log_time()) - total(y.log_entry())) / (data.event_share * y.total_weight());
}

}  // namespace

std::optional<Vector> Starts::from_parent(const View& model, const Vector& ridge, Team& team) {
  const Law::Traits& law = model.structure->traits();
  if (law.parent.empty()) return from_all_rows(model);
  const parametric::View parent{.family = &parametric::family_named(law.parent),
                                .responses = &model.data->responses,
                                .covariates = model.with_x ? &model.data->x : nullptr,
                                .stride = model.stride};
  EstimationOptions options = parametric::pilot_options({}, 1);
  options.limits.step_tolerance = 1e-3;
  if (ridge.size() > 0) {
    options.ridge.setZero(parent.size());
    options.ridge.head(parent.coefficients()) = ridge.head(parent.coefficients());
  }
  const Estimate& fit = search_.pilot(parent, options, team);
  if (fit.outcome != Outcome::converged) return std::nullopt;
  Plain plain{fit.x[0] + model.data->shift()};
  if (parent.scales() > 0) plain.log_scale = fit.x.segment(parent.coefficients(), parent.scales()).mean();
  if (parent.family->traits.has_shape) plain.shape = fit.x[parent.size() - 1];
  return to_parameters(model, plain, fit.x.segment(1, model.cols()));
}

Vector Starts::from_events(const View& model) {
  Plain plain = with_moments(model, model.data->events.mean, model.data->events.deviation);
  plain.cured = std::clamp(0.8 * (1 - model.data->event_share), kFewCured, 0.95);
  return to_parameters(model, plain);
}

Vector Starts::from_all_rows(const View& model) {
  const Data& data = *model.data;
  if (model.structure->traits().parent.empty())
    return to_parameters(model, with_moments(model, exposure_per_event(data), 1));
  const double deviation = std::max(data.events.deviation, (data.latest - data.events.mean) / 3);
  return to_parameters(model,
                       with_moments(model, data.events.mean + (1 - data.event_share) * deviation, deviation));
}

}  // namespace raphson::flexible
