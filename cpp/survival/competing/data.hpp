// The risk sets of the subdistribution hazard. A row is in them as in Cox's model; and after a competing
// event at T it has a tail, in which it stays at each later time t with the weight K(t) / K(T).
#pragma once

#include "linalg/covariates.hpp"
#include "survival/competing/censoring.hpp"

namespace raphson::competing {

// All that Fine and Gray's likelihood depends on. Its rows go by stratum and then forwards in time, and so do
// the indices of the cause's event times.
struct Data {
  struct Stratum {
    Range rows, times;
    Index anchor;   // the row of its last event
    double offset;  // that row's, which has been taken from the others'
  };

  struct Tail {
    std::int32_t row, first;  // the index at which it starts
    double weight;            // there
  };

  // The tails of one censoring group in each stratum. They decay together, and so share their running sums.
  struct Layer {
    std::vector<Tail> tails;
    std::vector<double> decays;       // at each index, from the one before; zero where a stratum starts
    std::vector<std::int32_t> lasts;  // Censoring::last of each index
  };

  // The rows that enter after their stratum's first event, and the indices at which they are at risk.
  struct Late {
    std::vector<std::int32_t> rows;
    std::vector<std::int64_t> firsts, ends;
  };

  // The sample's event is the cause. Its further column "competing" marks the other causes; and "censoring"
  // may number the groups that have their own K, which are otherwise the strata.
  void assign(const Sample& sample, bool exact_censoring, Team& team);

  Index size() const { return std::ssize(times); }

  Index rows = 0, events = 0;
  // The leading rows, which are in some risk set; and with them the others of positive weight, which bear on
  // K.
  Index active = 0, present = 0;
  Buffer<std::int32_t> order;  // the sample's row behind each
  Covariates x;
  Censoring censoring;
  std::vector<Stratum> strata;
  std::vector<Layer> layers;
  Late late;

  // For each present row:
  Buffer<double> weights;
  Buffer<bool> censored;
  Buffer<Censoring::Span> spans;
  // For each active row:
  Buffer<double> event_weights, offsets;  // the offsets may be empty
  Buffer<std::int32_t> ends;              // the first index after its time
  Buffer<std::int32_t> slots;             // its last index, if it is at risk from the first; else size()
  // For each index:
  std::vector<double> times, counts;  // and the weight of its events

 private:
  void find_times();
  void add_rows(Index code, std::vector<const Move*>& idle);
  void place(Index row, const Move& move);
  Layer& layer_of(Index group, Range indices);

  History history_, by_group_;
  Buffer<std::int32_t> causes_, groups_, firsts_,
      exits_;  // by the sample's rows; `exits_` are in `by_group_`
  // For the stratum at hand: its groups, each group's layer, and each layer's Censoring::before of each
  // index.
  std::vector<std::int32_t> seen_, layer_numbers_;
  std::vector<std::vector<std::int32_t>> befores_;
};

}  // namespace raphson::competing
