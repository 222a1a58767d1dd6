#include "survival/competing/influences.hpp"

namespace raphson::competing {

Scores Influences::find(const Data& data, const Risks& risks, const RowBlock& x, const RowBlock& m,
                        Settings settings) {
  const Index stride = stride_ = padded(x.cols);
  passed_.reset((data.size() + 1) * stride);
  double* zeros = &passed_[data.size() * stride];
  std::fill_n(zeros, stride, 0.0);
  for (const Data::Stratum& stratum : data.strata) {
    const double* previous = zeros;
    for (Index k = stratum.times.begin; k < stratum.times.end; previous = &passed_[k++ * stride])
      combine(&passed_[k * stride], risks.hazards[k], m.row(k), 1, previous, stride);
  }

  extra_rows_.assign(data.active, 0);
  std::int32_t count = 0;
  for (const std::int32_t row : data.late.rows) extra_rows_[row] = ++count;
  for (const Data::Layer& layer : data.layers) {
    for (const Data::Tail& tail : layer.tails) {
      if (extra_rows_[tail.row] == 0) extra_rows_[tail.row] = ++count;
    }
  }
  extras_.assign((count + 1) * stride, 0.0);
  if (const Data::Late& late = data.late; !late.rows.empty()) {
    const SumTree ranges(m, risks.hazards.data());
    for (std::size_t j = 0; j < late.rows.size(); ++j)
      ranges.add(late.firsts[j], late.ends[j], risks.risks[late.rows[j]], extra(late.rows[j]));
  }
  jumps_.assign((std::ssize(data.censoring.changes()) + 1) * stride, 0.0);
  for (const Data::Layer& layer : data.layers) add_layer(data, layer, risks, x, m);
  add_up_changes(data, settings.known_censoring);

  const auto write = [this, &data, &risks, x, m, stride, settings](Index i, double* out) {
    const Censoring::Span& span = data.censoring.span(data.order[i]);
    const double weight = data.weights[i], scale = settings.counted ? 1 / std::sqrt(weight) : 1;
    combine(out, weight * data.censored[i], &jumps_[span.last * stride], -weight,
            &drifts_[span.last * stride], stride);
    if (data.censoring.changes()[span.entry].time > -kInfinity) {
      combine(out, -weight, &jumps_[span.entry * stride], 1, out, stride);
      combine(out, weight, &drifts_[span.entry * stride], 1, out, stride);
    }
    if (i >= data.active) return combine(out, scale, out, 0, out, stride);
    const double *own = x.row(i), *mean = m.row(std::max(data.ends[i] - 1, 0)), *more = extra(i),
                 *passed = &passed_[data.slots[i] * stride];
    const Pack observed = risks.observed[i], expected = risks.expected[i], risk = risks.risks[i];
    for (Index j = 0; j < stride; j += Pack::kSize) {
      const Pack value = Pack::load(own + j), sum = fma(risk, Pack::load(passed + j), Pack::load(more + j));
      (scale * (observed * (value - Pack::load(mean + j)) + (sum - expected * value) + Pack::load(out + j)))
          .store(out + j);
    }
  };
  const Chunks chunks = row_chunks(data.present, x.cols);
  const auto emit = [&data, write, chunks, stride, cols = x.cols](Team& team, const ScoreSink& sink) {
    team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
      Buffer<double> rows(kBlockRows * stride);
      for_each_block(chunks[chunk], [&](Range block) {
        for (Index i = block.begin; i < block.end; ++i) write(i, &rows[(i - block.begin) * stride]);
        sink(chunk, {rows.data(), block.size(), cols, stride}, &data.order[block.begin]);
      });
    });
  };
  return {.rows = data.rows, .cols = x.cols, .parts = chunks.count(), .whole_rows = true, .emit = emit};
}

// A pair counts in q from the change after its competing event to the last one of its event time, so the
// steps of q are each tail's pairs, less each time's.
void Influences::add_layer(const Data& data, const Data::Layer& layer, const Risks& risks, const RowBlock& x,
                           const RowBlock& m) {
  const auto add_step = [&](Index last, double a, const double* first, double b, const double* second) {
    double* step = &jumps_[(last + 1) * stride_];
    for (Index j = 0; j < stride_; j += Pack::kSize)
      fma(a, Pack::load(first + j), fma(b, Pack::load(second + j), Pack::load(step + j))).store(step + j);
  };
  for_each_tail_sum(layer, risks.risks, x, [&](Index k, double total, const double* sum) {
    add_step(layer.lasts[k], -risks.hazards[k], sum, risks.hazards[k] * total, m.row(k));
  });
  Vector sum = Vector::Zero(stride_);  // of h m and of h over the later times, as a tail sees them
  double total = 0, decay = 0;
  auto tail = layer.tails.rbegin();
  for (Index k = data.size() - 1; k >= 0; decay = layer.decays[k--]) {
    total = decay * total + risks.hazards[k];
    combine(sum.data(), decay, sum.data(), risks.hazards[k], m.row(k), stride_);
    for (; tail != layer.tails.rend() && tail->first == k; ++tail) {
      if (layer.tails.rend() - tail > 8) {
        for (Index j = 0; j < stride_; j += 8) __builtin_prefetch(x.row(tail[8].row) + j);
      }
      const double risk = tail->weight * risks.risks[tail->row];
      combine(extra(tail->row), risk, sum.data(), 1, extra(tail->row), stride_);
      add_step(data.censoring.span(data.order[tail->row]).last, risk * total, x.row(tail->row), -risk,
               sum.data());
    }
  }
}

void Influences::add_up_changes(const Data& data, bool known) {
  const std::vector<Censoring::Change>& changes = data.censoring.changes();
  drifts_.reset(std::ssize(changes) * stride_);
  Vector q = Vector::Zero(stride_), drift = q;
  for (Index j = 0; j < std::ssize(changes); ++j) {
    double* jump = &jumps_[j * stride_];
    const Pack kept = changes[j].time > -kInfinity, slope = known ? 0 : changes[j].slope,
               rate = changes[j].rate;
    for (Index at = 0; at < stride_; at += Pack::kSize) {
      const Pack sum = kept * (Pack::load(&q[at]) + Pack::load(jump + at));
      const Pack total = fma(rate, slope * sum, kept * Pack::load(&drift[at]));
      sum.store(&q[at]);
      (slope * sum).store(jump + at);
      total.store(&drift[at]);
      total.store(&drifts_[j * stride_ + at]);
    }
  }
}

}  // namespace raphson::competing
