#include "regression/model.hpp"

#include <stdexcept>

namespace raphson {
namespace {

[[noreturn]] void refuse_derivatives() { throw std::logic_error("this model gives no derivatives"); }

}  // namespace

void Model::Fitter::evaluate(Point& /*point*/, Order /*order*/) { refuse_derivatives(); }

Scores Model::Fitter::scores(const Vector& /*x*/) { refuse_derivatives(); }

void Model::Fitter::predictor_derivatives(const Sample& /*sample*/, const Vector& /*x*/, Vector& /*slopes*/,
                                          Vector& /*informations*/) {
  refuse_derivatives();
}

}  // namespace raphson
