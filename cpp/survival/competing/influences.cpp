#include "survival/competing/influences.hpp"

namespace raphson::competing {
namespace {

// out += a x + b y
void add_both(double* out, double a, const double* x, double b, const double* y, Index stride) {
  for (Index j = 0; j < stride; j += Pack::kSize)
    fma(a, Pack::load(x + j), fma(b, Pack::load(y + j), Pack::load(out + j))).store(out + j);
}

}  // namespace

Scores Influences::find(const RowBlock& x, const RowBlock& m, Settings settings, Team& team) {
  x_ = x;
  m_ = m;
  settings_ = settings;
  stride_ = padded(x.cols);
  const Chunks chunks = row_chunks(data_.present, x.cols);
  Team alone;
  (chunks.count() > 1 ? team : alone).for_each(2, [&](Index task, int /*worker*/) {
    if (task == 0) return add_pairs_by_tail();
    add_pairs_by_time();
    add_up_times();
  });
  add_up_changes();
  const auto emit = [this, chunks](Team& team, const ScoreSink& sink) {
    team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
      Buffer<double> rows(kBlockRows * stride_);
      for_each_block(chunks[chunk], [&](Range block) {
        for (Index i = block.begin; i < block.end; ++i) write(i, &rows[(i - block.begin) * stride_]);
        sink(chunk, {rows.data(), block.size(), x_.cols, stride_}, &data_.order[block.begin]);
      });
    });
  };
  return {.rows = data_.rows, .cols = x.cols, .parts = chunks.count(), .whole_rows = true, .emit = emit};
}

void Influences::add_up_times() {
  passed_.reset((data_.size() + 1) * stride_);
  double* zeros = &passed_[data_.size() * stride_];
  std::fill_n(zeros, stride_, 0.0);
  for (const Data::Stratum& stratum : data_.strata) {
    const double* previous = zeros;
    for (Index k = stratum.times.begin; k < stratum.times.end; previous = &passed_[k++ * stride_])
      combine(&passed_[k * stride_], risks_.hazards[k], m_.row(k), 1, previous, stride_);
  }
}

// A pair counts in q from the change after its competing event to the last one of its event time, so the
// steps of q are each tail's pairs, less each time's.
void Influences::add_pairs_by_time() {
  if_event_.assign((std::ssize(data_.censoring.changes()) + 1) * stride_, 0.0);
  for (const Data::Layer& layer : data_.layers) {
    for_each_tail_sum(layer, risks_.risks, x_, [&](Index k, double total, const double* sum) {
      const double hazard = risks_.hazards[k];
      add_both(&if_event_[(layer.lasts[k] + 1) * stride_], -hazard, sum, hazard * total, m_.row(k), stride_);
    });
  }
}

// It also finds the extras.
void Influences::add_pairs_by_tail() {
  const Data::Late& late = data_.late;
  extra_rows_.assign(data_.active, 0);
  std::int32_t count = 0;
  for (const std::int32_t row : late.rows) extra_rows_[row] = ++count;
  for (const Data::Layer& layer : data_.layers) {
    for (const Data::Tail& tail : layer.tails) {
      if (extra_rows_[tail.row] == 0) extra_rows_[tail.row] = ++count;
    }
  }
  extras_.reset((count + 1) * stride_);
  std::fill_n(extras_.data(), (std::ssize(late.rows) + 1) * stride_, 0.0);
  if (!late.rows.empty()) {
    const SumTree ranges(m_, risks_.hazards.data());
    for (Index j = 0; j < std::ssize(late.rows); ++j)
      ranges.add(late.firsts[j], late.ends[j], risks_.risks[late.rows[j]], &extras_[(j + 1) * stride_]);
  }

  if_censored_.assign((std::ssize(data_.censoring.changes()) + 1) * stride_, 0.0);
  for (const Data::Layer& layer : data_.layers) {
    Vector sum = Vector::Zero(stride_);  // of h m and of h over the later times, as a tail sees them
    double total = 0, decay = 0;
    auto tail = layer.tails.rbegin();
    for (Index k = data_.size() - 1; k >= 0; decay = layer.decays[k--]) {
      total = decay * total + risks_.hazards[k];
      combine(sum.data(), decay, sum.data(), risks_.hazards[k], m_.row(k), stride_);
      for (; tail != layer.tails.rend() && tail->first == k; ++tail) {
        if (layer.tails.rend() - tail > 8) prefetch_row(x_, tail[8].row);
        const double risk = tail->weight * risks_.risks[tail->row];
        const Index own = extra_rows_[tail->row], so_far = own > std::ssize(late.rows) ? 0 : own;
        combine(&extras_[own * stride_], risk, sum.data(), 1, &extras_[so_far * stride_], stride_);
        add_both(&if_censored_[(data_.spans[tail->row].last + 1) * stride_], risk * total, x_.row(tail->row),
                 -risk, sum.data(), stride_);
      }
    }
  }
}

// A row raises K at each change at which it is at risk, and lowers it where it is censored.
void Influences::add_up_changes() {
  const std::vector<Censoring::Change>& changes = data_.censoring.changes();
  Vector q = Vector::Zero(stride_), drift = q;
  for (Index j = 0; j < std::ssize(changes); ++j) {
    double *censored = &if_censored_[j * stride_], *event = &if_event_[j * stride_];
    const Pack kept = changes[j].time > -kInfinity, rate = -changes[j].rate;
    const Pack slope = settings_.known_censoring ? 0 : changes[j].slope;
    for (Index at = 0; at < stride_; at += Pack::kSize) {
      const Pack sum = kept * (Pack::load(&q[at]) + (Pack::load(censored + at) + Pack::load(event + at)));
      const Pack total = fma(rate, slope * sum, kept * Pack::load(&drift[at]));
      sum.store(&q[at]);
      total.store(&drift[at]);
      total.store(event + at);
      fma(slope, sum, total).store(censored + at);
    }
  }
}

// An entry undoes a censoring at its time.
void Influences::write(Index row, double* out) const {
  const Censoring::Span& span = data_.spans[row];
  const double weight = data_.weights[row], scale = settings_.counted ? 1 / std::sqrt(weight) : 1;
  const double* const ends[] = {if_event_.data(), if_censored_.data()};
  combine(out, scale * weight, ends[data_.censored[row]] + span.last * stride_, -scale * weight,
          &if_censored_[span.entry * stride_], stride_);
  if (row >= data_.active) return;
  const double *x = x_.row(row), *mean = m_.row(std::max(data_.ends[row] - 1, 0)),
               *passed = &passed_[data_.slots[row] * stride_], *extra = &extras_[extra_rows_[row] * stride_];
  const Pack observed = risks_.observed[row], expected = risks_.expected[row], risk = risks_.risks[row];
  for (Index j = 0, stride = stride_; j < stride; j += Pack::kSize) {
    const Pack value = Pack::load(x + j), sum = fma(risk, Pack::load(passed + j), Pack::load(extra + j));
    fma(scale, observed * (value - Pack::load(mean + j)) + (sum - expected * value), Pack::load(out + j))
        .store(out + j);
  }
}

}  // namespace raphson::competing
