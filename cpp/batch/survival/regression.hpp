// The Cox model and the parametric ones behind one interface, as a batch needs them.
#pragma once

#include <memory>

#include "batch/survival/sample.hpp"
#include "linalg/sandwich.hpp"
#include "optimize/estimator.hpp"
#include "survival/cox/data.hpp"
#include "survival/parametric/family.hpp"

namespace raphson::batch {

enum class Robust { never, always, if_fractional_weights };

// What every fit of a batch is to do.
struct Specification {
  // The parameters are any intercept, a coefficient for each column, and then any scales and shape.
  Index intercepts() const { return family != nullptr ? 1 : 0; }
  Index parameters(Index cols, Index strata) const {
    return family != nullptr ? family->parameters(cols, strata) : cols;
  }

  const parametric::Family* family = nullptr;  // null for Cox's model
  cox::Ties ties = cox::Ties::efron;
  bool firth = false;
  Robust robust = Robust::never;
  EstimationOptions options;  // for the widest model: all of the columns and strata
  Index strata = 1;           // in the whole sample
};

// One thread's workspace for fit after fit. Parameters are the model's own, centred ones until `finish`.
class Regression : public Likelihood {
 public:
  static std::unique_ptr<Regression> make(const Specification& specification, Team& team);

  // Sorts the sample, which must stay in place until the next is assigned.
  void assign(const Sample& sample);

  // The same for some rows of `whole`. See Subset::assign.
  void assign(const Sample& whole, Positions rows, Positions new_strata = {});
  // The same, and quicker if the rows are most of the whole, which must be the same sample in every call.
  void resample(const Sample& whole, Positions rows);

  // The sorted X. Its columns may be changed between fits.
  virtual Covariates& covariates() = 0;
  // The row behind each of its rows, in the sample or in the whole. The first `active` bear on the fit.
  void find_origins(std::vector<std::int32_t>& origins) const;
  virtual Index active() const = 0;

  // What the regression was sorted from, and the row of it behind each sorted row. A row may stand twice.
  const Sample& sample() const { return sample_; }
  virtual Positions order() const = 0;
  // Calls work(place, row) once for each row of positive weight, with its first place among the sorted.
  template <class Work>
  void for_each_row(const Work& work) const {
    std::vector<bool> seen(sample_.rows.size());
    std::int32_t place = 0;
    for (const std::int32_t row : order()) {
      if (!seen[row] && sample_.rows.weight(row) > 0) work(place, row);
      seen[row] = true;
      ++place;
    }
  }
  // The strata of the sample's rows, if each has an intercept of its own.
  virtual Positions absorbed_strata() const { return {}; }
  // The slope of the log-likelihood in the linear predictor of each of the sample's rows, and its
  // information.
  virtual void predictor_derivatives(const Vector& x, Vector& slopes, Vector& informations) = 0;
  // The sum of those slopes' squares over the sum of the informations: about 1 if the model holds.
  double dispersion(const Vector& x);
  // The sum of u u' over the clusters, where u is a cluster's score.
  Matrix score_products(const Vector& x);

  Index rows() const { return rows_; }  // of positive weight
  Index events() const { return rows_ > 0 ? sorted_events() : 0; }
  Index size() const;  // the number of parameters

  // Each parameter's position among those of a model with all of the whole sample's strata.
  const std::vector<Index>& places();
  // From the caller's parameters for such a model to this model's own.
  void localise(const Vector& whole, Vector& x);

  // The single fit. The result is valid until the next.
  Estimate& fit();
  // The same estimates by a short cut. Unless Newton's method soon converges from `start`, with just these
  // parameters aliased, it is `fit`. It leaves loglik_start undefined. A looser `tolerance` suits a
  // caller that needs only the log-likelihood, whose error is of the order of its cube.
  Estimate& fit_near(const Vector& start, const std::vector<Index>& aliased, double tolerance = 0);

  // The fit with one coefficient held at zero.
  Estimate& fit_without(Index coefficient);

  // Gives the last fit any robust covariance, and turns it into the caller's parameters.
  void finish();
  virtual void uncentre(Vector& /*x*/) const {}

 protected:
  Regression(const Specification& specification, Team& team) : specification_(specification), team_(team) {}

  const Vector& near() const { return *start_; }  // the start, during fit_near

  const Specification& specification_;
  Team& team_;
  EstimationOptions options_;
  Estimate estimate_;

 private:
  virtual void sort(const Sample& sample) = 0;
  // Sorts some rows of the whole in place, without a Subset, or returns false.
  virtual bool sort_part(const Sample& /*whole*/, Positions /*rows*/) { return false; }
  virtual Index sorted_events() const = 0;
  virtual void fit_from_scratch() = 0;  // sets estimate_
  virtual Scores scores(const Vector& x) = 0;
  virtual void centre(Vector& /*x*/) const {}
  virtual void uncentre(Matrix& /*cov*/) const {}
  virtual void settle() {}  // prepares a failed estimate_ for `finish`
  virtual bool suits_short_cut() const = 0;
  virtual void confirm() {}  // does to the short cut's estimate_ what the single fit does after its solver

  void start(Vector& x) final { x = *start_; }
  template <class Rows>
  void view(const Sample& sample, const Rows& rows);
  void set_options();

  Sample sample_;
  Subset subset_;
  Positions origins_;  // of the sample's rows, if it is subset_
  Index rows_ = 0;
  bool robust_ = false;
  std::vector<Index> places_;
  const Vector* start_ = nullptr;
  Estimator estimator_;
};

}  // namespace raphson::batch
