#include "batch/interaction.hpp"

#include <cmath>
#include <numeric>

namespace raphson::batch {
namespace {

// Each feature joins the covariates, and its product is then a screen of one column.
class InteractionWorker final : public Worker {
 public:
  InteractionWorker(const Screen& screen, std::span<const double> treatment, Team& team)
      : screen_(screen),
        treatment_(treatment),
        team_(team),
        inner_(screen),
        null_(screen.specification, team) {
    const Index rows = screen.sample.size(), covariates = screen.sample.x.cols;
    std::vector<std::int32_t> order(rows);
    std::iota(order.begin(), order.end(), 0);
    Covariates centred;
    centred.assign(screen.sample.x, order, rows, team);
    x_.resize(rows, covariates + 1);
    centred.restore(order, x_.leftCols(covariates));
    product_.resize(rows);
    weights_.resize(rows);
    inner_.sample.x = view_columns(x_.data(), x_.cols(), rows, x_.cols()).transposed();
    // Every column is the one product, so that its results go to its feature's place.
    inner_.features = {.table = view_columns(product_.data(), rows, screen.features.table.cols, 0),
                       .rows = {}};
  }

  void fit(Range features) override {
    for (Index feature = features.begin; feature < features.end; ++feature) {
      team_.poll();
      load(feature);
      null_.assign(inner_.sample);
      inner_.null = null_.fit();
      fit_features(inner_)(team_)->fit({feature, feature + 1});
    }
  }

 private:
  void load(Index feature) {
    const Sample& sample = screen_.sample;
    const bool drops = !screen_.features.read(feature, sample, product_.data());
    for (Index row = 0; row < sample.size(); ++row) {
      const bool absent = std::isnan(product_[row]);
      weights_[row] = absent ? 0 : sample.weight(row);
      x_(row, sample.x.cols) = absent ? 0 : product_[row];
      product_[row] = x_(row, sample.x.cols) * treatment_[row];
    }
    inner_.sample.weights = drops ? std::span<const double>(weights_.data(), sample.size()) : sample.weights;
  }

  const Screen& screen_;
  std::span<const double> treatment_;
  Team& team_;
  Screen inner_;
  Regression null_;
  RowMatrix x_;
  Vector product_, weights_;
};

}  // namespace

WorkerFactory fit_interactions(const Screen& screen, std::span<const double> treatment) {
  return [&screen, treatment](Team& team) {
    return std::make_unique<InteractionWorker>(screen, treatment, team);
  };
}

}  // namespace raphson::batch
