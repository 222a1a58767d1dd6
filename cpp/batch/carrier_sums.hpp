// The sums of the null model's rows over each feature's departures.
#pragma once

#include "batch/departures.hpp"
#include "batch/null_rows.hpp"

namespace raphson::batch {

class CarrierSums {
 public:
  // What a feature's departures of the kind kOther add up to, beside their rows.
  struct Others {
    double squares = 0;  // times the rows' information
    double tally = 0, spread = 0;
  };

  // For these of the columns, which `rows` and `others` then count from zero.
  void add_up(const NullRows& null, const Departures& departures, Range columns, Team& team);

  // The sum of the rows of one kind. Only those of the kind kOther are multiplied by their values.
  Eigen::Map<const Vector> rows(Index col, Departures::Kind kind) const {
    return {&sums_(0, col * Departures::kKinds + kind), sums_.rows()};
  }
  const Others& others(Index col) const { return others_[col]; }

 private:
  void add_run(const NullRows& null, Index col);

  Matrix sums_;
  std::vector<Others> others_;
  std::vector<Departures::Cursor> cursors_;
};

}  // namespace raphson::batch
