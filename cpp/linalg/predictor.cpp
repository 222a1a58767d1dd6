#include "linalg/predictor.hpp"

#include "linalg/rows.hpp"

namespace raphson {

void linear_predictor(const Table& x, std::span<const double> centre, std::span<const double> b, double* out,
                      Team& team) {
  const Chunks chunks(x.rows, 4096);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    x.visit([&](auto cells) {
      for_each_block(chunks[chunk], [&](Range block) {
        std::fill(out + block.begin, out + block.end, 0.0);
        for (Index j = 0; j < x.cols; ++j) {
          const double middle = centre[j], factor = b[j];
          for (Index i = block.begin; i < block.end; ++i) out[i] += (cells(i, j) - middle) * factor;
        }
      });
    });
  });
}

}  // namespace raphson
