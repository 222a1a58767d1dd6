library(survival)

# The fitters under coxph, without its model frame, residuals or concordance.
prepare <- function(case) {
  X <- case$X
  y <- cbind(case$entry, case$time, case$event)
  strata <- if (!is.null(case$strata)) as.integer(case$strata)
  weights <- case$weights
  fitter <- if (is.null(case$entry)) coxph.fit else agreg.fit
  control <- coxph.control()
  function() {
    fit <- fitter(X, y, strata, NULL, NULL, control, weights, "efron", NULL, resid = FALSE)
    list(coef = fit$coefficients, cov = fit$var)
  }
}
