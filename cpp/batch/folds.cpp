#include "batch/folds.hpp"

namespace raphson::batch {
namespace {

class FoldWorker final : public Worker {
 public:
  FoldWorker(const Folds& folds, Team& alone)
      : folds_(folds),
        team_(folds.threads, [&alone] { alone.poll(); }),
        eta_(folds.x.rows()),
        slopes_(eta_.size()) {
    if (folds.ranking == nullptr) whole_ = folds.model.loss(folds.sample);
  }

  void fit(Range fits) override {
    for (Index fold = fits.begin; fold < fits.end; ++fold) {
      const Sample training = part(folds_.sample, fold, false, training_weights_);
      const Sample held_out = whole_ ? Sample() : part(*folds_.ranking, fold, true, held_out_weights_);
      Index cell = fold * std::ssize(folds_.options.lambdas);
      const auto score = [&](const path::Point& point, const double* eta, double origin) {
        eta_ = Vector::Map(eta, eta_.size());
        folds_.scores[cell] = whole_ ? deviance(origin) - point.deviance : concordance(held_out);
        folds_.residuals[cell++] = point.residual;
      };
      path::solve_path(folds_.x, folds_.model, training, folds_.options, score, team_);
    }
  }

 private:
  // The sample with weight only inside a fold, or only outside it.
  Sample part(Sample sample, Index fold, bool inside, std::vector<double>& weights) const {
    weights.resize(sample.size());
    for (Index row = 0; row < sample.size(); ++row)
      weights[row] = (folds_.codes[row] == folds_.first + fold) == inside ? sample.weight(row) : 0;
    sample.weights = weights;
    return sample;
  }

  double deviance(double origin) {
    eta_.array() += origin - whole_->origin();
    return 2 * (whole_->evaluate(eta_.data(), slopes_.data()) - whole_->saturated());
  }

  double concordance(const Sample& rows) {
    if (!rows.offset.empty()) eta_ += Vector::Map(rows.offset.data(), eta_.size());
    return folds_.concordance(rows, std::span(eta_.data(), eta_.size()), team_);
  }

  const Folds& folds_;
  Team team_;
  std::unique_ptr<path::Loss> whole_;
  Vector eta_, slopes_;
  std::vector<double> training_weights_, held_out_weights_;
};

}  // namespace

std::unique_ptr<Worker> fold_worker(const Folds& folds, Team& alone) {
  return std::make_unique<FoldWorker>(folds, alone);
}

}  // namespace raphson::batch
