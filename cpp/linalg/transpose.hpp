#pragma once

#include "linalg/buffer.hpp"
#include "linalg/table.hpp"

namespace raphson {

// A row-major copy of a column-major table, in its own type.
Table copy_by_rows(const Table& table, Buffer<std::byte>& memory);

}  // namespace raphson
