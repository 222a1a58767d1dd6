#include "batch/resampling.hpp"

namespace raphson::batch {
namespace {

// The SplitMix64 generator. Any state is a good seed, so each replicate starts a stream of its own.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream) : state_(mix(seed + mix(stream + kStep))) {}

  // The upper half of the 128-bit product of a draw and `limit`, which is under 2^32.
  std::size_t below(std::size_t limit) {
    const std::uint64_t draw = mix(state_ += kStep), high = draw >> 32, low = draw & 0xffffffff;
    return (high * limit + (low * limit >> 32)) >> 32;
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace

void Resampling::draw(Index replicate, std::vector<std::int32_t>& rows,
                      std::vector<std::int32_t>& starts) const {
  Random random(seed, replicate);
  rows.clear();
  starts.clear();
  std::vector<std::int32_t> apart;
  for (Index pool = 0; pool < pools.count(); ++pool) {
    const auto units = pools[pool];
    for (std::size_t k = 0; k < units.size(); ++k) {
      const std::int32_t unit = units[random.below(units.size())];
      if (clusters.bounds.empty()) {
        rows.push_back(unit);
        continue;
      }
      const std::size_t start = apart.size();
      for (const std::int32_t row : clusters[unit]) (!own.empty() && own[row] ? apart : rows).push_back(row);
      if (apart.size() > start) starts.push_back(static_cast<std::int32_t>(start));
    }
  }
  for (std::int32_t& start : starts) start += static_cast<std::int32_t>(rows.size());
  rows.insert(rows.end(), apart.begin(), apart.end());
}

}  // namespace raphson::batch
