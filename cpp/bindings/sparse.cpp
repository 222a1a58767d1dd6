#include "bindings/model.hpp"

namespace raphson::bindings::sparse {
namespace {

// `parts` holds the compressed rows of A.
std::unique_ptr<SparseCholesky> factor_normal(py::handle parts, Index cols) {
  SparseRows matrix;
  PythonModel::read_sparse(parts, cols, matrix);
  const WithoutGil released;
  auto cholesky = std::make_unique<SparseCholesky>();
  if (!cholesky->factor(SparseGram().compute(matrix), 0, {}, {})) {
    throw std::domain_error("the Jacobian is singular");
  }
  return cholesky;
}

py::object solve_normal(const SparseCholesky& cholesky, const py::array& right) {
  Vector solution = to_vector(view<double>(right, cholesky.pivots().size()));
  cholesky.solve(solution);
  return to_python(solution);
}

const Area area("sparse", [](py::module_& module) {
  py::class_<SparseCholesky>(module, "NormalEquations", py::module_local())
      .def(py::init(&factor_normal))
      .def("solve", &solve_normal);
});

}  // namespace
}  // namespace raphson::bindings::sparse
