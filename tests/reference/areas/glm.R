library(MASS)

answer <- function(case) {
  frame <- data.frame(y = case$y, a = case$X[, 1], b = case$X[, 2], c = case$X[, 3])
  frame$weight <- if (is.null(case$weights)) 1 else case$weights
  frame$shift <- if (is.null(case$offset)) 0 else case$offset
  if (!is.null(case$trials)) frame$y <- cbind(case$y, case$trials - case$y)
  shaped <- case$family == "negative_binomial"
  scaled <- case$family %in% c("gamma", "gaussian")
  control <- glm.control(epsilon = 1e-13, maxit = 200)

  # R stops on the deviance, which has twice the digits of the estimates. So each fit is resumed many times.
  fit_to <- function(terms, shift = frame$shift) {
    frame$shift <- shift
    formula <- reformulate(c(terms, "offset(shift)"), "y")
    family <- switch(case$family, binomial = binomial(case$link), gamma = Gamma(case$link),
                     gaussian = gaussian(), poisson())
    fit <- NULL
    for (round in 1:20) {
      fit <- suppressWarnings(if (shaped) {
        glm.nb(formula, frame, weights = weight, start = coef(fit), init.theta = c(fit$theta, 1)[1], control = control)
      } else {
        glm(formula, family, frame, weights = weight, start = coef(fit), control = control)
      })
    }
    fit
  }
  fit <- fit_to(c("a", "b", "c"))
  dispersion <- summary(fit)$dispersion
  first <- 1:5
  result <- list(coef = unname(coef(fit)), naive_cov = unname(vcov(fit)), deviance = deviance(fit),
                 dispersion = if (shaped) 1 / fit$theta else dispersion, fitted = unname(fitted(fit)[first]))
  for (kind in c("deviance", "pearson", "response", "working")) {
    result$residuals[[kind]] <- unname(residuals(fit, kind)[first])
  }
  if (!is.null(case$cluster)) {
    scores <- rowsum(residuals(fit, "working") * weights(fit, "working") * model.matrix(fit), case$cluster)
    bread <- summary(fit)$cov.unscaled
    result$cov <- unname(bread %*% crossprod(scores) %*% bread)
    return(result)
  }
  loss <- function(smaller) {
    if (shaped) fit$twologlik - smaller$twologlik else (deviance(smaller) - deviance(fit)) / dispersion
  }
  tail <- function(statistic, df) pf(statistic / df, df, if (scaled) fit$df.residual else Inf, lower.tail = FALSE)
  null <- fit_to("1")
  dropped <- loss(fit_to(c("a", "c")))
  c(result, list(
    p = unname(coef(summary(fit))[, 4]), loglik = as.numeric(logLik(fit)), aic = AIC(fit),
    loglik_null = as.numeric(logLik(null)), null_deviance = if (shaped) fit$null.deviance else deviance(null), theta_se = fit$SE.theta,
    predict_se = unname(predict(fit, se.fit = TRUE)$se.fit[first]),
    lr = c(loss(null), 3, tail(loss(null), 3)), drop = c(dropped, 1, tail(dropped, 1)),
    held = loss(fit_to(c("b", "c"), frame$shift + (coef(fit)[["a"]] + 0.2) * frame$a))
  ))
}
