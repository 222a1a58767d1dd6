// Says which instruction levels this processor runs. It is loaded before any of them, so it is built for the
// baseline, and on the plain C API, which keeps it small and quick to load.
#include <Python.h>

namespace {

PyObject* supported_levels(PyObject* /*module*/, PyObject* /*no_arguments*/) {
#ifdef __x86_64__
  // These also check that the operating system saves the wide registers.
  const bool v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                  __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool v4 = v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512cd");
  if (v4) return Py_BuildValue("(sss)", "x86-64-v4", "x86-64-v3", "baseline");
  if (v3) return Py_BuildValue("(ss)", "x86-64-v3", "baseline");
#endif
  return Py_BuildValue("(s)", "baseline");
}

PyMethodDef methods[] = {{"supported_levels", supported_levels, METH_NOARGS, "Levels, the fastest first."},
                         {}};
PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "cpu", nullptr, 0, methods, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit_cpu() { return PyModuleDef_Init(&definition); }
