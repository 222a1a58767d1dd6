#include "batch/carriers.hpp"

namespace raphson::batch {

void Carriers::prepare(const Regression& regression) {
  const Response& response = regression.sample().response;
  tallies_.setZero(std::ssize(regression.order()));
  regression.for_each_row([&](std::int32_t position, std::int32_t row) {
    tallies_[position] = regression.model().is_event(response, row) ? 1 + kEvent : 1;
  });
}

void Carriers::add(const RowBlock& columns, Index first) {
  for (Index j = 0; j < columns.cols; j += Pack::kSize) {
    const auto tally = [&](Index i) {
      return select(abs(Pack::load(columns.row(i) + j)) > 0, tallies_[first + i], 0);
    };
    Pack sum = 0;
    Index i = 0;
    for (; i + 4 <= columns.rows; i += 4) sum += (tally(i) + tally(i + 1)) + (tally(i + 2) + tally(i + 3));
    for (; i < columns.rows; ++i) sum += tally(i);
    const Pack events(Eigen::internal::pfloor((sum / kEvent).lanes));
    (Pack::load(&totals_(j, 0)) + sum - kEvent * events).store(&totals_(j, 0));
    (Pack::load(&totals_(j, 1)) + events).store(&totals_(j, 1));
  }
}

}  // namespace raphson::batch
