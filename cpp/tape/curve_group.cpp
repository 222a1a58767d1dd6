#include "tape/curve_group.hpp"

#include <algorithm>
#include <utility>

namespace raphson::tape {

CurveGroup::CurveGroup(const Tape& tape, const Blocks& blocks, std::span<const Table> inputs,
                       std::span<const int> order)
    : BlockModel(tape, blocks), order_(order) {
  const bool alike = std::ranges::all_of(inputs, [](const Table& input) { return input.col_stride == 0; });
  columns_.resize(alike ? 1 : blocks.groups);
  for (Index group = 0; group < std::ssize(columns_); ++group) {
    columns_[group].reset(tape, blocks.points);
    evaluator_.hoist(inputs, group, columns_[group]);
  }
}

void CurveGroup::call(const double* x, const double* /*direction*/, double* out) {
  const Index width = blocks_.width();
  for (Index group = 0; group < blocks_.groups; ++group) {
    for (Index k = 0; k < width; ++k) point_[order_[k]] = x[blocks_.parameter(group, k)];
    evaluator_.move_to(point_.data());
    for_each_block({0, block_count(blocks_.points)}, blocks_.points, [&](Range rows) {
      const Index first = group * blocks_.points + rows.begin;
      evaluator_.all_outputs(columns_[columns_.size() == 1 ? 0 : group], rows, block_);
      std::copy_n(block_.column(width), rows.size(), out + first);
      for (Index k = 0; k < width; ++k)
        std::copy_n(block_.column(order_[k]), rows.size(), &slopes_(first, k));
    });
  }
}

ShiftedCurve::ShiftedCurve(const Tape& tape, const Blocks& blocks, std::vector<Table> inputs,
                           std::span<const double> spreads)
    : BlockModel(tape, blocks),
      spreads_(spreads.data(), blocks.groups, blocks.local),
      observed_(blocks.groups, blocks.local),
      shifted_(blocks.groups, blocks.local),
      inputs_(std::move(inputs)) {
  columns_.reset(tape, kBlock);
  slopes_.setZero();
  for (Index k = 0; k < blocks.local; ++k) {
    read_column(inputs_[k], 0, {0, blocks.groups}, &observed_(0, k));
    inputs_[k].data = reinterpret_cast<const std::byte*>(&shifted_(0, k));
    inputs_[k].type = Table::Type::float64;
    inputs_[k].row_stride = sizeof(double);
    slopes_.col(blocks.shared + k).reshaped(blocks.points, blocks.groups).row(1 + k).setOnes();
  }
}

void ShiftedCurve::call(const double* x, const double* /*direction*/, double* out) {
  const Index shared = blocks_.shared, width = blocks_.width(), stride = blocks_.points;
  const Eigen::Map<const Matrix> errors(x + shared, blocks_.groups, blocks_.local);
  shifted_ = observed_ + spreads_.cwiseProduct(errors);
  std::copy_n(x, shared, point_.data());
  evaluator_.move_to(point_.data());
  for_each_block({0, block_count(blocks_.groups)}, blocks_.groups, [&](Range rows) {
    evaluator_.hoist(inputs_, 0, {0, rows.size()}, columns_, rows.begin);
    evaluator_.all_outputs(columns_, {0, rows.size()}, block_);
    for (Index i = rows.begin; i < rows.end; ++i) {
      const auto cell = [&](Index k) { return block_.column(k)[i - rows.begin]; };
      out[i * stride] = cell(width);
      for (Index k = 0; k < shared; ++k) slopes_(i * stride, k) = cell(k);
      for (Index k = 0; k < blocks_.local; ++k) {
        out[i * stride + 1 + k] = errors(i, k);
        // An exact x may lie where the slope is infinite, as a dose of zero does.
        slopes_(i * stride, shared + k) = spreads_(i, k) == 0 ? 0 : spreads_(i, k) * cell(shared + k);
      }
    }
  });
}

}  // namespace raphson::tape
