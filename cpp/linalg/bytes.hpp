// Comparisons of many bytes at once.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "linalg/types.hpp"

namespace raphson {

// Bit k tells whether bytes[k] is `value`, for 64 of them.
inline std::uint64_t find_byte(const std::byte* bytes, std::uint8_t value) {
  std::uint64_t found = 0;
#if defined(__AVX512BW__)
  found = _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8(static_cast<char>(value)));
#elif defined(EIGEN_VECTORIZE_AVX2)
  const __m256i wanted = _mm256_set1_epi8(static_cast<char>(value));
#pragma GCC unroll 2
  for (int k = 0; k < 64; k += 32) {
    const __m256i part = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes + k));
    found |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(part, wanted)))}
             << k;
  }
#elif defined(EIGEN_VECTORIZE_SSE2)
  const __m128i wanted = _mm_set1_epi8(static_cast<char>(value));
#pragma GCC unroll 4
  for (int k = 0; k < 64; k += 16) {
    const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + k));
    found |= std::uint64_t{static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(part, wanted)))} << k;
  }
#else
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t kOnes = 0x0101010101010101, kLow = 0x7f * kOnes;
#pragma GCC unroll 8
  for (int k = 0; k < 64; k += 8) {
    std::uint64_t part = 0;
    std::memcpy(&part, bytes + k, sizeof part);
    part ^= value * kOnes;
    const std::uint64_t zeros = ~(((part & kLow) + kLow) | part | kLow);  // the top bit of each zero byte
    found |= (zeros * 0x0002040810204081 >> 56) << k;
  }
#endif
  return found;
}

}  // namespace raphson
