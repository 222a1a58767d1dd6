#include "tape/tape.hpp"

#include <algorithm>

namespace raphson::tape {

void read_column(const Table& table, Index col, Range rows, double* out) {
  if (table.type == Table::Type::float64 && table.row_stride == sizeof(double)) {
    std::memcpy(out, table.data + col * table.col_stride + rows.begin * table.row_stride,
                rows.size() * sizeof(double));
    return;
  }
  table.visit([&](const auto cells) {
    for (Index i = 0; i < rows.size(); ++i) out[i] = cells(rows.begin + i, col);
  });
}

Evaluator::Evaluator(const Tape& tape) : tape_(tape), slots_(tape.slots(), {nullptr, Pack::kSize}) {
  scalars_.assign(tape.scalars * Pack::kSize, 0);
  for (Index k = 0; k < tape.scalars; ++k) slots_[k] = {&scalars_[k * Pack::kSize], 0};
  for (Index k = 0; k < std::ssize(tape.constants); ++k)
    Pack(tape.constants[k]).store(cells(tape.parameters + k));
  registers_.reset(tape.inputs + tape.temporaries + tape.outputs);
  for (Index k = 0; k < tape.inputs; ++k) point(tape.first_input() + k, registers_.column(k));
  for (Index k = 0; k < tape.temporaries; ++k)
    point(tape.first_temporary() + k, registers_.column(tape.inputs + k));
  run(tape.per_point, 1);  // hoisting needs the scalars that are made of constants alone
}

void Evaluator::run(std::span<const Instruction> code, Index count) {
  for (const auto& [kernel, out, a, b, c] : code) kernel(slots_[a], slots_[b], slots_[c], cells(out), count);
}

void Evaluator::select_rows(const Columns& columns, Range rows) {
  for (Index k = 0; k < tape_.hoisted; ++k) point(tape_.first_hoisted() + k, columns.column(k) + rows.begin);
}

void Evaluator::hoist(std::span<const Table> inputs, Index col, Range rows, Columns& columns, Index offset) {
  const Index count = rows.size();
  for (Index k = 0; k < tape_.inputs; ++k) {
    double* input = registers_.column(k);
    read_column(inputs[k], col, {rows.begin + offset, rows.end + offset}, input);
    // The spare lanes repeat a real row, so that they take no slow path of their own.
    std::fill(input + count, input + padded(count), input[count - 1]);
  }
  select_rows(columns, rows);
  run(tape_.per_data, count);
}

void Evaluator::hoist(std::span<const Table> inputs, Index col, Columns& columns) {
  for_each_block({0, block_count(columns.rows())}, columns.rows(),
                 [&](Range rows) { hoist(inputs, col, rows, columns); });
}

void Evaluator::move_to(const double* parameters) {
  for (Index j = 0; j < tape_.parameters; ++j) Pack(parameters[j]).store(cells(j));
  run(tape_.per_point, 1);
}

void Evaluator::first_output(const Columns& columns, Range rows, double* out) {
  select_rows(columns, rows);
  point(tape_.first_output(), out);
  // Other outputs may be steps on the way.
  const Index spare = tape_.inputs + tape_.temporaries;
  for (Index k = 1; k < tape_.outputs; ++k) point(tape_.first_output() + k, registers_.column(spare + k));
  run(std::span(tape_.per_row).first(tape_.first_only), rows.size());
}

void Evaluator::all_outputs(const Columns& columns, Range rows, ColumnBlock& out) {
  select_rows(columns, rows);
  point(tape_.first_output(), out.column(tape_.outputs - 1));
  for (Index k = 1; k < tape_.outputs; ++k) point(tape_.first_output() + k, out.column(k - 1));
  run(tape_.per_row, rows.size());
}

void tabulate(const Tape& tape, std::span<const Table> inputs, const double* parameters, Index rows,
              double* out, Team& team) {
  const Chunks chunks(block_count(rows), 64, 1024);
  team.for_each(chunks.count(), [&](Index chunk, int /*worker*/) {
    Evaluator evaluator(tape);
    evaluator.move_to(parameters);
    Columns columns;
    columns.reset(tape, kBlock);
    ColumnBlock block;
    block.reset(tape.outputs);
    for_each_block(chunks[chunk], rows, [&](Range part) {
      evaluator.hoist(inputs, 0, {0, part.size()}, columns, part.begin);
      evaluator.all_outputs(columns, {0, part.size()}, block);
      for (Index k = 0; k < tape.outputs; ++k) {
        std::copy_n(block.column((k + tape.outputs - 1) % tape.outputs), part.size(),
                    out + k * rows + part.begin);
      }
    });
  });
}

}  // namespace raphson::tape
