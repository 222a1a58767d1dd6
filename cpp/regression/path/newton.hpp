// Proximal Newton steps with a Hessian that is kept from one lambda to the next. Anderson's acceleration
// makes up for its age.
//
// Coordinate descent minimises the model while that is quick. Once its sweeps have cost as much as a Cholesky
// factor of the nonzero coefficients would, active-set steps take over, which no correlation slows.
#pragma once

#include <span>

#include "parallel/team.hpp"
#include "regression/path/factor.hpp"
#include "regression/path/lane.hpp"

namespace raphson::path {

class NewtonSteps {
 public:
  explicit NewtonSteps(const Penalty& penalty) : penalty_(penalty) {}

  // The order of the Hessian.
  Index size() const { return size_; }
  void clear();
  // Unless it has room for `size`, it makes `room`.
  void reserve(Index size, Index room);
  // Its new last columns, from the top down to their own diagonal block.
  void append(const Matrix& columns);

  // Sets the lanes' trials.
  void propose(std::span<const Task> tasks, Team& team);

 private:
  struct Model;

  bool is_solved(const Model& model, const Task& task) const;
  bool is_free(const Block& block, const Vector& z) const { return block.l1 == 0 || block.length(z) > 0; }
  void begin(std::span<const Task> tasks, std::span<Model> models, int sweeps) const;
  void finish(Model& model, const Task& task);
  Index update_cost(const Vector& z) const;
  void clear_factor();
  void update_factor(const Vector& z, double lambda);
  void minimise_on_support(Model& model, Vector& z, double lambda);
  bool step_on_support(Model& model, Vector& z, double lambda);
  void accelerate(Lane& lane, Vector change) const;

  const Penalty& penalty_;
  Matrix hessian_;  // with room to spare
  Index size_ = 0;
  double largest_ = 0;  // of its diagonal

  UpdatedCholesky factor_;
  std::vector<std::int32_t> factored_;  // its blocks
  Vector ridges_, directions_;          // the penalty's curvature that it has for a block: ridge I - d d'
  bool uses_factor_ = false;
  Index slow_sweeps_ = 0, slow_steps_ = 0;  // since the factor was last updated, and last made afresh
};

}  // namespace raphson::path
