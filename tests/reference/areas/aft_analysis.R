source("../models.R")

answer <- function(case) {
  frame <- case_frame(case)
  formula <- if (is.null(case$strata)) y ~ X else y ~ X + strata(stratum)
  fit <- do.call("survreg", list(formula, frame, weights = case$weights, dist = case$dist, x = TRUE, model = TRUE,
                                 control = survreg.control(rel.tolerance = 1e-13, maxiter = 100)))
  eta <- fit$linear.predictors
  scale <- unname(fit$scale[if (is.null(case$strata)) rep(1, length(eta)) else case$strata + 1])
  survival <- function(time, row) 1 - psurvreg(time, eta[row], scale[row], case$dist)
  pairs <- concordancefit(fit$y, eta, case$strata, case$weights, timefix = FALSE)
  rows <- 1:8
  list(dfbeta = unname(residuals(fit, "dfbeta", weighted = TRUE))[rows, ],
       cox_snell = unname(-log(survival(case$time[rows], rows))),
       concordance = unname(c(pairs$concordance, sqrt(pairs$var))),
       restricted_mean = sapply(rows, function(row) integrate(survival, 0, 7, row = row, rel.tol = 1e-11)$value))
}
