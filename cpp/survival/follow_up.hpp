#pragma once

#include "linalg/table.hpp"

namespace raphson {

// Copies a column of times and one of events. Returns whether all the events are 0 or 1.
bool copy_follow_up(const Table& time, const Table& event, double* times, bool* events);

}  // namespace raphson
