#include "survival/metrics/auc.hpp"

#include <array>

namespace raphson::metrics {

Auc::Auc(Index rows) : items_(2 * rows) {
  ranks_.assign(rows, 0);
  for (std::int32_t row = 0; row < rows; ++row) items_[row] = {0, row, 0};
}

void Auc::rank(std::span<const double> risks, Team& team) {
  const std::span items(items_.data(), size());
  for (SortItem& item : items) item.key = sort_key(risks[item.row]);
  if (!std::ranges::is_sorted(items, {}, &SortItem::key)) {
    const std::array bounds{0, static_cast<std::int32_t>(size())};
    sort_groups(items.data(), items.data() + size(), bounds, team);
  }
  std::int32_t rank = 0;
  for (Index k = 0; k < size(); ++k) {
    rank += k > 0 && items[k].key != items[k - 1].key;
    ranks_[items[k].row] = rank;
  }
  distinct_ = rank + 1;
}

double Auc::evaluate(double* weights) {
  const auto split = [](double weight) {
    return Weights{(std::abs(weight) + weight) / 2, (std::abs(weight) - weight) / 2};
  };
  by_rank_.assign(std::max<Index>(distinct_, 1), {0, 0});
  for (Index i = 0; i < size(); ++i) {
    const Weights own = split(weights[i]);
    by_rank_[ranks_[i]].cases += own.cases;
    by_rank_[ranks_[i]].controls += own.controls;
  }
  Weights total{0, 0};
  double concordant = 0;
  for (Weights& below : by_rank_) {
    const Weights tied = below;
    below = {total.cases + tied.cases / 2, total.controls + tied.controls / 2};
    total = {total.cases + tied.cases, total.controls + tied.controls};
    concordant += tied.cases * below.controls;
  }
  const double pairs = total.cases * total.controls, value = std::min(concordant / pairs, 1.0);
  const double scale = 1 / pairs, discordant = (1 - value) * total.cases, usual = value * total.controls;
  for (Index i = 0; i < size(); ++i) {
    const Weights own = split(weights[i]), below = by_rank_[ranks_[i]];
    weights[i] = scale * (own.cases * (below.controls - usual) + own.controls * (discordant - below.cases));
  }
  return value;
}

}  // namespace raphson::metrics
