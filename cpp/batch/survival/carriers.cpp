#include "batch/survival/carriers.hpp"

namespace raphson::batch {

void Carriers::prepare(const Regression& regression) {
  const parametric::Columns& rows = regression.sample().rows;
  counts_.setZero(2, std::ssize(regression.order()));
  regression.for_each_row([&](std::int32_t place, std::int32_t row) {
    const bool event = rows.event[row] && (rows.upper.empty() || rows.upper[row] < kInfinity);
    counts_.col(place) << 1, event ? 1 : 0;
  });
}

void Carriers::add(const RowBlock& columns, Index first) {
  for (Index j = 0; j < columns.cols; j += Pack::kSize) {
    Pack rows = Pack::load(&totals_(j, 0)), events = Pack::load(&totals_(j, 1));
    for (Index i = 0; i < columns.rows; ++i) {
      const Mask carries = abs(Pack::load(columns.row(i) + j)) > 0;
      rows += select(carries, counts_(0, first + i), 0);
      events += select(carries, counts_(1, first + i), 0);
    }
    rows.store(&totals_(j, 0));
    events.store(&totals_(j, 1));
  }
}

}  // namespace raphson::batch
