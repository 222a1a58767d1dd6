#include "survival/competing/data.hpp"

#include "survival/sample.hpp"

namespace raphson::competing {
namespace {

constexpr std::int32_t kCause = 1, kCompeting = 2;

}  // namespace

void Data::assign(const Sample& sample, bool exact_censoring, Team& team) {
  const SurvivalRows all = survival_rows(sample);
  const auto competing = sample.response["competing"], numbers = sample.response["censoring"];
  rows = all.size();
  causes_.reset(rows);
  for (Index row = 0; row < rows; ++row)
    causes_[row] = std::max(kCause * all.event[row], kCompeting * (!competing.empty() && competing[row] > 0));
  history_.assign(all, causes_, team);

  SurvivalRows grouped = all;
  groups_.reset(std::ssize(numbers));
  if (!numbers.empty()) {
    std::ranges::transform(numbers, groups_.data(),
                           [](double code) { return static_cast<std::int32_t>(code); });
    grouped.stratum = groups_;
    grouped.strata = std::ranges::max(groups_) + 1;
    by_group_.assign(grouped, causes_, team);
    exits_.reset(rows);
    for (Index group = 0; group < grouped.strata; ++group) {
      for (const Move& move : by_group_.of(group))
        exits_[move.row] = static_cast<std::int32_t>(by_group_.position(move));
    }
  }
  censoring.assign(numbers.empty() ? history_ : by_group_, exact_censoring);

  find_times();
  for (Buffer<std::int32_t>* values : {&order, &ends, &slots}) values->reset(rows);
  weights.reset(rows);
  censored.reset(rows);
  spans.reset(rows);
  event_weights.reset(rows);
  firsts_.reset(all.entry.empty() ? 0 : rows);
  layer_numbers_.assign(grouped.strata, -1);
  layers.clear();
  late = {};
  active = events = 0;
  std::vector<const Move*> idle;
  for (Index stratum = 0; stratum < all.strata; ++stratum) add_rows(stratum, idle);

  present = active;
  for (const Move* move : idle) place(present++, *move);
  for (std::int32_t row = 0, next = static_cast<std::int32_t>(present); next < rows; ++row) {
    if (all.weight(row) == 0) order[next++] = row;
  }
  offsets.reset(all.offset.empty() ? 0 : active);
  for (Stratum& stratum : strata) {
    if (offsets.empty() || stratum.times.size() == 0) continue;
    stratum.offset = all.offset[order[stratum.anchor]];
    for (Index i = stratum.rows.begin; i < stratum.rows.end; ++i)
      offsets[i] = all.offset[order[i]] - stratum.offset;
  }
  x.assign(sample.x, order, active, team);
}

void Data::find_times() {
  times.resize(rows + 1);
  counts.resize(rows + 1);
  strata.clear();
  Index size = 0;
  for (Index stratum = 0; stratum < history_.strata(); ++stratum) {
    const Index first = size;
    for_each_time(history_.of(stratum), [&](double time, Moves moves) {
      double count = 0;
      for (const Move& move : moves) count += history_.weight(move) * (move.tag == kCause);
      times[size] = time;
      counts[size] = count;
      size += count > 0;
    });
    strata.push_back({.rows = {}, .times = {first, size}, .anchor = 0, .offset = 0});
  }
  times.resize(size);
  counts.resize(size);
}

void Data::add_rows(Index code, std::vector<const Move*>& idle) {
  Stratum& stratum = strata[code];
  const Range indices = stratum.times;
  stratum.rows.begin = active;
  auto end = static_cast<std::int32_t>(indices.begin);
  for_each_time(history_.of(code), [&](double time, Moves moves) {
    end += end < indices.end && times[end] == time;
    for (const Move& move : moves) {
      if (move.tag == kEnters) {
        firsts_[move.row] = end;
        continue;
      }
      const Index first = firsts_.empty() ? indices.begin : firsts_[move.row];
      const bool has_tail = move.tag == kCompeting && end < indices.end, is_event = move.tag == kCause;
      if (first == end && !has_tail) {
        idle.push_back(&move);
        continue;
      }
      const auto i = static_cast<std::int32_t>(active++);
      place(i, move);
      event_weights[i] = weights[i] * is_event;
      events += is_event;
      stratum.anchor = is_event ? i : stratum.anchor;
      ends[i] = end;
      slots[i] = first == indices.begin && first < end ? end - 1 : static_cast<std::int32_t>(size());
      if (first > indices.begin && first < end) {
        late.rows.push_back(i);
        late.firsts.push_back(first);
        late.ends.push_back(end);
      }
      if (!has_tail) continue;
      const Index group = groups_.empty() ? code : groups_[move.row];
      Layer& layer = layer_of(group, indices);
      const std::int32_t next = befores_[layer_numbers_[group]][end - indices.begin];
      layer.tails.push_back({i, end, censoring.ratio(next, spans[i].before)});
    }
  });
  stratum.rows.end = active;
  for (const std::int32_t group : seen_) layer_numbers_[group] = -1;
  seen_.clear();
}

void Data::place(Index row, const Move& move) {
  order[row] = move.row;
  weights[row] = history_.weight(move);
  censored[row] = move.tag == kCensored;
  spans[row] = censoring.span(groups_.empty() ? history_.position(move) : exits_[move.row]);
}

Data::Layer& Data::layer_of(Index group, Range indices) {
  std::int32_t& number = layer_numbers_[group];
  if (number >= 0) return layers[number];
  number = static_cast<std::int32_t>(seen_.size());
  seen_.push_back(static_cast<std::int32_t>(group));
  if (number == std::ssize(layers))
    layers.push_back({{}, std::vector<double>(size()), std::vector<std::int32_t>(size())});
  befores_.resize(layers.size());
  Layer& layer = layers[number];
  std::vector<std::int32_t>& befores = befores_[number];
  befores.resize(indices.size());
  std::int32_t before = censoring.start(group);
  for (Index k = indices.begin; k < indices.end; ++k) {
    const std::int32_t previous = std::exchange(before, censoring.before(group, times[k], before));
    befores[k - indices.begin] = before;
    layer.decays[k] = k > indices.begin ? censoring.ratio(before, previous) : 0;
    layer.lasts[k] = censoring.last(group, times[k], before);
  }
  return layer;
}

}  // namespace raphson::competing
