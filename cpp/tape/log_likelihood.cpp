#include "tape/log_likelihood.hpp"

#include <algorithm>

namespace raphson::tape {

LogLikelihood::LogLikelihood(const Tape& tape, std::span<const Table> inputs, Index rows,
                             std::span<const double> weights, Team& team)
    : tape_(tape),
      team_(team),
      chunks_(block_count(rows), 16),
      weights_(std::ssize(weights)),
      workspaces_(team.size()),
      partial_(tape.outputs, chunks_.count()),
      at_(Vector::Constant(tape.parameters, kNaN)) {
  std::ranges::copy(weights, weights_.data());
  columns_.reset(tape, rows);
  team.for_each(chunks_.count(), [&](Index chunk, int worker) {
    Evaluator& evaluator = workspace(worker).evaluator;
    for_each_block(chunks_[chunk], rows, [&](Range part) { evaluator.hoist(inputs, 0, part, columns_); });
  });
}

LogLikelihood::Workspace& LogLikelihood::workspace(int worker) {
  if (!workspaces_[worker]) workspaces_[worker] = std::make_unique<Workspace>(tape_);
  return *workspaces_[worker];
}

void LogLikelihood::add_block(Workspace& space, Range rows) const {
  space.evaluator.all_outputs(columns_, rows, space.block);
  const Index count = rows.size();
  for (Index k = 0; k < tape_.outputs; ++k) {
    double* terms = space.block.column(k);
    // Two sums at once hide the latency of the additions.
    const Index end = (count + 2 * Pack::kSize - 1) / (2 * Pack::kSize) * (2 * Pack::kSize);
    std::fill(terms + count, terms + end, 0.0);
    for (Index i = 0; !weights_.empty() && i < count; i += Pack::kSize) {
      (Pack::load(terms + i) * Pack::load(&weights_[rows.begin + i])).store(terms + i);
    }
    Pack even = 0, odd = 0;
    for (Index i = 0; i < end; i += 2 * Pack::kSize) {
      even += Pack::load(terms + i);
      odd += Pack::load(terms + i + Pack::kSize);
    }
    space.sums[k] += even + odd;
  }
}

void LogLikelihood::evaluate(const double* x) {
  if (std::equal(at_.begin(), at_.end(), x)) return;
  team_.poll();
  team_.for_each(chunks_.count(), [&](Index chunk, int worker) {
    Workspace& space = workspace(worker);
    space.evaluator.move_to(x);
    space.sums.assign(tape_.outputs, 0);
    for_each_block(chunks_[chunk], columns_.rows(), [&](Range rows) { add_block(space, rows); });
    for (Index k = 0; k < tape_.outputs; ++k) partial_(k, chunk) = space.sums[k].sum();
  });
  sums_.setZero(tape_.outputs);
  for (Index chunk = 0; chunk < chunks_.count(); ++chunk) sums_ += partial_.col(chunk);
  std::copy_n(x, at_.size(), at_.data());
}

void LogLikelihood::Part::call(const double* x, const double* /*direction*/, double* out) {
  whole.evaluate(x);
  const Index n = whole.at_.size();
  const double* sums = whole.sums_.data();
  if (order == Order::value) *out = sums[whole.sums_.size() - 1];
  for (Index j = 0; order == Order::gradient && j < n; ++j) out[j] = sums[j];
  if (order != Order::hessian) return;
  sums += n;
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i <= j; ++i) out[i * n + j] = out[j * n + i] = *sums++;
  }
}

}  // namespace raphson::tape
