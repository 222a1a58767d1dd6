#include "survival/frailty/semiparametric.hpp"

#include "survival/event_times.hpp"

namespace raphson::frailty {
namespace {

// The errors of the quadratic forms in K^-1 are about the square of this.
constexpr double kResidual = 3e-7;

cox::Data sorted(const Design& x, const SurvivalRows& rows, Team& team) {
  cox::Data data;
  data.assign(x, rows, cox::Ties::breslow, team, Storage::compact);
  return data;
}

}  // namespace

Semiparametric::Semiparametric(const Design& x, const SurvivalRows& rows, const Clusters& clusters,
                               Team& team)
    : MarginalLikelihood(rows, clusters),
      team_(team),
      data_(sorted(x, rows, team)),
      partial_(data_, team),
      eta_(data_.sets.steps + Pack::kSize),
      sums_(data_, clusters.codes, clusters.count),
      posterior_(sums_, events_, team),
      deviations_(clusters.count),
      mean_slopes_(clusters.count),
      couplings_(team.size()) {
  Buffer<double>& offsets = data_.sets.offsets;
  if (offsets.empty()) offsets.assign(data_.sets.steps, 0.0);
  offsets_ = Eigen::Map<const Vector>(offsets.data(), offsets.size());
  start_.setZero(x.cols + 1);
}

void Semiparametric::describe(Scale& scale) const {
  scale.x.setOnes(start_.size());
  scale.x.head(data_.x.cols()) = data_.x.coefficient_scale();
  scale.value = data_.sets.event_weight;
  scale.precision = 1e-12;
}

Estimate Semiparametric::fit_independent(const EstimationOptions& options) {
  const Index cols = data_.x.cols();
  EstimationOptions plain = options;
  plain.held.values = plain.init = options.init.head(cols);
  if (options.ridge.size() > 0) plain.ridge = options.ridge.head(cols);
  const Estimate& cox = partial_.fit(plain);
  if (!std::isfinite(cox.loglik)) return Estimate::none(cox.outcome, cols + 1);
  Estimate estimate = cox;
  estimate.x.setZero(cols + 1);
  estimate.x.head(cols) = cox.x;
  estimate.cov.setZero(cols + 1, cols + 1);
  estimate.cov.topLeftCorner(cols, cols) = cox.cov;
  design_.setIdentity(cols, cols);
  for (const Index j : cox.aliased) design_(j, j) = 0;
  return estimate;
}

bool Semiparametric::set_predictors(const Vector& beta) {
  Vector factors;
  pad(beta, factors);
  multiply(data_.x.block({0, offsets_.size()}), factors.data(), eta_.data());
  Eigen::Map<Vector> eta(eta_.data(), offsets_.size());
  eta += offsets_;
  if (!std::isfinite(eta.sum())) return false;
  sums_.set_predictors(eta.data());
  return true;
}

void Semiparametric::evaluate(Point& point, Order order) {
  const Index cols = data_.x.cols();
  const double phi = point.x[cols];
  Point cox;
  cox.x = point.x.head(cols);
  point.value = kNaN;
  if (!set_predictors(cox.x) || !posterior_.find(phi * phi)) return;
  frailties_ = posterior_.means();
  for (Index step = 0; step < offsets_.size(); ++step) {
    data_.sets.offsets[step] = offsets_[step] + posterior_.logs()[sums_.cluster(step)];
  }
  partial_.evaluate(cox, order);

  Term sum;
  for (Index g = 0; g < events_.size(); ++g) {
    const ExposureTerm term(phi, events_[g], posterior_.exposures()[g]);
    sum.value += term.value + events_[g] * (posterior_.logs()[g] - 1);
    sum.slope += term.slope;
    sum.curvature += term.curvature;
    deviations_[g] = std::sqrt(term.variance);
    mean_slopes_[g] = term.mean_slope;
  }
  const Term events = event_terms_.at(phi);
  point.value = cox.value + sum.value - events.value;
  if (order == Order::value || !std::isfinite(point.value)) return;
  point.gradient.resize(cols + 1);
  point.gradient.head(cols) = cox.gradient;
  point.gradient[cols] = sum.slope - events.slope;
  if (order == Order::gradient) return;
  point.hessian.setZero(cols + 1, cols + 1);
  point.hessian.topLeftCorner(cols, cols) = cox.hessian;
  point.hessian(cols, cols) = sum.curvature - events.curvature;
  if (phi != 0 && !subtract_coupling(point.hessian)) point.value = kNaN;
}

bool Semiparametric::subtract_coupling(Matrix& information) {
  const Index cols = data_.x.cols(), clusters = events_.size(), width = padded(cols + 1);
  Vector pulls(clusters), last_row(width);  // P c, and c' [C, -P c]
  sums_.multiply(mean_slopes_.data(), pulls.data(), work_);
  above_.resize(clusters, width);
  below_.resize(clusters, width);
  team_.for_each(width / Pack::kSize, [&](Index pack, int worker) {
    const Index first = pack * Pack::kSize;
    Coupling<Pack>& coupling = couplings_[worker];
    Buffer<Pack>& b = coupling.residual;
    b.reset(clusters);
    sums_.exposure_slopes(frailties_, first, b.data(), coupling.work);
    const Mask is_phi = Pack::ramp(static_cast<double>(first)) == static_cast<double>(cols);
    Pack products = 0.0;
    for (Index g = 0; g < clusters; ++g) {
      const Pack slopes = select(is_phi, -pulls[g], b[g]);
      products += mean_slopes_[g] * slopes;
      b[g] = deviations_[g] * slopes;
      b[g].store(&above_(g, first));
    }
    const bool solved = coupling.solve(sums_, deviations_, kResidual, team_, worker);
    (solved ? products : kNaN).store(&last_row[first]);
    for (Index g = 0; g < clusters; ++g) {
      // Adding the residual cancels the error of the solution, to first order.
      const Pack right = Pack::load(&above_(g, first)) + coupling.residual[g];
      (coupling.solution[g] + right).store(&above_(g, first));
      (coupling.solution[g] - right).store(&below_(g, first));
    }
  });
  information.col(cols) += last_row.head(cols + 1);
  information.row(cols).head(cols) = last_row.head(cols);
  const auto squares = [&](const RowMatrix& rows) {
    return gram({rows.data(), clusters, cols + 1, width}, nullptr, team_);
  };
  information -= (squares(above_) - squares(below_)) / 4;
  return std::isfinite(information.sum());
}

Matrix Semiparametric::frailty_slopes() const {
  const Index cols = data_.x.cols();
  Matrix slopes(events_.size(), cols + 1);
  for (Index g = 0; g < slopes.rows(); ++g) {
    for (Index j = 0; j <= cols; ++j) {
      const double direct = j == cols ? mean_slopes_[g] : 0;
      slopes(g, j) = (direct - deviations_[g] * (above_(g, j) + below_(g, j)) / 2) / frailties_[g];
    }
  }
  return slopes;
}

Vector Semiparametric::hazard_variances(const SurvivalRows& rows, std::span<const double> first,
                                        std::span<const double> last) {
  const EventTimes times(data_.sets, rows);
  const Index count = std::ssize(first), clusters = events_.size();
  Vector from, to, variances(padded(count));
  pad(Eigen::Map<const Vector>(first.data(), count), from);
  pad(Eigen::Map<const Vector>(last.data(), count), to);
  team_.for_each(variances.size() / Pack::kSize, [&](Index pack, int worker) {
    const Index at = pack * Pack::kSize;
    Coupling<Pack>& coupling = couplings_[worker];
    Buffer<Pack> slopes(clusters);
    sums_.hazard_slopes(times.indices.data(), Pack::load(&from[at]), Pack::load(&to[at]), slopes.data());
    coupling.residual.reset(clusters);
    for (Index g = 0; g < clusters; ++g) coupling.residual[g] = slopes[g] *= deviations_[g];
    Pack variance = coupling.solve(sums_, deviations_, 1e-5, team_, worker) ? 0 : kNaN;
    for (Index g = 0; g < clusters; ++g) variance += slopes[g] * coupling.solution[g];
    variance.store(&variances[at]);
  });
  return variances.head(count);
}

}  // namespace raphson::frailty
