#include "optimize/root.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

namespace raphson {
namespace {

struct Probe {
  double x, f;
};

bool opposite(const Probe& a, const Probe& b) { return (a.f < 0 && b.f > 0) || (a.f > 0 && b.f < 0); }

// The number with as many doubles between it and `a` as between it and `b`; zero if their signs differ.
double middle_double(double a, double b) {
  if (std::min(a, b) < 0 && std::max(a, b) > 0) return 0;
  const auto rank = [](double x) { return std::bit_cast<std::uint64_t>(std::abs(x)); };
  return std::copysign(std::bit_cast<double>((rank(a) + rank(b)) / 2), a + b);
}

class RootFinder {
 public:
  explicit RootFinder(const RootTask& task) : task_(task) {}

  Root solve() {
    const bool bracketed = !std::isnan(task_.low);
    const Probe a = at(bracketed ? task_.low : task_.first);
    if (!bracketed) {
      if (!std::isfinite(a.f)) throw std::invalid_argument("f is not finite at x0");
      return follow(a);
    }
    const Probe b = at(task_.high);
    if (a.f == 0 || b.f == 0) return end(Outcome::converged, a.f == 0 ? a : b);
    if (std::isnan(a.f) || std::isnan(b.f)) throw std::invalid_argument("f is NaN at an end of the bracket");
    if (!opposite(a, b))
      throw std::invalid_argument("f must have different signs at the ends of the bracket");
    return narrow(a, b);
  }

 private:
  double call(Function& function, double x) {
    double out = kNaN;
    ++root_.calls;
    function.call(&x, nullptr, &out);
    return out;
  }
  Probe at(double x) { return {x, call(*task_.value, x)}; }
  double tolerance(double x) const { return task_.absolute + task_.relative * std::abs(x); }

  Root end(Outcome outcome, const Probe& sample) {
    root_.outcome = outcome;
    root_.x = sample.x;
    root_.value = sample.f;
    return root_;
  }

  double newton_step(const Probe& from) {
    const double slope = call(*task_.slope, from.x);
    const double step = -from.f / slope;
    if (task_.curvature == nullptr) return step;
    const double correction = step * call(*task_.curvature, from.x) / (2 * slope);
    return std::abs(correction) < 1 ? step / (1 + correction) : step;
  }

  // Where between the newest sample `a` and `b` to look next, as a fraction. `c` is the sample just dropped.
  double next_fraction(const Probe& a, const Probe& b, const Probe& c) {
    if (task_.slope != nullptr) {
      const Probe& best = std::abs(a.f) < std::abs(b.f) ? a : b;
      return (best.x + newton_step(best) - a.x) / (b.x - a.x);
    }
    // Inverse quadratic interpolation, where it is monotonic (Chandrupatla, 1997).
    const double along = (a.x - b.x) / (c.x - b.x), up = (a.f - b.f) / (c.f - b.f);
    const bool monotonic = up * up < along && (1 - up) * (1 - up) < 1 - along;
    if (!monotonic) return 0.5;
    return a.f / (b.f - a.f) * c.f / (b.f - c.f) +
           (c.x - a.x) / (b.x - a.x) * a.f / (c.f - a.f) * b.f / (c.f - b.f);
  }

  // Shrinks a bracket.
  Root narrow(Probe a, Probe b) {
    std::vector<Probe> spans;  // the width of each bracket, and the change in f across it
    Probe c{kNaN, kNaN};
    const double low = std::min(a.x, b.x), high = std::max(a.x, b.x);
    while (true) {
      const Probe& best = std::abs(a.f) < std::abs(b.f) ? a : b;
      const double width = std::abs(b.x - a.x);
      spans.push_back({width, std::abs(b.f - a.f)});
      // The bracket shrinks past the tolerance if it takes that to tell a steep root from a jump.
      const bool within = width <= tolerance(best.x), closed = std::nextafter(a.x, b.x) == b.x;
      if ((within || closed) && continuous(spans)) return end(Outcome::converged, best);
      if (closed) {
        return end(rounded(best.x, spans.back().f, low, high) ? Outcome::converged : Outcome::singular, best);
      }
      if (root_.iterations >= task_.max_iterations) return end(Outcome::max_iterations, best);
      ++root_.iterations;

      const bool slow = spans.size() > 5 && width > spans[spans.size() - 6].x / 2;
      double fraction = task_.method == RootMethod::bisection || slow ? 0.5 : next_fraction(a, b, c);
      if (std::isnan(fraction) || fraction < 0 || fraction > 1) fraction = 0.5;
      // A step of half the tolerance past the root closes the bracket from the other side.
      const double margin = std::min(tolerance(best.x) / (2 * width), 0.5);
      fraction = std::clamp(fraction, margin, 1 - margin);
      // A bracket that has lasted this long spans many powers of ten.
      const bool vast = root_.iterations > 64 && (fraction == 0.5 || within);
      const Probe next = at(vast ? middle_double(a.x, b.x) : std::lerp(a.x, b.x, fraction));
      if (std::isnan(next.f)) return end(Outcome::non_finite, best);
      if (next.f == 0) return end(Outcome::converged, next);
      c = opposite(next, a) ? std::exchange(b, a) : a;
      a = next;
    }
  }

  // The change in f across a bracket falls with its width at a root, but not at a pole or a jump.
  static bool continuous(const std::vector<Probe>& spans) {
    const Probe& last = spans.back();
    const auto wider =
        std::find_if(spans.rbegin(), spans.rend(), [&](const Probe& s) { return s.x > 1e6 * last.x; });
    if (wider != spans.rend()) return last.f < 0.5 * wider->f;
    return last.f <= spans.front().f * std::sqrt(last.x / spans.front().x);
  }

  // Whether a jump at `x` is nothing beside the change in f nearby, and so only rounding.
  bool rounded(double x, double jump, double low, double high) {
    const double reach = 1e-3 * std::abs(x);
    const double change = std::abs(at(std::min(x + reach, high)).f - at(std::max(x - reach, low)).f);
    return jump < 1e-2 * change && std::isfinite(change);
  }

  // A sample for a slope: `offset` from `from`, or as much further as it takes for f to show a change.
  Probe beside(const Probe& from, double offset) {
    Probe near = at(from.x + offset);
    if (std::isnan(near.f)) return at(from.x - offset);  // `from` is at the edge of the domain
    while (std::abs(near.f - from.f) <= 1e-12 * std::abs(from.f) && from.f != 0 &&
           offset < 1e-3 * std::max(std::abs(from.x), 1.0)) {
      offset = std::max(100 * offset, 1e-300);
      near = at(from.x + offset);
    }
    return near;
  }

  // Newton's or the secant iteration from a guess. The safeguarded method shortens steps that do not help,
  // and changes to a bracket as soon as it has one.
  Root follow(Probe now) {
    const bool safeguarded = task_.method == RootMethod::safeguarded;
    const bool tangent = task_.slope != nullptr && task_.method != RootMethod::secant;
    const double size = now.x == 0 ? 1 : std::abs(now.x);
    Probe last = tangent ? now : std::isnan(task_.second) ? beside(now, 1e-4 * size) : at(task_.second);
    while (now.f != 0) {
      if (safeguarded && opposite(now, last)) return narrow(now, last);
      if (root_.iterations >= task_.max_iterations) return end(Outcome::max_iterations, now);
      ++root_.iterations;
      if (task_.method == RootMethod::newton && !tangent)
        last = beside(now, 1e-8 * (std::abs(now.x) + 1e-4 * size));
      double step = tangent ? newton_step(now) : -now.f * ((now.x - last.x) / (now.f - last.f));
      if (!std::isfinite(step)) return safeguarded ? widen(now, size) : end(confirm(now, size), now);
      Probe next = at(now.x + step);
      const auto helps = [&] { return opposite(now, next) || std::abs(next.f) < std::abs(now.f); };
      for (int halvings = 0; (safeguarded ? !helps() : !std::isfinite(next.f)) && halvings < 30; ++halvings)
        next = at(now.x + (step /= 2));
      if (safeguarded && !helps()) return widen(now, size);
      if (!std::isfinite(next.f) && !safeguarded) return end(Outcome::non_finite, now);
      // Rounding in f would make the iteration hop across the root for ever.
      if (!safeguarded && opposite(now, next) && std::abs(next.f) >= std::abs(now.f) &&
          std::abs(step) < 1e-6 * std::abs(now.x) && confirm(now, size) == Outcome::converged)
        return end(Outcome::converged, now);
      last = std::exchange(now, next);
      if (std::abs(step) <= tolerance(now.x))
        return safeguarded ? widen(now, size) : end(confirm(now, size), now);
    }
    return end(confirm(now, size), now);
  }

  // A short step is no proof. Beside a root f changes sign, or is far larger; on a tail that has underflowed
  // it stays zero.
  Outcome confirm(const Probe& sample, double size) {
    const double reach = std::max(10 * tolerance(sample.x), 1e-6 * (std::abs(sample.x) + 1e-6 * size));
    const Probe left = at(sample.x - reach), right = at(sample.x + reach);
    const bool touches = 100 * std::abs(sample.f) < std::fmin(std::abs(left.f), std::abs(right.f));
    const bool crosses = opposite(left, right) && std::abs(sample.f) <= std::abs(left.f - right.f) / 4;
    return touches || crosses ? Outcome::converged : Outcome::stalled;
  }

  // Where the iteration has stopped, and not at a root, looks further and further out for a change of sign.
  Root widen(const Probe& centre, double size) {
    if (confirm(centre, size) == Outcome::converged) return end(Outcome::converged, centre);
    double reach = 0.005 * size;
    while (reach < 1e12 * std::max(size, 1.0)) {
      reach = std::max(2 * reach, 1e-300);
      for (const double x : {centre.x + reach, centre.x - reach}) {
        const Probe far = at(x);
        if (opposite(centre, far)) return narrow(far, centre);
      }
    }
    return end(Outcome::stalled, centre);
  }

  const RootTask& task_;
  Root root_;
};

}  // namespace

Root find_root(const RootTask& task) { return RootFinder(task).solve(); }

}  // namespace raphson
