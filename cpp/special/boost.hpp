// How raphson uses Boost.Math. Include this before any of its headers.
#pragma once

#define BOOST_MATH_STANDALONE
// Boost chooses these by the compiler, and our subset of it has only this one.
#define BOOST_MATH_POLY_METHOD 3
#define BOOST_MATH_RATIONAL_METHOD 3
#include <boost/math/policies/policy.hpp>

namespace raphson::special {

namespace math = boost::math;
namespace policies = math::policies;

// Work in double, and answer with NaN or infinity where Boost would throw.
using Quiet = policies::policy<
    policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
    policies::overflow_error<policies::ignore_error>, policies::evaluation_error<policies::ignore_error>,
    policies::rounding_error<policies::ignore_error>, policies::promote_double<false>>;

}  // namespace raphson::special
