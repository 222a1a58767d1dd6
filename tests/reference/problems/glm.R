glm <- function(case) {
  X <- cbind(1, case$X)  # with an intercept of its own, glm also fits a null model, which may fail
  y <- if (is.null(case$trials)) case$y else cbind(case$y, case$trials - case$y)
  weight <- if (is.null(case$weights)) rep(1, nrow(X)) else case$weights
  shift <- if (is.null(case$offset)) rep(0, nrow(X)) else case$offset
  family <- switch(case$family, binomial = binomial(case$link), gamma = Gamma(case$link), gaussian = gaussian(), poisson())
  control <- glm.control(epsilon = 1e-13, maxit = 100)
  resume <- function(fit) if (is.null(fit)) case$found else replace(coef(fit), is.na(coef(fit)), 0)
  fit <- NULL
  # R stops on the deviance, which has twice the digits of the estimates. So the fit is resumed.
  for (round in 1:20) {
    last <- resume(fit)
    fit <- suppressWarnings(stats::glm(y ~ 0 + X + offset(shift), family, weights = weight, start = last, control = control))
    if (!is.null(last) && max(abs(resume(fit) - last)) < 1e-9 || max(abs(resume(fit))) > 20 && round > 1) break
  }
  dispersion <- summary(fit)$dispersion
  if (case$family == "negative_binomial") {
    # Counts that vary no more than Poisson's have their maximum there, which glm.nb cannot reach.
    overdispersed <- sum(weight * ((y - fitted(fit))^2 - y)) > 0
    for (round in seq_len(4 * overdispersed)) {
      fit <- MASS::glm.nb(y ~ 0 + X + offset(shift), weights = weight, start = resume(fit), init.theta = c(fit$theta, 1)[1],
                          control = glm.control(epsilon = 1e-11, maxit = 25))
    }
    dispersion <- if (overdispersed) 1 / fit$theta else 0
  }
  if (!fit$converged) warning("no convergence")
  if (case$family == "binomial" && any(fitted(fit) > 1 - 1e-12 & fit$y < 1)) stop("glm caps a failure's probability")
  kept <- !is.na(coef(fit))
  variances <- naive <- diag(vcov(fit))
  if (case$robust) {
    scores <- residuals(fit, "working") * weights(fit, "working") * model.matrix(fit)[, kept, drop = FALSE]
    if (!is.null(case$cluster)) scores <- rowsum(scores, case$cluster)
    variances[kept] <- colSums((scores %*% summary(fit)$cov.unscaled)^2)
  }
  # logLik rounds a binomial's weights.
  loglik <- if (case$family == "binomial") {
    sum(weight * dbinom(case$y, if (is.null(case$trials)) 1 else case$trials, fitted(fit), log = TRUE))
  } else as.numeric(logLik(fit))
  list(params = coef(fit)[-1], naive = naive[-1], variances = variances[-1], loglik = loglik, deviance = deviance(fit),
       dispersion = dispersion, fitted = fitted(fit), predict_se = if (!case$robust) predict(fit, se.fit = TRUE)$se.fit[1:3])
}
