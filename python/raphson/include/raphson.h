/* The signatures of native functions for raphson's optimisers. raphson.get_include() finds this directory.
 *
 * Each is a function type, so `raphson_value my_objective;` declares a function and has the compiler check
 * its definition. `x` holds `n` parameters, and must not be changed or kept. `data` is the caller's pointer,
 * or null. The functions are called without the GIL. Outside the domain, give a value of NaN or infinity. */
#ifndef RAPHSON_H
#define RAPHSON_H

#ifdef __cplusplus
extern "C" {
#endif

typedef double raphson_value(int n, const double* x, void* data);

/* Fills n numbers, which start as zeros. */
typedef void raphson_gradient(int n, const double* x, double* gradient, void* data);

/* Fills n * n numbers, both triangles, which start as zeros. */
typedef void raphson_hessian(int n, const double* x, double* hessian, void* data);

/* Fills the n numbers of the Hessian's product with `p`, which start as zeros. */
typedef void raphson_product(int n, const double* x, const double* p, double* product, void* data);

/* For least_squares: fills the m residuals, or the m * n Jacobian by rows, which start as zeros. */
typedef void raphson_residuals(int n, const double* x, double* out, void* data);

/* For curve_fit: fills the model's m values, or its m * n Jacobian by rows, which start as zeros. `xdata`
 * holds m numbers for each predictor. */
typedef void raphson_curve(int m, const double* xdata, int n, const double* params, double* out, void* data);

/* The names for a PyCapsule that holds one of these. The capsule's context is passed as `data`. */
#define RAPHSON_VALUE_SIGNATURE "double (int, double *, void *)"
#define RAPHSON_GRADIENT_SIGNATURE "void (int, double *, double *, void *)"
#define RAPHSON_HESSIAN_SIGNATURE RAPHSON_GRADIENT_SIGNATURE
#define RAPHSON_PRODUCT_SIGNATURE "void (int, double *, double *, double *, void *)"
#define RAPHSON_RESIDUALS_SIGNATURE RAPHSON_GRADIENT_SIGNATURE
#define RAPHSON_CURVE_SIGNATURE "void (int, double *, int, double *, double *, void *)"

#ifdef __cplusplus
}
#endif

#endif
