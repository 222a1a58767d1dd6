// One model, fitted to sample after sample.
#pragma once

#include <memory>

#include "regression/estimator.hpp"
#include "regression/model.hpp"

namespace raphson::batch {

enum class Robust { never, always, if_fractional_weights };

// What every fit of a batch is to do.
struct Specification {
  Index parameters(Index cols) const { return model->traits.parameters(cols, strata); }

  const Model* model = nullptr;
  Robust robust = Robust::never;
  EstimationOptions options;  // for the widest model: all of the columns and strata
  Index strata = 1;           // in the whole sample
};

// One thread's workspace. Parameters are the model's own, centred ones until `finish`.
class Regression {
 public:
  Regression(const Specification& specification, Team& team)
      : specification_(specification),
        team_(team),
        model_(specification.model->blank()),
        fitter_(model_->fitter(team)) {}

  // Sorts the sample, which must stay in place until the next is assigned.
  void assign(const Sample& sample);
  // The same for some rows of `whole`, none of them twice.
  void assign(const Sample& whole, Positions rows);
  // The same for rows that may repeat: see Subset::assign. It is quicker if they are most of the whole, which
  // must be the same sample in every call.
  void resample(const Sample& whole, Positions rows, Positions new_strata = {});

  const Model& model() const { return *model_; }
  // See Model::Sorted.
  Covariates& covariates() { return model_->covariates(); }
  Positions order() const { return model_->sorted().order; }
  Index active() const { return model_->sorted().active; }
  // What `order` refers to.
  const Sample& sample() const { return sample_; }
  // The row behind each sorted row, in the sample or in the whole.
  void find_origins(std::vector<std::int32_t>& origins) const;
  // Calls work(position, row) once for each row of positive weight, with its first position among the sorted.
  template <class Work>
  void for_each_row(const Work& work) const {
    std::vector<bool> seen(sample_.size());
    std::int32_t position = 0;
    for (const std::int32_t row : order()) {
      if (!seen[row] && sample_.weight(row) > 0) work(position, row);
      seen[row] = true;
      ++position;
    }
  }

  // See Model::Fitter.
  void evaluate(Point& point, Order order) { fitter_->evaluate(point, order); }
  void predictor_derivatives(const Vector& x, Vector& slopes, Vector& informations);
  void expand(const Vector& x, Expansion& expansion) { fitter_->expand(sample_, x, expansion); }
  // The sum of u u' over the clusters, where u is a cluster's score.
  Matrix score_products(const Vector& x);

  Index rows() const { return rows_; }  // of positive weight
  Index events() const { return rows_ > 0 ? model_->sorted().events : 0; }
  Index size() const { return model_->traits.parameters(cols(), sample_.strata); }

  // Each parameter's position among those of a model with all of the whole sample's strata.
  const std::vector<Index>& positions();
  // From the caller's parameters for such a model to this model's own.
  void localise(const Vector& whole, Vector& x);

  // The single fit. The result is valid until the next.
  Estimate& fit();
  // The same estimates from a warm start. Unless Newton's method soon converges from `start`, with just these
  // parameters aliased, it is `fit`. It leaves loglik_start undefined. A looser `tolerance` suits a
  // caller that needs only the log-likelihood, whose error is of the order of its cube.
  Estimate& fit_near(const Vector& start, const std::vector<Index>& aliased, double tolerance = 0);
  // The fit with one coefficient held at zero.
  Estimate& fit_without(Index coefficient);

  // Gives the last fit any robust covariance, and turns it into the caller's parameters.
  void finish();

 private:
  Index cols() const { return rows_ > 0 ? model_->sorted().x.cols() : sample_.x.cols; }
  template <class Rows>
  void view(const Sample& sample, const Rows& rows);
  void set_options();

  const Specification& specification_;
  Team& team_;
  std::unique_ptr<Model> model_;
  std::unique_ptr<Model::Fitter> fitter_;
  Sample sample_;
  Subset subset_;
  Positions origins_;  // of the sample's rows, if it is subset_
  Index rows_ = 0;
  bool robust_ = false;
  std::vector<Index> positions_;
  EstimationOptions options_;
  Estimator estimator_;
  Estimate estimate_;
};

}  // namespace raphson::batch
