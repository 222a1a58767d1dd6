// One vector register of doubles, so that a formula for one row runs on several at once.
#pragma once

#include "linalg/types.hpp"

namespace raphson {

struct Pack {
  using Register = Eigen::internal::packet_traits<double>::type;
  static constexpr Index kSize = Eigen::internal::packet_traits<double>::size;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wignored-attributes"  // a register type's, as a template argument
  using Square = Eigen::internal::PacketBlock<Register, kSize>;
#pragma GCC diagnostic pop

  Pack() = default;
  explicit Pack(Register lanes) : lanes(lanes) {}
  Pack(double value) : lanes(Eigen::internal::pset1<Register>(value)) {}

  static Pack load(const double* from) { return Pack(Eigen::internal::ploadu<Register>(from)); }
  void store(double* to) const { Eigen::internal::pstoreu(to, lanes); }
  // first, first + 1, ...
  static Pack ramp(double first) { return Pack(Eigen::internal::plset<Register>(first)); }

  double sum() const { return Eigen::internal::predux(lanes); }
  double min() const { return Eigen::internal::predux_min(lanes); }
  double max() const { return Eigen::internal::predux_max(lanes); }

  Register lanes;
};

// The result of comparing two Packs, lane by lane.
struct Mask {
  bool any() const { return Eigen::internal::predux_any(lanes); }

  Pack::Register lanes;
};

// `count` rounded up to whole Packs.
constexpr Index padded(Index count) { return (count + Pack::kSize - 1) / Pack::kSize * Pack::kSize; }

inline Pack operator+(Pack a, Pack b) { return Pack(Eigen::internal::padd(a.lanes, b.lanes)); }
inline Pack operator-(Pack a, Pack b) { return Pack(Eigen::internal::psub(a.lanes, b.lanes)); }
inline Pack operator*(Pack a, Pack b) { return Pack(Eigen::internal::pmul(a.lanes, b.lanes)); }
inline Pack operator/(Pack a, Pack b) { return Pack(Eigen::internal::pdiv(a.lanes, b.lanes)); }
inline Pack operator-(Pack a) { return Pack(Eigen::internal::pnegate(a.lanes)); }
inline Pack& operator+=(Pack& a, Pack b) { return a = a + b; }
inline Pack& operator-=(Pack& a, Pack b) { return a = a - b; }
inline Pack& operator*=(Pack& a, Pack b) { return a = a * b; }

// a * b + c
inline Pack fma(Pack a, Pack b, Pack c) { return Pack(Eigen::internal::pmadd(a.lanes, b.lanes, c.lanes)); }
inline Pack min(Pack a, Pack b) { return Pack(Eigen::internal::pmin(a.lanes, b.lanes)); }
inline Pack max(Pack a, Pack b) { return Pack(Eigen::internal::pmax(a.lanes, b.lanes)); }
inline Pack abs(Pack a) { return Pack(Eigen::internal::pabs(a.lanes)); }
inline Pack exp(Pack a) { return Pack(Eigen::internal::pexp(a.lanes)); }
inline Pack log(Pack a) { return Pack(Eigen::internal::plog(a.lanes)); }

inline Mask operator<(Pack a, Pack b) { return {Eigen::internal::pcmp_lt(a.lanes, b.lanes)}; }
inline Mask operator>(Pack a, Pack b) { return b < a; }
inline Mask operator==(Pack a, Pack b) { return {Eigen::internal::pcmp_eq(a.lanes, b.lanes)}; }
inline Pack select(Mask condition, Pack yes, Pack no) {
  return Pack(Eigen::internal::pselect(condition.lanes, yes.lanes, no.lanes));
}

}  // namespace raphson
