// With l_i the term of row i, the derivatives in gamma are X' dl/deta and X' diag(d2l/deta2) X; those in the
// other parameters are plain sums.
#include "survival/parametric/likelihood.hpp"

namespace raphson::parametric {
namespace {

using special::curvature_index;
using special::slope_index;

// A column of sums holds a Pack for each part of the terms, then X'v for v = dl/deta and each d2l/(deta dv).
constexpr Index kTotals = special::jet_size(3) * Pack::kSize;
constexpr Index kProducts = 4;
constexpr Index kGap = 16;  // keeps the columns of two threads off each other's cache lines

Index gradient_row() { return kTotals; }
Index cross_row(Variable variable, Index cols) { return kTotals + (1 + variable) * padded(cols); }

}  // namespace

void RowTerms::set(const View& model, const Vector& x) {
  model_ = model;
  pad(x.segment(1, model.cols()), gamma_);
  by_stratum_.resize(model.responses->strata());
  const double shape = model.family->traits.has_shape ? x[x.size() - 1] : 0;
  for (Index stratum = 0; stratum < std::ssize(by_stratum_); ++stratum) {
    const double log_scale = model.scales() > 0 ? x[model.coefficients() + stratum] : 0;
    by_stratum_[stratum] = {x[0], log_scale, std::exp(-log_scale), shape};
  }
}

void RowTerms::evaluate(const Run& run, Range block, Terms& terms) const {
  static constexpr double kZeros[kBlockRows]{};
  alignas(64) double eta[kBlockRows];
  if (model_.cols() > 0) multiply(model_.covariates->block(block), gamma_.data(), eta);
  const Responses& y = *model_.responses;
  const auto from = [&](const Buffer<double>& all) { return all.empty() ? nullptr : &all[block.begin]; };
  const Observations rows{.count = block.size(),
                          .censoring = model_.as_exact ? Censoring::exact : run.censoring,
                          .eta = model_.cols() > 0 ? eta : kZeros,
                          .log_time = from(y.log_time()),
                          .log_width = from(y.log_width()),
                          .log_entry = run.truncated && !model_.as_exact ? from(y.log_entry()) : nullptr,
                          .weights = from(y.weights())};
  model_.family->log_likelihood(rows, by_stratum_[run.stratum], terms);
}

Scores RowTerms::scores() const {
  const Index size = model_.size(), cols = model_.cols();
  const Chunks chunks(model_.responses->active(), std::max<Index>(2048, size * size));
  const auto emit = [this, chunks, size, cols](Team& team, const ScoreSink& sink) {
    team.for_each(chunks.count(), [&](Index chunk, int worker) {
      Buffer<double> scores;
      for_each(chunks[chunk], [&](const Run& run, Range block, const Terms& terms) {
        scores.assign(block.size() * size, 0.0);
        for (Index i = 0; i < block.size(); ++i) {
          auto score = Vector::Map(&scores[i * size], size);
          score[0] = terms.d(kEta)[i];
          if (cols > 0) score.segment(1, cols) = terms.d(kEta)[i] * model_.covariates->row(block.begin + i);
          if (model_.scales() > 0) score[1 + cols + run.stratum] = terms.d(kLogScale)[i];
          if (model_.family->traits.has_shape) score[size - 1] = terms.d(kShape)[i];
        }
        sink(chunk, {scores.data(), block.size(), size, size}, &model_.responses->order()[block.begin]);
        poll_if_wide(team, worker, size);
      });
    });
  };
  return {.rows = std::ssize(model_.responses->order()), .cols = size, .parts = chunks.count(), .emit = emit};
}

void NegativeLogLikelihood::evaluate(const View& model, Point& point, Order order, Team& team) {
  const Index cols = model.cols(), size = model.size();
  const auto& runs = model.responses->runs();
  const bool with_gram = order == Order::hessian && cols > 0;
  // A shape makes a row many times dearer, and a model without covariates makes it cheaper.
  const Index shortest = model.family->traits.has_shape ? 512 : cols > 0 ? 2048 : 8192;
  const Chunks chunks(model.responses->active(),
                      (cols >= kFewestSparse ? model.covariates->shortest_chunk() : shortest) * model.stride);
  rows_.set(model, point.x);
  if (std::ssize(grams_) < chunks.count()) grams_.resize(chunks.count());
  const Index height = kTotals + kProducts * padded(cols) + kGap;
  sums_.setZero(height, chunks.count() + model.responses->strata() - 1);

  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    if (with_gram) grams_[chunk].reset(cols);
    rows_.for_each(chunks[chunk], [&](const Run& run, Range block, const Terms& terms) {
      add_block(model, block, terms, order, sums_.col(chunk + run.stratum).data());
      if (with_gram) {
        const RowBlock x = model.covariates->all();
        grams_[chunk].add(x.slice(block), terms.dd(kEta, kEta), block_ahead(x, block, model.stride));
      }
      poll_if_wide(team, worker, cols);
    });
  });

  point.value = 0;
  point.gradient.setZero(size);
  if (order == Order::hessian) point.hessian.setZero(size, size);
  for (Index chunk = 0; chunk < chunks.count(); ++chunk) {
    if (with_gram && chunk > 0) grams_[0] += grams_[chunk];
    Index done = -1;
    for_each_run(runs, chunks[chunk], [&](const Run& run, Range /*part*/) {
      if (run.stratum != done)
        collect(model, run.stratum, sums_.col(chunk + run.stratum).data(), point, order);
      done = run.stratum;
    });
  }
  if (with_gram) {
    grams_[0].write(point.hessian.block(1, 1, cols, cols));
    point.hessian.block(1, 1, cols, cols) *= -1;
  }
  if (order < Order::hessian) return;
  for (Index j = 0; j < size; ++j) {
    for (Index i = 0; i < j; ++i) point.hessian(j, i) = point.hessian(i, j);
  }
  // A derivative can overflow before the value does.
  if (!std::isfinite(point.hessian.sum())) point.value = kInfinity;
}

void NegativeLogLikelihood::add_block(const View& model, Range block, const Terms& terms, Order order,
                                      double* sums) const {
  for (int k = 0; k < model.family->term_parts(); ++k) {
    Pack total = 0;
    for (Index i = 0; i < block.size(); i += Pack::kSize) total += Pack::load(terms.parts[k] + i);
    (total + Pack::load(sums + k * Pack::kSize)).store(sums + k * Pack::kSize);
  }
  if (model.cols() == 0 || order == Order::value) return;
  const RowBlock x = model.covariates->block(block);
  add_weighted_rows(x, terms.d(kEta), sums + gradient_row());
  if (order < Order::hessian) return;
  const auto add_cross = [&](Variable v) {
    add_weighted_rows(x, terms.dd(kEta, v), sums + cross_row(v, x.cols));
  };
  add_cross(kEta);
  if (model.family->traits.has_scale) add_cross(kLogScale);
  if (model.family->traits.has_shape) add_cross(kShape);
}

// Subtracts a column of sums from the point, in the Hessian's upper triangle.
void NegativeLogLikelihood::collect(const View& model, Index stratum, const double* sums, Point& point,
                                    Order order) const {
  const Index cols = model.cols();
  const auto total = [&](int part) { return Pack::load(sums + part * Pack::kSize).sum(); };
  const Index positions[] = {0, model.coefficients() + stratum, model.size() - 1};
  const Variable last = model.family->traits.has_shape ? kShape : model.scales() > 0 ? kLogScale : kEta;
  point.value -= total(0);
  point.gradient.segment(1, cols) -= Vector::Map(sums + gradient_row(), cols);
  for (int j = kEta; j <= last; ++j) {
    point.gradient[positions[j]] -= total(slope_index(j));
    if (order < Order::hessian) continue;
    for (int i = kEta; i <= j; ++i) point.hessian(positions[i], positions[j]) -= total(curvature_index(i, j));
    const auto cross = Vector::Map(sums + cross_row(static_cast<Variable>(j), cols), cols);
    if (j == kEta) {
      point.hessian.row(0).segment(1, cols) -= cross.transpose();
    } else {
      point.hessian.col(positions[j]).segment(1, cols) -= cross;
    }
  }
}

}  // namespace raphson::parametric
