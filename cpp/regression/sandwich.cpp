#include "regression/sandwich.hpp"

#include <cmath>
#include <vector>

#include "linalg/gram.hpp"

namespace raphson {
namespace {

// Adds outer products of dense rows. Scores are often as sparse as their rows of X, and are then compressed.
class ScoreGram {
 public:
  ScoreGram(Index cols, double weight) : weights_(Vector::Constant(kBlockRows, weight)) { sum.reset(cols); }

  void add(const RowBlock& rows) {
    for_each_block({0, rows.rows}, [&](Range range) {
      const RowBlock block = rows.slice(range);
      sum.add(compress(block) ? RowBlock{block.data, block.rows, block.cols, 0, &sparse_} : block,
              weights_.data());
    });
  }

  Gram sum;

 private:
  // Gives up at the first row with many cells.
  bool compress(const RowBlock& x) {
    if (x.cols < 2 * kFewestSparse) return false;
    const Index most = x.cols / 6;
    sparse_.starts.reset(kBlockRows + 1);
    sparse_.cells.reset(kBlockRows * most + x.cols);
    std::int64_t count = sparse_.starts[0] = 0;
    for (std::int32_t i = 0; i < x.rows; ++i) {
      const double* row = x.row(i);
      for (std::int32_t j = 0; j < x.cols; ++j) {
        if (row[j] != 0) sparse_.cells[count++] = {i, j, row[j]};
      }
      if (count > (i + 1) * most) return false;
      sparse_.starts[i + 1] = count;
    }
    return true;
  }

  Vector weights_;
  SparsePart sparse_;
};

Matrix total_of(std::vector<ScoreGram>& parts) {
  std::vector<Gram> sums;
  sums.reserve(parts.size());
  for (ScoreGram& part : parts) sums.push_back(std::move(part.sum));
  return total(sums);
}

std::vector<ScoreGram> score_grams(Index count, Index cols, double weight) {
  std::vector<ScoreGram> parts;
  parts.reserve(count);
  for (Index k = 0; k < count; ++k) parts.emplace_back(cols, weight);
  return parts;
}

Matrix gram_of_rows(const Scores& scores, double weight, Team& team) {
  std::vector<ScoreGram> parts = score_grams(scores.parts, scores.cols, weight);
  scores.emit(
      team, [&](Index part, const RowBlock& rows, const std::int32_t* /*owners*/) { parts[part].add(rows); });
  return total_of(parts);
}

// The totals of many clusters would take as much room as a dense X, so a pass finds only some of them.
Matrix gram_of_totals(const Scores& scores, std::span<const std::int32_t> cluster, Index clusters,
                      double weight, Team& team) {
  const Index cols = scores.cols, units = cluster.empty() ? scores.rows : clusters;
  const Index each = std::min(units, std::max<Index>(1 << 24, 32 * scores.rows) / std::max<Index>(cols, 1));
  std::vector<ScoreGram> parts =
      score_grams(Chunks(each, std::max<Index>(2048, 8 * cols), 16).count(), cols, weight);
  Buffer<double> totals;
  // Any part may hold rows of any cluster, so one thread adds them, in order.
  Team alone(1, [&] { team.poll(); });
  for (Index first = 0; first < units; first += each) {
    const Index count = std::min(each, units - first);
    totals.assign(count * cols, 0.0);
    scores.emit(alone, [&](Index /*part*/, const RowBlock& rows, const std::int32_t* owners) {
      const auto total = [&](Index k) {
        const Index unit = (cluster.empty() ? owners[k] : cluster[owners[k]]) - first;
        return unit >= 0 && unit < count ? &totals[unit * cols] : nullptr;
      };
      for (Index k = 0; k < rows.rows; ++k) {
        const double* ahead = k + 16 < rows.rows ? total(k + 16) : nullptr;
        for (Index j = 0; ahead != nullptr && j < cols; j += 8) __builtin_prefetch(ahead + j, 1);
        if (double* sum = total(k)) Vector::Map(sum, cols) += Vector::Map(rows.row(k), cols);
      }
    });
    const Index tasks = std::ssize(parts);
    team.for_each(tasks, [&](Index task, int worker) {
      for_each_block({count * task / tasks, count * (task + 1) / tasks}, [&](Range block) {
        poll_if_wide(team, worker, cols);
        parts[task].add(RowBlock{totals.data(), count, cols, cols}.slice(block));
      });
    });
  }
  return total_of(parts);
}

// A power of two amid the standard errors.
double middle_error(const Matrix& cov) {
  double least = kInfinity, most = 0;
  for (Index j = 0; j < cov.rows(); ++j) {
    const double variance = cov(j, j);
    if (!std::isnormal(variance)) continue;
    least = std::min(least, std::abs(variance));
    most = std::max(most, std::abs(variance));
  }
  return most > 0 ? std::ldexp(1.0, (std::ilogb(least) + std::ilogb(most)) / 4) : 1;
}

}  // namespace

Matrix sandwich(const Matrix& cov, const Vector& ridge, const Scores& scores,
                std::span<const std::int32_t> cluster, Index clusters, Team& team) {
  const auto only_penalty = [&](Index j) {
    return j < ridge.size() && std::abs(ridge[j] * cov(j, j) - 1) < 1e-14;
  };
  Matrix bread = cov;
  for (Index j = 0; j < cov.rows(); ++j) {
    if (only_penalty(j)) bread(j, j) = 0;
  }
  const double unit = middle_error(bread);  // it keeps the squares of extreme weights in range
  bread /= unit;
  const Matrix meat = cluster.empty() && scores.whole_rows
                          ? gram_of_rows(scores, unit * unit, team)
                          : gram_of_totals(scores, cluster, clusters, unit * unit, team);
  Matrix product = bread * meat * bread;
  for (Index j = 0; j < cov.rows(); ++j) {
    // A model's V may have a scale, which hides that from `only_penalty`.
    if (only_penalty(j) || (j < ridge.size() && ridge[j] > 0 && meat(j, j) == 0)) product(j, j) = cov(j, j);
  }
  return (product + product.transpose()) / 2;
}

}  // namespace raphson
