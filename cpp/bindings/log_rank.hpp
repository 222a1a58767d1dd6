#pragma once

#include "bindings/convert.hpp"
#include "bindings/record.hpp"
#include "special/distributions.hpp"
#include "survival/log_rank.hpp"

namespace raphson::bindings {

// The fields of Python's LogRankTest.
inline py::dict test_record(const LogRank& test) {
  return record({{"statistic"_key, test.statistic},
                 {"df"_key, test.df},
                 {"p"_key, raphson::special::chi2_sf(test.statistic, static_cast<double>(test.df))},
                 {"observed"_key, to_array(test.observed)},
                 {"expected"_key, to_array(test.expected)}});
}

}  // namespace raphson::bindings
