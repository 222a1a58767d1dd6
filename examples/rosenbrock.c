/* Rosenbrock's function, (a - x)^2 + b (y - x^2)^2, for minimize_c.py. The user data is {a, b}. */
#include <raphson.h>

/* These declarations have the compiler check the signatures. */
raphson_value value;
raphson_gradient gradient;
raphson_hessian hessian;

double value(int n, const double* x, void* data) {
  const double a = ((const double*)data)[0], b = ((const double*)data)[1];
  const double valley = x[1] - x[0] * x[0];
  return (a - x[0]) * (a - x[0]) + b * valley * valley;
}

void gradient(int n, const double* x, double* out, void* data) {
  const double a = ((const double*)data)[0], b = ((const double*)data)[1];
  out[1] = 2 * b * (x[1] - x[0] * x[0]);
  out[0] = 2 * (x[0] - a) - 2 * x[0] * out[1];
}

void hessian(int n, const double* x, double* out, void* data) {
  const double b = ((const double*)data)[1];
  out[0] = 2 + b * (12 * x[0] * x[0] - 4 * x[1]);
  out[1] = out[n] = -4 * b * x[0];
  out[n + 1] = 2 * b;
}
