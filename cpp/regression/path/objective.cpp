#include "regression/path/objective.hpp"

#include <utility>

namespace raphson::path {

Objective::Objective(const Standardised& x, const LossModel& model, const Sample& sample, Team& team)
    : x(x), team(team), model_(model), sample_(sample), seats_(std::min(team.size(), 8)) {
  seats_[0].loss = model.loss(sample);
}

// Calls work(k, seat) for each k below `count`.
template <class Work>
void Objective::share(Index count, const Work& work) {
  const Index tasks = std::clamp<Index>(count * x.rows() / 4096, 1, std::min(count, std::ssize(seats_)));
  team.for_each(tasks, [&](Index task, int /*worker*/) {
    Seat& seat = seats_[task];
    if (!seat.loss) seat.loss = model_.loss(sample_);
    for (Index k = task; k < count; k += tasks) work(k, seat);
  });
}

void Objective::predict(Positions columns, const Matrix& coef, Vectors out) const {
  std::vector<std::int32_t> used, places;
  for (std::int32_t j = 0; j < coef.rows(); ++j) {
    if ((coef.row(j).array() == 0).all()) continue;
    used.push_back(columns[j]);
    places.push_back(j);
  }
  x.multiply(used, coef(places, Eigen::placeholders::all), out);
}

Vector Objective::evaluate(Positions columns, const Matrix& coef, std::span<Rows* const> rows) {
  std::vector<double*> etas;
  for (Rows* own : rows) {
    own->eta.reset(x.rows());
    own->slopes.reset(x.rows());
    etas.push_back(own->eta.data());
  }
  predict(columns, coef, etas);
  Vector values(coef.cols());
  share(coef.cols(), [&](Index k, Seat& seat) {
    values[k] = seat.loss->evaluate(etas[k], rows[k]->slopes.data()) / x.total_weight;
    seat.has_hessian = false;
  });
  return values;
}

Matrix Objective::gradients(Positions columns, std::span<Rows* const> rows) const {
  std::vector<double*> slopes;
  for (Rows* own : rows) slopes.push_back(own->slopes.data());
  Matrix products = x.correlate(columns, slopes);
  products /= x.total_weight;
  return products;
}

void Objective::set_hessian(Positions columns, const Vector& coef) {
  hessian_eta_.reset(x.rows());
  predict(columns, coef, std::array{hessian_eta_.data()});
  for (Seat& seat : seats_) seat.has_hessian = false;
}

Matrix Objective::hessian(Positions columns, Index count) {
  if (std::ssize(panel_) < count) panel_.resize(count);
  std::vector<double*> products;
  for (Index k = 0; k < count; ++k) {
    panel_[k].reset(x.rows());
    products.push_back(panel_[k].data());
  }
  const Positions added = columns.last(count);
  share(count, [&](Index k, Seat& seat) {
    if (!std::exchange(seat.has_hessian, true)) seat.loss->set_hessian(hessian_eta_.data());
    seat.column.reset(x.rows());
    x.write(added[k], seat.column.data());
    seat.loss->multiply(seat.column.data(), products[k]);
  });
  return x.correlate(columns, products) / x.total_weight;
}

Matrix Objective::bend(const Matrix& vectors) {
  Matrix products(vectors.rows(), vectors.cols());
  if (vectors.size() == 0) return products;
  share(vectors.cols(), [&](Index k, Seat& seat) {
    if (!std::exchange(seat.has_hessian, true)) seat.loss->set_hessian(hessian_eta_.data());
    seat.loss->multiply(&vectors(0, k), &products(0, k));
  });
  return products / x.total_weight;
}

}  // namespace raphson::path
