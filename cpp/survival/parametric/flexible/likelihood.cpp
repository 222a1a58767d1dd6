// With l a row's term and D_a the derivative of predictor a in the parameters, the gradient is
// sum_a D_a' dl/da and the Hessian sum_ab D_a' diag(d2l/(da db)) D_b. Only eta has the wide block X.
#include "survival/parametric/flexible/likelihood.hpp"

namespace raphson::flexible {
namespace {

template <class Work>
[[gnu::always_inline]] inline void for_each_pack(Index count, const Work& work) {
#pragma GCC unroll 4
  for (Index i = 0; i < count; i += Pack::kSize) work(i);
}

// Of whole Packs.
[[gnu::always_inline]] inline double dot_rows(const double* a, const double* b, Index count) {
  if (count == kBlockRows) {
    Pack sums[4] = {0, 0, 0, 0};
#pragma GCC unroll 32
    for (Index k = 0; k < kBlockRows / Pack::kSize; ++k)
      sums[k % 4] = fma(Pack::load(a + k * Pack::kSize), Pack::load(b + k * Pack::kSize), sums[k % 4]);
    return (sums[0] + sums[1] + (sums[2] + sums[3])).sum();
  }
  Pack sum = 0;
  for (Index i = 0; i < count; i += Pack::kSize) sum = fma(Pack::load(a + i), Pack::load(b + i), sum);
  return sum.sum();
}

}  // namespace

void NegativeLogLikelihood::set(const View& model, const Vector& x) {
  model_ = model;
  pad(x.segment(1, model.cols()), gamma_);
  own_.resize(model.structure->own());
  own_ << x[0], x.tail(own_.size() - 1);
}

// Calls work(rows) with the weighted terms of each block of rows in `block`, and again with those of any
// entry, on which they are conditioned.
template <class Work>
void NegativeLogLikelihood::for_each_term(Range range, Block& block, const Work& work) const {
  const Data& data = *model_.data;
  const parametric::Responses& responses = data.responses;
  for_each_run(responses.runs(), range, [&](const Run& run, Range part) {
    for_each_block(part, [&](Range rows) {
      if (model_.stride > 1 && rows.begin / kBlockRows % model_.stride != 0) return;
      const Index count = rows.size();
      const auto from = [&](const Buffer<double>& all) { return all.empty() ? nullptr : &all[rows.begin]; };
      const auto combine = [count](double* out, const auto& value) {
        for (Index i = 0; i < count; i += Pack::kSize) value(i).store(out + i);
      };
      alignas(64) double eta[kBlockRows], y[kBlockRows], lower[kBlockRows];
      const auto read_times = [&](const double* times) {
        combine(y, [times, shift = data.shift()](Index i) { return Pack::load(times + i) + shift; });
      };
      model_.cols() > 0 ? multiply(data.x.block(rows), gamma_.data(), eta)
                        : combine(eta, [](Index) { return Pack(0); });
      if (const double* offset = from(data.offset))
        combine(eta, [&](Index i) { return Pack::load(eta + i) + Pack::load(offset + i); });
      const Subjects subjects{count,         data.stratum(run), eta, from(data.covariates),
                              data.stride(), own_.data()};

      read_times(from(responses.log_time()));
      if (model_.stand_in) {
        block.stand_in(subjects, y);
      } else if (run.censoring == Censoring::exact) {
        block.density(subjects, y, from(data.background));
      } else if (run.censoring == Censoring::right) {
        block.survival(subjects, y);
      } else if (run.censoring == Censoring::left) {
        block.interval(subjects, nullptr, y, from(data.background));
      } else {
        combine(lower,
                [&](Index i) { return Pack::load(y + i) - Pack::load(from(responses.log_width()) + i); });
        block.interval(subjects, lower, y, from(data.background));
      }
      block.weigh(count, from(responses.weights()), 1);
      work(rows);
      if (!run.truncated || model_.stand_in) return;

      read_times(from(responses.log_entry()));
      block.survival(subjects, y);
      // This far into the tail the difference is rounding error, which the solver would climb.
      double* values = block.terms.value();
      combine(values,
              [&](Index i) { return select(Pack::load(values + i) < -1e8, kNaN, Pack::load(values + i)); });
      block.weigh(count, from(responses.weights()), -1);
      work(rows);
    });
  });
}

void NegativeLogLikelihood::Sums::reset(Index own, Index cols, Order order) {
  value = 0;
  own_slopes.setZero(own);
  x_slopes.setZero(padded(cols));
  if (order < Order::hessian) return;
  own_curvature.setZero(own, own);
  cross.setZero(padded(cols), own);
  gram.reset(cols);
}

void NegativeLogLikelihood::Sums::add(Block& block, Index count, Order order, const Covariates* x,
                                      Range rows) {
  Jets& terms = block.terms;
  const auto cells = block.cells();
  value += dot_rows(terms.value(), cells[0].values, count);  // the intercept's are ones
  if (order == Order::value) return;
  for (const Block::Cell& cell : cells)
    own_slopes[cell.column] += dot_rows(terms.d(cell.predictor), cell.values, count);
  if (x != nullptr) add_weighted_rows(x->block(rows), terms.d(kEta), x_slopes.data());
  if (order < Order::hessian) return;

  if (x != nullptr) gram.add(x->block(rows), terms.dd(kEta, kEta));
  alignas(
      64) double mixed[kPredictors][kBlockRows];  // the curvature between one parameter and each predictor
  for (auto cell = cells.begin(); cell != cells.end();) {
    const bool is_pair = cell + 1 != cells.end() && cell[1].column == cell->column;
    const Block::Cell &one = *cell, &other = cell[is_pair ? 1 : 0];
    for (const Predictor b : block.predictors()) {
      const bool by_both = is_pair && block.couples(one.predictor, b) && block.couples(other.predictor, b);
      const Block::Cell& main = block.couples(one.predictor, b) ? one : other;
      const double *first = terms.dd(main.predictor, b), *second = terms.dd(other.predictor, b);
      const double *values = main.values, *others = other.values;
      for_each_pack(count,
                    [&](Index i) { (Pack::load(first + i) * Pack::load(values + i)).store(mixed[b] + i); });
      if (!by_both) continue;
      for_each_pack(count, [&](Index i) {
        fma(Pack::load(second + i), Pack::load(others + i), Pack::load(mixed[b] + i)).store(mixed[b] + i);
      });
    }
    for (auto later = cell; later != cells.end(); ++later)
      own_curvature(later->column, one.column) += dot_rows(mixed[later->predictor], later->values, count);
    if (x != nullptr) add_weighted_rows(x->block(rows), mixed[kEta], cross.col(one.column).data());
    cell += is_pair ? 2 : 1;
  }
}

void NegativeLogLikelihood::Sums::add(const Sums& other, Order order) {
  value += other.value;
  own_slopes += other.own_slopes;
  x_slopes += other.x_slopes;
  if (order < Order::hessian) return;
  own_curvature += other.own_curvature;
  cross += other.cross;
  gram += other.gram;
}

void NegativeLogLikelihood::evaluate(const View& model, Point& point, Order order, Team& team) {
  set(model, point.x);
  const Index cols = model.cols(), own = own_.size();
  const Chunks chunks(
      model.data->responses.active(),
      std::max(cols >= kFewestSparse ? model.data->x.shortest_chunk() : 1024, own * own) * model.stride);
  if (std::ssize(sums_) < chunks.count()) sums_.resize(chunks.count());
  blocks_.resize(team.size());
  team.for_each(chunks.count(), [&](Index chunk, int worker) {
    if (!blocks_[worker]) blocks_[worker] = std::make_unique<Block>(*model.structure);
    Sums sums = std::move(sums_[chunk]);  // off the cache lines of other threads
    sums.reset(own, cols, order);
    for_each_term(chunks[chunk], *blocks_[worker], [&](Range rows) {
      sums.add(*blocks_[worker], rows.size(), order, cols > 0 ? &model.data->x : nullptr, rows);
      poll_if_wide(team, worker, cols + own);
    });
    sums_[chunk] = std::move(sums);
  });
  Sums& total = sums_[0];
  for (Index chunk = 1; chunk < chunks.count(); ++chunk) total.add(sums_[chunk], order);

  point.value = std::isfinite(total.value) ? -total.value : kInfinity;
  point.gradient.resize(model.size());
  point.gradient << -total.own_slopes[0], -total.x_slopes.head(cols), -total.own_slopes.tail(own - 1);
  if (order < Order::hessian) return;
  Matrix& hessian = point.hessian;
  hessian.resize(model.size(), model.size());
  total.gram.write(hessian.block(1, 1, cols, cols));
  for (Index j = 0; j < own; ++j) {
    const Index at = model.position(j);
    if (model.structure->columns[j].logarithmic) total.own_curvature(j, j) += total.own_slopes[j];
    for (Index i = j; i < own; ++i)
      hessian(model.position(i), at) = hessian(at, model.position(i)) = total.own_curvature(i, j);
    for (Index i = 0; i < cols; ++i) hessian(1 + i, at) = hessian(at, 1 + i) = total.cross(i, j);
  }
  hessian *= -1;
  // A derivative can overflow before the value does.
  if (!std::isfinite(hessian.sum() + point.gradient.sum())) point.value = kInfinity;
}

Scores NegativeLogLikelihood::scores(const View& model, const Vector& x) {
  set(model, x);
  const parametric::Responses& responses = model.data->responses;
  const Index size = model.size(), cols = model.cols();
  const Chunks chunks(responses.active(), std::max<Index>(2048, size * size));
  const auto emit = [this, &responses, chunks, size, cols](Team& team, const ScoreSink& sink) {
    team.for_each(chunks.count(), [&](Index chunk, int worker) {
      const auto block = std::make_unique<Block>(*model_.structure);
      Buffer<double> scores;
      Range held;  // the rows whose terms are being added up
      const auto release = [&] {
        if (held.size() > 0)
          sink(chunk, {scores.data(), held.size(), size, size}, &responses.order()[held.begin]);
      };
      for_each_term(chunks[chunk], *block, [&](Range rows) {
        if (rows.end != held.end) {
          release();
          held = rows;
          scores.assign(rows.size() * size, 0.0);
        }
        for (Index i = 0; i < rows.size(); ++i) {
          auto score = Vector::Map(&scores[i * size], size);
          for (const Block::Cell& cell : block->cells())
            score[model_.position(cell.column)] += block->terms.d(cell.predictor)[i] * cell.values[i];
          if (cols > 0) score.segment(1, cols) = score[0] * model_.data->x.row(rows.begin + i);
        }
        poll_if_wide(team, worker, size);
      });
      release();
    });
  };
  return {.rows = std::ssize(responses.order()), .cols = size, .parts = chunks.count(), .emit = emit};
}

void NegativeLogLikelihood::predictor_derivatives(const View& model, const Vector& x, Vector& slopes,
                                                  Vector& informations) {
  set(model, x);
  const Positions order = model.data->responses.order();
  const auto block = std::make_unique<Block>(*model.structure);
  for_each_term({0, model.data->responses.active()}, *block, [&](Range rows) {
    for (Index i = 0; i < rows.size(); ++i) {
      slopes[order[rows.begin + i]] += block->terms.d(kEta)[i];
      informations[order[rows.begin + i]] -= block->terms.dd(kEta, kEta)[i];
    }
  });
}

}  // namespace raphson::flexible
