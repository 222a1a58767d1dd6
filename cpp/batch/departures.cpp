#include "batch/departures.hpp"

#include <bit>
#include <cmath>

#include "linalg/bytes.hpp"

namespace raphson::batch {
namespace {

constexpr Index kListedBytes = Index{1} << 25;
constexpr Index kTileWords = Departures::kTileRows / 64;
constexpr Index kOverrun = 8;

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

double find_usual(const Table& table, Index col, const Departures::Probes& rows, double missing_code) {
  constexpr Index kProbes = std::tuple_size_v<Departures::Probes>;
  std::array<double, kProbes> probes{};
  table.visit([&](auto cells) {
    for (Index k = 0; k < kProbes; ++k) {
      const double value = cells(rows[k], col);
      probes[k] = std::isfinite(value) && value != missing_code ? value : 0;
    }
  });
  std::ranges::nth_element(probes, probes.begin() + kProbes / 2);
  return probes[kProbes / 2];
}

// The places of the bits that are set in each byte.
alignas(16) constexpr auto kSetBits = [] {
  std::array<std::array<std::uint16_t, 8>, 256> places{};
  for (int byte = 0; byte < 256; ++byte) {
    for (std::uint16_t bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) places[byte][count++] = bit;
    }
  }
  return places;
}();

// These two write past the last place, which is cheaper than a branch that cannot be predicted.
template <int kAtOnce>
void list_few(const Marks& marks, std::uint16_t* out) {
  constexpr std::uint64_t kLast = std::uint64_t{1} << 63;  // spares a test for zero
  for (Index word = 0; word < kTileWords; ++word) {
    std::uint64_t bits = marks[word];
    std::uint16_t* end = out + std::popcount(bits);
    do {
#pragma GCC unroll 8
      for (int k = 0; k < kAtOnce; ++k, bits &= bits - 1)
        *out++ = static_cast<std::uint16_t>(64 * word + std::countr_zero(bits | kLast));
    } while (out < end);
    out = end;
  }
}

// Byte k of the result counts the bits that are set in bytes 0 to k.
std::uint64_t count_by_bytes(std::uint64_t bits) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  bits -= bits >> 1 & 0x55 * kOnes;
  bits = (bits & 0x33 * kOnes) + (bits >> 2 & 0x33 * kOnes);
  return ((bits + (bits >> 4)) & 0x0f * kOnes) * kOnes;
}

void list_many(const Marks& marks, std::uint16_t* out) {
  std::array<std::uint16_t, 8> firsts{};
  for (const std::uint64_t bits : marks) {
    const std::uint64_t ends = count_by_bytes(bits), begins = ends << 8;
#pragma GCC unroll 8
    for (int shift = 0; shift < 64; shift += 8) {
      std::array<std::uint16_t, 8> places = kSetBits[bits >> shift & 0xff];
      for (int i = 0; i < 8; ++i) {
        places[i] += firsts[i];
        firsts[i] += 8;
      }
      std::memcpy(out + (begins >> shift & 0xff), places.data(), sizeof places);
    }
    out += ends >> 56;
  }
}

// Returns their number. `out` has room for kOverrun more.
Index list_marks(const Marks& marks, std::uint16_t* out) {
  Index count = 0;
#pragma GCC unroll 8
  for (const std::uint64_t word : marks) count += std::popcount(word);
  if (count > 0)
    (count < kTileWords ? list_few<2> : count < 2 * kTileWords ? list_few<4> : list_many)(marks, out);
  return count;
}

}  // namespace

Departures::Probes Departures::spaced_probes(Index rows) {
  Probes probes{};
  for (Index k = 0; k < std::ssize(probes); ++k)
    probes[k] = static_cast<std::int32_t>((2 * k + 1) * rows / (2 * std::ssize(probes)));
  return probes;
}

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
  if (offsets_.size() < count_ + rows_ + kOverrun) {
    Buffer<std::uint16_t> larger(2 * count_ + std::min(rows_ * kMostColumns, kListedBytes) + rows_ +
                                 kOverrun);
    std::copy_n(offsets_.data(), count_, larger.data());
    offsets_ = std::move(larger);
  }
  columns_.push_back({usual, std::ssize(runs_), count_, std::ssize(values_)});
}

void Departures::close_run(Index first, Index count, Kind kind) {
  if (count == 0) return;
  runs_.push_back({static_cast<std::int32_t>(first), static_cast<std::uint16_t>(count), kind});
  count_ += count;
}

void Departures::add_bytes(Index first, const std::byte* tile, double usual) {
  const auto as_byte = [](double value) { return static_cast<std::uint8_t>(static_cast<int>(value)); };
  const std::uint8_t usual_byte = as_byte(usual), low_byte = as_byte(levels(usual)[kLow]),
                     high_byte = as_byte(levels(usual)[kHigh]);
  Marks low, high, rest;
  for (Index word = 0; word < kTileWords; ++word, tile += 64) {
    const std::uint64_t lows = find_byte(tile, low_byte), highs = find_byte(tile, high_byte);
    rest[word] = ~(find_byte(tile, usual_byte) | lows | highs);
    low[word] = lows;
    high[word] = highs;
  }
  close_run(first, list_marks(low, &offsets_[count_]), kLow);
  close_run(first, list_marks(high, &offsets_[count_]), kHigh);
  close_run(first, list_marks(rest, &offsets_[count_]), std::isnan(missing_code_) ? kOther : kMissing);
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
    std::copy_n(sorted + each * kTileRows, count, &offsets_[count_]);
    close_run(first, count, each);
  }
}

void Departures::append(const Table& table, Index col) {
  const double usual = find_usual(table, col, probes_, missing_code_);
  const Kinds kinds(usual, missing_code_);
  open(usual);
  std::uint16_t listed[kTileRows + kOverrun];
  for (Index first = 0; first < rows_; first += kTileRows) {
    const Index count = std::min(kTileRows, rows_ - first), runs = std::ssize(runs_);
    if (table.type == Table::Type::int8 && table.row_stride == 1 && count == kTileRows) {
      add_bytes(first, table.data + col * table.col_stride + first, usual);
    } else {
      Marks marks{};
      table.visit([&](auto cells) {
        for (Index begin = 0; begin < count; begin += 64) {
          std::uint64_t bits = 0;
          for (Index i = std::min(begin + 64, count) - 1; i >= begin; --i)
            bits = 2 * bits + (cells(first + i, col) != usual);
          marks[begin / 64] = bits;
        }
        const std::span<const std::uint16_t> places(listed, list_marks(marks, listed));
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
