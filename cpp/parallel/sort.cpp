// A most-significant-digit radix sort whose digit spans just the keys at hand, so ties and clusters cost
// nothing.
#include "parallel/sort.hpp"

#include <array>
#include <utility>
#include <vector>

namespace raphson {
namespace {

using Index = std::ptrdiff_t;
constexpr int kMostBits = 11;
constexpr Index kShort = 24;        // items that insertion sorts faster
constexpr Index kShared = 1 << 13;  // items that are worth splitting among threads
using Counts = std::array<std::int32_t, 1 << kMostBits>;

struct KeyRange {
  void add(std::span<const SortItem> items) {
    for (const SortItem& item : items) {
      low = std::min(low, item.key);
      high = std::max(high, item.key);
    }
  }

  std::uint64_t low = UINT64_MAX, high = 0;
};

struct Digit {
  // About two buckets for each item, up to what the cache holds.
  Digit(KeyRange keys, Index items) : low(keys.low) {
    const int bits = std::min<int>(kMostBits, std::bit_width<std::size_t>(items) + 1);
    shift = std::max<int>(0, static_cast<int>(std::bit_width(keys.high - low)) - bits);
    buckets = static_cast<Index>((keys.high - low) >> shift) + 1;
  }

  std::size_t operator()(const SortItem& item) const { return (item.key - low) >> shift; }

  std::uint64_t low;
  int shift;
  Index buckets;
};

// Inserts from[0, size) into to[0, size), which may be the same items.
void insertion_sort(const SortItem* from, SortItem* to, Index size) {
  for (Index i = 0; i < size; ++i) {
    const SortItem item = from[i];
    Index k = i;
    for (; k > 0 && to[k - 1].key > item.key; --k) to[k] = to[k - 1];
    to[k] = item;
  }
}

void sort_alone(SortItem* items, SortItem* spare, Index size) {
  if (size <= kShort) return insertion_sort(items, items, size);
  const std::span all(items, size);
  KeyRange keys;
  keys.add(all);
  if (keys.low == keys.high) return;
  const Digit digit(keys, size);
  Counts next;
  std::fill_n(next.begin(), digit.buckets, 0);
  for (const SortItem& item : all) ++next[digit(item)];
  std::int32_t start = 0, largest = 0;
  for (Index b = 0; b < digit.buckets; ++b) {
    largest = std::max(largest, next[b]);
    start += std::exchange(next[b], start);
  }
  for (const SortItem& item : all) spare[next[digit(item)]++] = item;
  for (Index b = 0, begin = 0; largest > kShort && b < digit.buckets; begin = next[b++]) {
    if (next[b] - begin > kShort) sort_alone(spare + begin, items + begin, next[b] - begin);
  }
  insertion_sort(spare, items, size);  // no item is now more than kShort from its place
}

// Deals the items into buckets on all threads, which then sort the buckets.
void sort_together(SortItem* items, SortItem* spare, Index size, Team& team) {
  const Chunks chunks(size, kShared / 2, 32);
  const auto part = [&](Index chunk) { return std::span(items + chunks[chunk].begin, chunks[chunk].size()); };
  std::vector<KeyRange> ranges(chunks.count());
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    KeyRange keys;
    keys.add(part(chunk));
    ranges[chunk] = keys;
  });
  KeyRange keys;
  for (const KeyRange& range : ranges)
    keys = {std::min(keys.low, range.low), std::max(keys.high, range.high)};
  if (keys.low == keys.high) return;

  const Digit digit(keys, size);
  std::vector<Counts> next(chunks.count());
  team.for_each(chunks.count(), [&, digit](Index chunk, int /*worker*/) {
    for (const SortItem& item : part(chunk)) ++next[chunk][digit(item)];
  });
  std::vector<std::int32_t> bounds{0};
  for (Index b = 0; b < digit.buckets; ++b) {
    std::int32_t start = bounds.back();
    for (Counts& counts : next) start += std::exchange(counts[b], start);
    bounds.push_back(start);
  }
  team.for_each(chunks.count(), [&, digit](Index chunk, int /*worker*/) {
    for (const SortItem& item : part(chunk)) spare[next[chunk][digit(item)]++] = item;
  });
  sort_groups(spare, items, bounds, team);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    std::copy_n(spare + chunks[chunk].begin, chunks[chunk].size(), part(chunk).begin());
  });
}

}  // namespace

void sort_groups(SortItem* items, SortItem* spare, std::span<const std::int32_t> bounds, Team& team) {
  const Index groups = std::ssize(bounds) - 1, total = bounds.back();
  const Index large = std::max(kShared, total / 8);
  const Chunks chunks(total, 4096);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    const auto [begin, end] = chunks[chunk];
    for (Index g = std::ranges::lower_bound(bounds, begin) - bounds.begin(); bounds[g] < end; ++g) {
      const Index size = bounds[g + 1] - bounds[g];
      if (size < large) sort_alone(items + bounds[g], spare + bounds[g], size);
    }
  });
  for (Index g = 0; g < groups; ++g) {
    const Index size = bounds[g + 1] - bounds[g];
    if (size >= large) sort_together(items + bounds[g], spare + bounds[g], size, team);
  }
}

}  // namespace raphson
