#include "batch/many.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace raphson::batch {
namespace {

// Where a worker lists each fit's rows.
struct Scratch {
  std::vector<std::int32_t> rows, starts;
};

// Assigns a fit's sample to the regression.
using Select = std::function<void(Index fit, Regression&, Scratch&)>;

class ManyWorker final : public Worker {
 public:
  // The fits start from `near`, unless it is null.
  ManyWorker(const Many& many, Select select, const Estimate* near, Team& team)
      : report_(many.report),
        select_(std::move(select)),
        near_(near),
        regression_(many.specification, team) {}

  void fit(Range fits) override {
    for (Index fit = fits.begin; fit < fits.end; ++fit) {
      select_(fit, regression_, scratch_);
      if (near_ != nullptr) regression_.localise(near_->x, start_);
      const Estimate& estimate =
          near_ != nullptr ? regression_.fit_near(start_, near_->aliased) : regression_.fit();
      regression_.finish();
      report_.write(fit, estimate, regression_.positions(), regression_);
    }
  }

 private:
  const Report& report_;
  Select select_;
  const Estimate* near_;
  Regression regression_;
  Scratch scratch_;
  Vector start_;
};

WorkerFactory fit_each(const Many& many, const Select& select, const Estimate* near = nullptr) {
  return [&many, select, near](Team& team) { return std::make_unique<ManyWorker>(many, select, near, team); };
}

}  // namespace

WorkerFactory fit_groups(const Many& many, const Partition& groups) {
  return fit_each(many, [&](Index fit, Regression& regression, Scratch& scratch) {
    if (!groups.order.empty()) return regression.assign(many.sample, groups[fit]);
    const Range rows{groups.bounds[fit], groups.bounds[fit + 1]};
    if (many.sample.stratum.empty() && many.sample.cluster.empty())
      return regression.assign(many.sample.slice(rows));
    scratch.rows.resize(rows.size());
    std::iota(scratch.rows.begin(), scratch.rows.end(), rows.begin);
    regression.assign(many.sample, scratch.rows);
  });
}

WorkerFactory fit_outcomes(const Many& many, const Response& outcomes) {
  return fit_each(many, [&](Index fit, Regression& regression, Scratch& scratch) {
    Sample sample = many.sample;
    const Index n = sample.x.rows;
    sample.response = outcomes.slice({fit * n, (fit + 1) * n});
    if (std::ranges::none_of(sample.response.y, [](double y) { return std::isnan(y); }))
      return regression.assign(sample);
    scratch.rows.clear();
    for (std::int32_t row = 0; row < n; ++row) {
      if (!std::isnan(sample.response.y[row])) scratch.rows.push_back(row);
    }
    regression.assign(sample, scratch.rows);
  });
}

WorkerFactory fit_replicates(const Many& many, const Replicates& replicates) {
  const auto select = [&](Index fit, Regression& regression, Scratch& scratch) {
    replicates.resampling.draw(replicates.first + fit, scratch.rows, scratch.starts);
    regression.resample(many.sample, scratch.rows, scratch.starts);
  };
  const bool converged = replicates.original.outcome == Outcome::converged;
  return fit_each(many, select, converged ? &replicates.original : nullptr);
}

}  // namespace raphson::batch
