# The fitter under glm, without its model frame.
prepare <- function(case) {
  X <- cbind(1, case$X)
  family <- get(case$family)()
  function() {
    fit <- glm.fit(X, case$y, family = family)
    list(coef = fit$coefficients, cov = chol2inv(fit$R))
  }
}
