#include "survival/parametric/flexible/prediction.hpp"

#include <memory>

#include "survival/parametric/flexible/block.hpp"

namespace raphson::flexible {

void tabulate(const Structure& structure, Function function, const Grid& grid, const double* own,
              double* values, double* slopes, double* signs, Team& team) {
  const Index size = grid.rows * grid.times;
  const Chunks chunks(size, 4096);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    const auto block = std::make_unique<Block>(structure);
    Matrix inputs = Matrix::Zero(kBlockRows, 2 + structure.covariates);
    for (Index first = chunks[chunk].begin, end = chunks[chunk].end; first < end;) {
      Index row = first / grid.times, left = (row + 1) * grid.times - first;
      Subjects rows{0, grid.strata[row], &inputs(0, 1), inputs.data() + 2 * kBlockRows, kBlockRows, own};
      for (; rows.count < std::min(kBlockRows, end - first) && grid.strata[row] == rows.stratum;
           ++rows.count) {
        inputs(rows.count, 0) = grid.y[first + rows.count];
        inputs(rows.count, 1) = grid.eta[row];
        for (Index k = 0; k < structure.covariates; ++k)
          inputs(rows.count, 2 + k) = grid.covariates[row * structure.covariates + k];
        if (--left > 0) continue;
        ++row;
        left = grid.times;
      }

      const double* rates = nullptr;
      if (function == Function::hazard) {
        rates = block->hazard(rows, inputs.data());
      } else {
        block->survival(rows, inputs.data());
      }
      std::copy_n(block->terms.value(), rows.count, values + first);
      for (Index i = 0; i < rows.count && signs != nullptr; ++i)
        signs[first + i] = rates == nullptr ? 1 : rates[i];
      for (Index j = 0; j < structure.own() && slopes != nullptr; ++j)
        std::fill_n(slopes + j * size + first, rows.count, 0.0);
      for (const Block::Cell& cell : slopes == nullptr ? std::span<const Block::Cell>() : block->cells()) {
        Vector::Map(slopes + cell.column * size + first, rows.count) +=
            Vector::Map(block->terms.d(cell.predictor), rows.count)
                .cwiseProduct(Vector::Map(cell.values, rows.count));
      }
      first += rows.count;
    }
  });
}

}  // namespace raphson::flexible
