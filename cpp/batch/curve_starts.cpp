#include "batch/curve_starts.hpp"

#include "optimize/least_squares/start_search.hpp"

namespace raphson::batch {
namespace {

Vector column_of(const Table& table, Index fit) {
  Vector column(table.rows);
  if (table.data != nullptr) tape::read_column(table, fit, {0, table.rows}, column.data());
  return column;
}

class StartWorker final : public Worker {
 public:
  StartWorker(const Curves& curves, const StartSearches& searches, std::unique_ptr<CurveSource> source)
      : curves_(curves), searches_(searches), source_(std::move(source)) {}

  void fit(Range fits) override {
    for (Index fit = fits.begin; fit < fits.end; ++fit) {
      const Vector y = column_of(curves_.y, fit), sigma = column_of(curves_.sigma, fit);
      const Series series{y.array().isNaN().select(0, y), y.array().isNaN().select(0, sigma.cwiseInverse()),
                          curves_.loss == Loss::poisson};
      const Box box{column_of(curves_.lower, fit), column_of(curves_.upper, fit)};
      const Vector limits = column_of(searches_.limits, fit);
      const Candidates candidates{column_of(searches_.candidates, fit), limits[0], limits[1],
                                  std::lround(limits[2])};
      Vector start = column_of(curves_.start, fit);
      searches_.calls[fit] = search_for_start(source_->select(fit, box), series, box, candidates, start);
      std::ranges::copy(start, searches_.starts + fit * start.size());
    }
  }

 private:
  const Curves& curves_;
  StartSearches searches_;
  std::unique_ptr<CurveSource> source_;
};

}  // namespace

std::unique_ptr<Worker> start_worker(const Curves& curves, const StartSearches& searches,
                                     std::unique_ptr<CurveSource> source) {
  return std::make_unique<StartWorker>(curves, searches, std::move(source));
}

}  // namespace raphson::batch
