#include "batch/departures.hpp"

#include <bit>
#include <cmath>

#include "linalg/bytes.hpp"

namespace raphson::batch {
namespace {

constexpr Index kListedBytes = Index{1} << 25;
constexpr Index kTileWords = Departures::kTileRows / 64;

using Marks = std::array<std::uint64_t, kTileWords>;  // a bit for each row of a tile

// Tells the kinds of one column's departures apart.
class Kinds {
 public:
  Kinds(double usual, double missing_code) : levels_(Departures::levels(usual)), missing_code_(missing_code) {
    of_bytes_.fill(Departures::kOther);
    for (const double value : {levels_[0], levels_[1], missing_code}) {
      if (!std::isnan(value)) of_bytes_[static_cast<std::uint8_t>(static_cast<int>(value))] = of(value);
    }
  }

  // In arithmetic, as a branch could not be predicted.
  Departures::Kind of(double value) const {
    const bool missing = std::isnan(value) | (value == missing_code_);
    return static_cast<Departures::Kind>(3 - 3 * (value == levels_[0]) - 2 * (value == levels_[1]) - missing);
  }
  Departures::Kind of(std::int8_t value) const { return of_bytes_[static_cast<std::uint8_t>(value)]; }

 private:
  std::array<double, 2> levels_;
  double missing_code_;
  std::array<Departures::Kind, 256> of_bytes_;
};

double find_usual(const Table& table, Index col, double missing_code) {
  constexpr Index kProbes = 63;
  std::array<double, kProbes> probes{};
  table.visit([&](auto cells) {
    for (Index k = 0; k < kProbes; ++k) {
      const double value = cells((2 * k + 1) * table.rows / (2 * kProbes), col);
      probes[k] = std::isfinite(value) && value != missing_code ? value : 0;
    }
  });
  std::ranges::nth_element(probes, probes.begin() + kProbes / 2);
  return probes[kProbes / 2];
}

// The places of the bits that are set in each byte.
struct SetBits {
  constexpr SetBits() {
    for (int byte = 0; byte < 256; ++byte) {
      for (std::uint16_t bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1) != 0) places[byte][counts[byte]++] = bit;
      }
    }
  }

  alignas(16) std::array<std::uint16_t, 8> places[256]{};
  std::uint8_t counts[256]{};
};

constexpr SetBits kSetBits;

// These two write past the last place, which is cheaper than a branch that cannot be predicted.
void list_few(const Marks& marks, std::uint16_t* out) {
  constexpr std::uint64_t kLast = std::uint64_t{1} << 63;  // spares a test for zero
  for (Index word = 0; word < kTileWords; ++word) {
    std::uint64_t bits = marks[word];
    std::uint16_t* end = out + std::popcount(bits);
    do {
#pragma GCC unroll 4
      for (int k = 0; k < 4; ++k, bits &= bits - 1)
        *out++ = static_cast<std::uint16_t>(64 * word + std::countr_zero(bits | kLast));
    } while (out < end);
    out = end;
  }
}

void list_many(const Marks& marks, std::uint16_t* out) {
  static_assert(std::endian::native == std::endian::little);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(marks.data());
  std::array<std::uint16_t, 8> firsts{};
#pragma GCC unroll 4
  for (Index k = 0; k < 8 * kTileWords; ++k) {
    const std::uint8_t byte = bytes[k];
    std::array<std::uint16_t, 8> places = kSetBits.places[byte];
    for (int i = 0; i < 8; ++i) {
      places[i] += firsts[i];
      firsts[i] += 8;
    }
    std::memcpy(out, places.data(), sizeof places);
    out += kSetBits.counts[byte];
  }
}

// `out` has room for eight more.
std::span<const std::uint16_t> list_marks(const Marks& marks, std::uint16_t* out) {
  std::size_t count = 0;
  for (const std::uint64_t word : marks) count += std::popcount(word);
  if (count > 0) (count < 2 * kTileWords ? list_few : list_many)(marks, out);
  return {out, count};
}

}  // namespace

bool Departures::is_full() const {
  return cols() >= kMostColumns || 2 * count_ + 8 * std::ssize(values_) >= kListedBytes;
}

void Departures::clear() {
  columns_.clear();
  runs_.clear();
  values_.clear();
  count_ = 0;
}

Departures::Cursor Departures::begin(Index col) const {
  const Column& column = columns_[col];
  const Index end = col + 1 < cols() ? columns_[col + 1].run : std::ssize(runs_);
  return {runs_.data() + column.run, runs_.data() + end, offsets_.data() + column.offset,
          values_.data() + column.value};
}

void Departures::open(double usual) {
  if (offsets_.size() < count_ + rows_) {
    Buffer<std::uint16_t> larger(2 * count_ + std::min(rows_ * kMostColumns, kListedBytes) + rows_);
    std::copy_n(offsets_.data(), count_, larger.data());
    offsets_ = std::move(larger);
  }
  columns_.push_back({usual, std::ssize(runs_), count_, std::ssize(values_)});
}

template <class KindOf>
void Departures::add_runs(Index first, std::span<const std::uint16_t> places, const KindOf& kind) {
  // Each kind has a part of `sorted`, whose end is 16 bits of one register.
  constexpr std::uint64_t kBegins = std::uint64_t{0x0003'0002'0001'0000} * kTileRows;
  std::uint16_t sorted[kKinds * kTileRows];
  std::uint64_t ends = kBegins;
  for (Index k = 0; k < std::ssize(places); ++k) {
    const int shift = 16 * kind(k);
    sorted[static_cast<std::uint16_t>(ends >> shift)] = places[k];
    ends += std::uint64_t{1} << shift;
  }
  for (const Kind each : {kLow, kHigh, kMissing, kOther}) {
    const auto count = static_cast<std::uint16_t>((ends - kBegins) >> (16 * each));
    if (count == 0) continue;
    runs_.push_back({static_cast<std::int32_t>(first), count, each});
    std::copy_n(sorted + each * kTileRows, count, &offsets_[count_]);
    count_ += count;
  }
}

void Departures::append(const Table& table, Index col) {
  const double usual = find_usual(table, col, missing_code_);
  const Kinds kinds(usual, missing_code_);
  open(usual);
  std::uint16_t listed[kTileRows + 8];
  for (Index first = 0; first < rows_; first += kTileRows) {
    const Index count = std::min(kTileRows, rows_ - first), runs = std::ssize(runs_);
    Marks marks;
    if (table.type == Table::Type::int8 && table.row_stride == 1 && count == kTileRows) {
      const std::byte* tile = table.data + col * table.col_stride + first;
      const auto usual_byte = static_cast<std::uint8_t>(static_cast<int>(usual));
      for (Index word = 0; word < kTileWords; ++word) marks[word] = ~find_byte(tile + 64 * word, usual_byte);
      const auto places = list_marks(marks, listed);
      add_runs(first, places, [&](Index k) { return kinds.of(static_cast<std::int8_t>(tile[places[k]])); });
    } else {
      marks.fill(0);
      table.visit([&](auto cells) {
        for (Index begin = 0; begin < count; begin += 64) {
          std::uint64_t bits = 0;
          for (Index i = std::min(begin + 64, count) - 1; i >= begin; --i)
            bits = 2 * bits + (cells(first + i, col) != usual);
          marks[begin / 64] = bits;
        }
        const auto places = list_marks(marks, listed);
        add_runs(first, places, [&](Index k) { return kinds.of(cells(first + places[k], col)); });
      });
    }
    if (std::ssize(runs_) == runs || runs_.back().kind != kOther) continue;
    table.visit([&](auto cells) {
      for (Index k = count_ - runs_.back().count; k < count_; ++k)
        values_.push_back(cells(first + offsets_[k], col) - usual);
    });
  }
}

void Departures::append(std::span<const std::uint32_t> rows, const std::int8_t* calls) {
  const Kinds kinds(0, missing_code_);
  open(0);
  std::uint16_t listed[kTileRows];
  std::int8_t values[kTileRows];
  for (Index next = 0; next < std::ssize(rows);) {
    const Index first = rows[next] / kTileRows * kTileRows;
    std::size_t count = 0;
    for (; next < std::ssize(rows) && rows[next] < first + kTileRows; ++next) {
      listed[count] = static_cast<std::uint16_t>(rows[next] - first);
      values[count] = calls[next];
      count += kinds.of(calls[next]) != kOther;  // of hard calls, only a zero is
    }
    add_runs(first, {listed, count}, [&](Index k) { return kinds.of(values[k]); });
  }
}

}  // namespace raphson::batch
