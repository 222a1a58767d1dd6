// The elementwise operations that a tape is made of.
#pragma once

#include <span>

#include "linalg/pack.hpp"

namespace raphson::tape {

// A block of rows, or one Pack that stands for every row.
struct Operand {
  const double* cells = nullptr;
  Index step = 0;  // from one Pack to the next: Pack::kSize, or zero
};

// Fills `count` rows, rounded up to whole Packs. `out` may be one of the operands.
using Kernel = void (*)(const Operand& a, const Operand& b, const Operand& c, double* out, Index count);

struct Operation {
  const char* name;
  Kernel kernel;
};

// An operation's code is its place here. Python looks the codes up by name, and never stores them.
std::span<const Operation> operations();

}  // namespace raphson::tape
