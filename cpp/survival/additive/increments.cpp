#include "survival/additive/increments.hpp"

#include "survival/scan.hpp"

namespace raphson::additive {
namespace {

// A risk set's weight, mean and scatter, by Welford's updates.
class Moments {
 public:
  Moments(const cox::Data& data, Team& team)
      : data_(data), team_(team), cols_(data.x.cols()), stride_(padded(cols_)), deviation_(stride_) {
    clear();
  }

  void clear() {
    rows = 0;
    total = peak_total_ = 0;
    mean.setZero(stride_);
    scatter.setZero(cols_, stride_);
    peaks_.setZero(cols_);
  }

  void add(Index step) {
    if (step % 256 == 0) team_.poll();
    const double weight = data_.sets.weight(step), before = total, fraction = weight / (total += weight);
    const double* x = data_.x.row(step).data();
    rows += weight > 0 ? 1 : -1;
    for (Index j = 0; j < stride_; j += Pack::kSize) {
      const Pack old = Pack::load(&mean[j]), deviation = Pack::load(x + j) - old;
      deviation.store(&deviation_[j]);
      fma(fraction, deviation, old).store(&mean[j]);
    }
    for (Index i = 0; i < cols_; ++i) {
      const Pack factor = before * fraction * deviation_[i];
      double* row = &scatter(i, 0);
      for (Index j = 0; j <= i; j += Pack::kSize) {
        fma(factor, Pack::load(&deviation_[j]), Pack::load(row + j)).store(row + j);
      }
    }
    if (!data_.sets.has_exits) return;
    peak_total_ = std::max(peak_total_, total);
    for (Index j = 0; j < cols_; ++j) peaks_[j] = std::max(peaks_[j], scatter(j, j));
  }

  bool cancelled() const {
    bool accurate = total >= kLeastRemainder * peak_total_;
    for (Index j = 0; j < cols_; ++j) accurate &= scatter(j, j) >= kLeastRemainder * peaks_[j];
    return !accurate;
  }

  Index rows = 0;
  double total = 0;
  Vector mean;
  RowMatrix scatter;  // its lower triangle

 private:
  const cox::Data& data_;
  Team& team_;
  Index cols_, stride_;
  Vector deviation_, peaks_;
  double peak_total_ = 0;
};

// Solves the equations of a Pack of events at once, one in each lane.
class Solver {
 public:
  Solver(const cox::Data& data, Increments& out)
      : data_(data), out_(out), cols_(data.x.cols()), next_(out.events) {
    for (Buffer<Pack>* vector : {&mean_, &gap_, &inverse_, &column_, &solved_, &shifted_})
      vector->assign(cols_, 0.0);
    lower_.assign(cols_ * (cols_ + 1) / 2, 0.0);
    jumps_.reset(cols_ + 1);
    precisions_.reset(cols_ + 1);
  }

  // Events come from the latest to the earliest. The set has at most this rank, with the intercept.
  void add(const Moments& set, Index step, Index most_rank, double size) {
    const double* x = data_.x.row(step).data();
    double* cell = lanes(lower_) + count_;
    for (Index i = 0; i < cols_; ++i) {
      lanes(mean_)[i * Pack::kSize + count_] = set.mean[i];
      lanes(gap_)[i * Pack::kSize + count_] = x[i] - set.mean[i];
      const double* row = &set.scatter(i, 0);
      for (Index j = 0; j <= i; ++j, cell += Pack::kSize) *cell = row[j];
    }
    totals_[count_] = set.total;
    ranks_[count_] = static_cast<double>(most_rank);
    out_.steps[next_ - ++count_] = static_cast<std::int32_t>(step);
    out_.sizes[next_ - count_] = size;
    if (count_ == Pack::kSize) flush();
  }

  void flush() {
    factor();
    solve();
    for (Index lane = 0; lane < count_; ++lane) {
      const Index at = --next_ * out_.width;
      for (Index j = 0; j < out_.width; ++j) {
        out_.jumps[at + j] = lanes(jumps_)[j * Pack::kSize + lane];
        out_.precisions[at + j] = lanes(precisions_)[j * Pack::kSize + lane];
      }
    }
    count_ = 0;
  }

 private:
  static double* lanes(Buffer<Pack>& packs) { return reinterpret_cast<double*>(packs.data()); }
  Pack* row(Index i) { return &lower_[i * (i + 1) / 2]; }

  // C = L D L' with a unit L. A column that the earlier ones explain gets zero for 1 / D, and so drops out.
  void factor() {
    constexpr double kCollinear = 1e-10;  // 1 - R^2
    Pack room = Pack::load(ranks_) - 1.0;
    for (Index i = 0; i < cols_; ++i) {
      Pack* own = row(i);
      Pack pivot = own[i];
      for (Index j = 0; j < i; ++j) {
        const Pack* earlier = row(j);
        Pack sum = own[j];
        for (Index k = 0; k < j; ++k) sum -= column_[k] * earlier[k];
        column_[j] = sum;
        own[j] = sum * inverse_[j];
        pivot -= sum * own[j];
      }
      const Mask kept = select(room > 0.0, pivot, 0.0) > kCollinear * own[i];
      inverse_[i] = select(kept, 1.0 / pivot, 0.0);
      room -= select(kept, 1.0, 0.0);
    }
  }

  // Takes the columns of L^-1 in turn, since C^-1 = L^-T D^-1 L^-1.
  void solve() {
    const Pack inverse_total = 1.0 / Pack::load(totals_);
    Pack intercept = inverse_total, intercept_variance = inverse_total;
    for (Index i = 0; i < cols_; ++i) {
      const Pack* own = row(i);
      Pack gap = gap_[i], mean = mean_[i] + data_.x.centre()[i];
      for (Index k = 0; k < i; ++k) {
        gap -= own[k] * gap_[k];
        mean -= own[k] * shifted_[k];
      }
      solved_[i] = (gap_[i] = gap) * inverse_[i];
      shifted_[i] = mean;
      intercept_variance += mean * mean * inverse_[i];
    }
    for (Index j = 0; j < cols_; ++j) {
      Pack slope = solved_[j], variance = inverse_[j];
      column_[j] = 1.0;
      for (Index i = j + 1; i < cols_; ++i) {
        const Pack* own = row(i);
        Pack cell = 0.0;
        for (Index k = j; k < i; ++k) cell -= own[k] * column_[k];
        column_[i] = cell;
        slope += cell * solved_[i];
        variance += cell * cell * inverse_[i];
      }
      intercept -= mean_[j] * slope;
      jumps_[j + 1] = select(inverse_[j] > 0.0, slope, kNaN);
      precisions_[j + 1] = 1.0 / variance;
    }
    jumps_[0] = select(Pack::load(ranks_) > 0.0, intercept, kNaN);
    precisions_[0] = 1.0 / intercept_variance;
  }

  const cox::Data& data_;
  Increments& out_;
  Index cols_, next_, count_ = 0;
  double totals_[Pack::kSize] = {}, ranks_[Pack::kSize] = {};
  Buffer<Pack> lower_, mean_, gap_, inverse_, column_, solved_, shifted_, jumps_, precisions_;
};

}  // namespace

Increments find_increments(const cox::Data& data, double least_size, bool counts, double* jumps, Team& team) {
  const RiskSets& sets = data.sets;
  const Index width = data.x.cols() + 1;
  Increments out{sets.events,
                 width,
                 jumps,
                 Buffer<double>(sets.events * width),
                 std::vector<std::int32_t>(sets.events),
                 std::vector<double>(sets.events)};
  Moments set(data, team);
  Solver solver(data, out);
  scan(sets, sets.runs, set, kNothing, [&](Range events) {
    const double size = counts ? set.total : static_cast<double>(set.rows);
    for (Index step = events.begin; step < events.end; ++step)
      solver.add(set, step, size < least_size ? 0 : set.rows, size);
  });
  solver.flush();
  return out;
}

}  // namespace raphson::additive
