// A compiled model: straight-line code that runs on a block of rows at a time.
#pragma once

#include <vector>

#include "linalg/column_block.hpp"
#include "linalg/table.hpp"
#include "tape/operations.hpp"

namespace raphson::tape {

// The operands and the result are numbers of slots.
struct Instruction {
  Kernel kernel;
  int out, a, b, c;
};

// The slots are, in order: the parameters, the constants and the other scalars; the inputs; the hoisted
// columns; the outputs; and the temporaries. raphson/_compile/lowering.py writes the code.
struct Tape {
  Index first_input() const { return scalars; }
  Index first_hoisted() const { return first_input() + inputs; }
  Index first_output() const { return first_hoisted() + hoisted; }
  Index first_temporary() const { return first_output() + outputs; }
  Index slots() const { return first_temporary() + temporaries; }

  Index parameters = 0, scalars = 0, inputs = 0, hoisted = 0, outputs = 0, temporaries = 0;
  std::vector<double> constants;

  std::vector<Instruction> per_point;  // what does not depend on the row
  std::vector<Instruction> per_data;   // what does not depend on the parameters: from inputs to hoisted
  std::vector<Instruction> per_row;    // the rest: from those two to the outputs
  Index first_only = 0;                // the length of the part of `per_row` that gives the first output
};

inline constexpr Index kBlock = ColumnBlock::kRows;

// A tape's hoisted columns for some rows. Threads may share them.
class Columns {
 public:
  void reset(const Tape& tape, Index rows) {
    rows_ = rows;
    stride_ = (rows + 7) / 8 * 8;
    cells_.reset(tape.hoisted * stride_);
  }

  Index rows() const { return rows_; }
  double* column(Index k) { return cells_.data() + k * stride_; }
  const double* column(Index k) const { return cells_.data() + k * stride_; }

 private:
  Index rows_ = 0, stride_ = 0;
  Buffer<double> cells_;
};

// Copies `rows` of one column of `table`.
void read_column(const Table& table, Index col, Range rows, double* out);

// One thread's registers. Each range of rows is at most kBlock long, and starts at a multiple of kBlock.
class Evaluator {
 public:
  explicit Evaluator(const Tape& tape);

  // Fills `rows` of `columns` from column `col` of each input, where they lie `offset` further down.
  void hoist(std::span<const Table> inputs, Index col, Range rows, Columns& columns, Index offset = 0);
  // Likewise for all the rows.
  void hoist(std::span<const Table> inputs, Index col, Columns& columns);

  void move_to(const double* parameters);

  // Writes the first output, in whole Packs.
  void first_output(const Columns& columns, Range rows, double* out);

  // Writes the outputs, with the first in the block's last column and the others before it.
  void all_outputs(const Columns& columns, Range rows, ColumnBlock& out);

 private:
  void point(Index slot, const double* cells) { slots_[slot].cells = cells; }
  void select_rows(const Columns& columns, Range rows);
  void run(std::span<const Instruction> code, Index count);
  double* cells(Index slot) { return const_cast<double*>(slots_[slot].cells); }

  const Tape& tape_;
  Buffer<double> scalars_;
  ColumnBlock registers_;
  std::vector<Operand> slots_;
};

// Calls work(rows) for each block that starts in `blocks`, of the `rows` that there are.
template <class Work>
void for_each_block(Range blocks, Index rows, const Work& work) {
  for (Index k = blocks.begin; k < blocks.end; ++k) work(Range{k * kBlock, std::min((k + 1) * kBlock, rows)});
}

inline Index block_count(Index rows) { return (rows + kBlock - 1) / kBlock; }

// Writes every output for every row of the inputs, as the rows of a row-major matrix, in the tape's order.
void tabulate(const Tape& tape, std::span<const Table> inputs, const double* parameters, Index rows,
              double* out, Team& team);

}  // namespace raphson::tape
