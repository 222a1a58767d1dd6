// Says which instruction levels this processor runs. It is loaded before any of them, so it is built for the
// baseline, and on the plain C API, which keeps it small and quick to load.
#include <Python.h>

#ifdef _M_X64
#include <intrin.h>

#include <array>
#endif

namespace {

// Each holds only if the operating system also saves the wide registers.
struct Levels {
  bool v3 = false, v4 = false;
};

#ifdef _M_X64
constexpr bool has_bits(unsigned long long word, auto... bits) { return ((word >> bits & 1) && ...); }

// MSVC has no __builtin_cpu_supports, and clang-cl does not link the library behind it.
[[gnu::target("xsave")]] Levels detect() {
  const auto cpuid = [](int leaf) {
    std::array<int, 4> eax_to_edx{};
    __cpuidex(eax_to_edx.data(), leaf, 0);
    return eax_to_edx;
  };
  if (cpuid(0)[0] < 7 || !has_bits(cpuid(1)[2], 12, 27, 28)) return {};  // FMA, XGETBV, AVX
  const auto saved = _xgetbv(0);
  const int features = cpuid(7)[1];
  const bool v3 = has_bits(saved, 1, 2) && has_bits(features, 3, 5, 8);                   // BMI, AVX2, BMI2
  return {v3, v3 && has_bits(saved, 5, 6, 7) && has_bits(features, 16, 17, 28, 30, 31)};  // F, DQ, CD, BW, VL
}
#elif defined(__x86_64__)
Levels detect() {
  const bool v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                  __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  return {v3, v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512cd")};
}
#else
Levels detect() { return {}; }
#endif

PyObject* supported_levels(PyObject* /*module*/, PyObject* /*no_arguments*/) {
  const Levels runs = detect();
  if (runs.v4) return Py_BuildValue("(sss)", "x86-64-v4", "x86-64-v3", "baseline");
  if (runs.v3) return Py_BuildValue("(ss)", "x86-64-v3", "baseline");
  return Py_BuildValue("(s)", "baseline");
}

PyMethodDef methods[] = {{"supported_levels", supported_levels, METH_NOARGS, "Levels, the fastest first."},
                         {}};
PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "cpu", nullptr, 0, methods, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit_cpu() { return PyModuleDef_Init(&definition); }
