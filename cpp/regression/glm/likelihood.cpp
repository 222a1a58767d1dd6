#include "regression/glm/likelihood.hpp"

#include <utility>

#include "linalg/collinear.hpp"
#include "regression/glm/families/negative_binomial.hpp"

namespace raphson::glm {
namespace {

// A chunk's sums are a Pack for each part of the terms, and then X'v for each part v.
constexpr Index kTotals = Index{Terms::kParts} * Pack::kSize;
constexpr Index kGap = 16;  // keeps the sums of two threads off each other's cache lines

Index product_row(Index part, Index cols) { return kTotals + part * padded(cols); }

// From y, mu' (y - mu) / V and mu'^2 / V. With counts the last two are y - mu and mu.
double term_of(Statistic statistic, double y, double slope, double information) {
  switch (statistic) {
    case Statistic::excess:
      return slope * slope - y;
    case Statistic::relative_excess:
      return (slope * slope - y) / ((1 + information) * (1 + information));
    case Statistic::squared_means:
      return information * information;
    case Statistic::pearson:
      break;
  }
  return slope * slope / information;
}

}  // namespace

void GlmLikelihood::for_each(const Vector& x, const Work& work) {
  pad(x.segment(1, cols()), slopes_);
  const Chunks parts = chunks();
  team_.for_each(parts.count(), [&](Index chunk, int worker) {
    alignas(64) double eta[kBlockRows]{};
    for_each_block(parts[chunk], [&](Range block) {
      if (form.stride > 1 && block.begin / kBlockRows % form.stride != 0) return;
      if (cols() > 0) multiply(data_.x.block(block), slopes_.data(), eta);
      for (Index i = 0; i < block.size(); i += Pack::kSize) {
        const Pack offset = data_.offset.empty() ? 0 : Pack::load(&data_.offset[block.begin + i]);
        ((cols() > 0 ? Pack::load(eta + i) : 0) + (x[0] + offset)).store(eta + i);
      }
      const double* weights = data_.weights.empty() ? nullptr : &data_.weights[block.begin];
      work(chunk, block, {block.size(), &data_.y[block.begin], eta, weights, form.shape});
      poll_if_wide(team_, worker, cols());
    });
  });
}

void GlmLikelihood::evaluate(Point& point, Order order) {
  team_.poll();
  if (form.free_shape) form.shape = std::exp(point.x[coefficients()]);
  const Index count = chunks().count();
  if (std::ssize(grams_) < count) grams_.resize(count);
  for (Index chunk = 0; chunk < count && order == Order::hessian; ++chunk) grams_[chunk].reset(cols());
  sums_.setZero(product_row(Terms::kCross + 1, cols()) + kGap, count);
  for_each(point.x, [this, order](Index chunk, Range block, const Observations& rows) {
    add_block(chunk, block, rows, order);
  });
  for (Index chunk = 1; chunk < count; ++chunk) {
    sums_.col(0) += sums_.col(chunk);
    if (order == Order::hessian) grams_[0] += grams_[chunk];
  }
  collect(point, order);
  if (form.free_shape) add_shape(point, order);
  // A derivative can overflow before the value does.
  if (std::isnan(point.value) || (order == Order::hessian && !std::isfinite(point.hessian.sum())))
    point.value = kInfinity;
}

void GlmLikelihood::add_block(Index chunk, Range block, const Observations& rows, Order order) {
  Terms terms;
  data_.family.log_likelihood(rows, terms);
  if (form.expected && !data_.family.traits.canonical && order == Order::hessian) {
    Terms information;
    data_.family.information(rows, information);
    for (Index i = 0; i < rows.count; ++i)
      terms.parts[Terms::kCurvature][i] = -information.parts[Terms::kValue][i];
  }
  double* sums = sums_.col(chunk).data();
  for (Index k = 0; k <= (form.free_shape ? Terms::kShapeCurvature : Terms::kCurvature); ++k) {
    Pack total = 0;
    for (Index i = 0; i < rows.count; i += Pack::kSize) total += Pack::load(terms.parts[k] + i);
    (total + Pack::load(sums + k * Pack::kSize)).store(sums + k * Pack::kSize);
  }
  if (cols() == 0 || order == Order::value) return;
  const RowBlock x = data_.x.block(block);
  const auto add_product = [&](Terms::Part part) {
    add_weighted_rows(x, terms.parts[part], sums + product_row(part, x.cols));
  };
  add_product(Terms::kSlope);
  if (order < Order::hessian) return;
  add_product(Terms::kCurvature);
  if (form.free_shape) add_product(Terms::kCross);
  grams_[chunk].add(x, terms.parts[Terms::kCurvature], block_ahead(data_.x.all(), block, form.stride));
}

void GlmLikelihood::collect(Point& point, Order order) {
  const Index p = cols(), size = point.x.size(), last = size - 1;
  const auto total = [&](Index part) { return -Pack::load(&sums_(part * Pack::kSize, 0)).sum(); };
  const auto product = [&](Index part) { return -sums_.col(0).segment(product_row(part, p), p); };
  point.value = total(Terms::kValue);
  point.gradient.setZero(size);
  point.gradient[0] = total(Terms::kSlope);
  point.gradient.segment(1, p) = product(Terms::kSlope);
  if (form.free_shape) point.gradient[last] = total(Terms::kShapeSlope);
  if (order < Order::hessian) return;

  Matrix& hessian = point.hessian;
  hessian.setZero(size, size);
  grams_[0].write(hessian.block(1, 1, p, p));
  hessian *= -1;
  const auto border = [&](Index j, Terms::Part part) {
    hessian(0, j) = hessian(j, 0) = total(part);
    hessian.col(j).segment(1, p) = product(part);
    hessian.row(j).segment(1, p) = product(part).transpose();
  };
  border(0, Terms::kCurvature);
  if (!form.free_shape) return;
  border(last, Terms::kCross);
  hessian(last, last) = total(Terms::kShapeCurvature);
}

void GlmLikelihood::add_shape(Point& point, Order order) {
  const Index last = coefficients();
  for (const auto& [count, weight] : data_.tallies) {
    const auto [value, slope, curvature] = NegativeBinomial::log_gamma_ratio(count, form.shape);
    point.value -= weight * value;
    point.gradient[last] -= weight * slope;
    if (order == Order::hessian) point.hessian(last, last) -= weight * curvature;
  }
}

void GlmLikelihood::describe(Scale& scale) const {
  scale.x.setConstant(coefficients() + form.free_shape, data_.start.unit);
  scale.x.segment(1, cols()) = data_.start.unit * data_.x.coefficient_scale().head(cols());
  scale.value = data_.total_weight * data_.start.value / static_cast<double>(form.stride);
}

void GlmLikelihood::confirm_aliased(const Vector& ridge, std::vector<Index>& aliased) const {
  const auto is_constant = [&](Index j) { return j > 0 && data_.x.spread()[j - 1] == 0; };
  if (form.stride > 1 || !form.columns || std::ranges::all_of(aliased, is_constant)) return;
  const Index bounds[] = {0, data_.active};
  aliased = collinear_columns(data_.x, bounds, ridge.size() > 0 ? ridge.segment(1, cols()) : Vector(), team_);
  for (Index& j : aliased) ++j;
}

double GlmLikelihood::reach(Index coefficient) const {
  return coefficient > 0 ? data_.x.reach(coefficient - 1) : 1;
}

// The information of least squares does not change at all, so one Newton step is enough.
double GlmLikelihood::hessian_cost() const {
  return data_.family.traits.support == Support::real ? 1 : gram_cost(cols(), data_.events / form.stride, 16);
}

double GlmLikelihood::sum(const Vector& x, Statistic statistic) {
  Vector sums = Vector::Zero(chunks().count());
  for_each(x, [&](Index chunk, Range /*block*/, Observations rows) {
    const double* weights = std::exchange(rows.weights, nullptr);
    Terms terms, information;
    data_.family.log_likelihood(rows, terms);
    data_.family.information(rows, information);
    double total = 0;
    for (Index i = 0; i < rows.count; ++i) {
      total +=
          (weights != nullptr ? weights[i] : 1) *
          term_of(statistic, rows.y[i], terms.parts[Terms::kSlope][i], information.parts[Terms::kValue][i]);
    }
    sums[chunk] += total;
  });
  return sums.sum();
}

Estimate GlmLikelihood::guess(Estimator& estimator, const Vector& ridge) {
  const Index stride = std::min<Index>(32, data_.events / std::max<Index>(1000, 50 * cols()));
  if (stride < 4) return Estimate::none(Outcome::no_data, 0);
  EstimationOptions rough;
  rough.limits = {.max_iterations = 10, .step_tolerance = 1e-2};
  rough.ridge = ridge / static_cast<double>(stride);
  form.stride = stride;
  Estimate found = estimator.fit(*this, rough);
  form.stride = 1;
  return found;
}

Scores GlmLikelihood::scores(const Vector& x, Index size, double scale) {
  auto slopes = std::make_shared<Buffer<double>>(data_.active);
  for_each(x, [&](Index /*chunk*/, Range block, const Observations& rows) {
    Terms terms;
    data_.family.log_likelihood(rows, terms);
    for (Index i = 0; i < rows.count; ++i) (*slopes)[block.begin + i] = terms.parts[Terms::kSlope][i] / scale;
  });
  const Chunks parts(data_.active, std::max<Index>(2048, size * size));
  const auto emit = [&data = data_, slopes, parts, size](Team& team, const ScoreSink& sink) {
    team.for_each(parts.count(), [&](Index part, int worker) {
      Buffer<double> scores;
      for_each_block(parts[part], [&](Range block) {
        scores.assign(block.size() * size, 0.0);
        for (Index i = 0; i < block.size(); ++i) {
          const double slope = scores[i * size] = (*slopes)[block.begin + i];
          Vector::Map(&scores[i * size + 1], data.x.cols()) = slope * data.x.row(block.begin + i);
        }
        sink(part, {scores.data(), block.size(), size, size}, &data.order[block.begin]);
        poll_if_wide(team, worker, size);
      });
    });
  };
  return {.rows = data_.order.size(), .cols = size, .parts = parts.count(), .emit = emit};
}

}  // namespace raphson::glm
