#include "regression/row_scores.hpp"

#include "linalg/buffer.hpp"

namespace raphson {

void write_scores(const Scores& scores, std::span<const double> divisors, double* out, Team& team) {
  const Index cols = scores.cols;
  touch_pages(out, scores.rows * cols, team);
  const auto write = [&](Index /*part*/, const RowBlock& block, const std::int32_t* owners) {
    for (Index k = 0; k < block.rows; ++k) {
      const double* ahead = out + owners[std::min(k + 16, block.rows - 1)] * cols;
      for (Index j = 0; j < cols; j += 8) __builtin_prefetch(ahead + j, 1);
      const double factor = divisors.empty() ? 1 : 1 / divisors[owners[k]];
      Eigen::Map<Vector>(out + owners[k] * cols, cols) +=
          factor * Eigen::Map<const Vector>(block.row(k), cols);
    }
  };
  Team alone(1, [&] { team.poll(); });  // a row's pieces may lie in any two parts
  scores.emit(scores.whole_rows ? team : alone, write);
}

}  // namespace raphson
