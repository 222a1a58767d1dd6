source("../models.R")

cox <- function(case) cox_estimates(fit_cox(case))

by_survreg <- function(case) {
  frame <- data.frame(y = Surv(ifelse(case$time == 0, NA, case$time),
                               ifelse(is.finite(case$upper), case$upper, NA), type = "interval2"))
  frame$X <- case$X
  frame$stratum <- case$strata
  frame$shift <- case$offset
  frame$weight <- if (is.null(case$weights)) 1 else case$weights
  terms <- c("X", if (!is.null(case$strata)) "strata(stratum)", if (!is.null(case$offset)) "offset(shift)")
  fit <- survreg(reformulate(terms, "y"), frame, weights = weight, dist = case$dist,
                 control = survreg.control(rel.tolerance = 1e-13, iter.max = 200))
  params <- c(coef(fit), if (case$dist != "exponential") log(fit$scale))
  # Far from the maximum, survreg's own value can be wrong.
  list(params = params, naive = diag(fit$var), loglik = aft_loglik(case)(replace(params, is.na(params), 0)))
}

# The log-likelihood of (coef, log scales[, shape]), from R's distribution functions.
aft_loglik <- function(case) {
  X <- cbind(1, case$X)
  stratum <- if (is.null(case$strata)) rep(1, nrow(X)) else as.integer(factor(case$strata))
  weights <- if (is.null(case$weights)) 1 else case$weights
  offset <- if (is.null(case$offset)) 0 else case$offset
  function(params) {
    eta <- drop(X %*% params[seq_len(ncol(X))]) + offset
    scale <- if (case$dist == "exponential") 1 else exp(params[ncol(X) + stratum])
    shape <- params[length(params)]
    z <- function(time) (log(time) - eta) / scale
    log_survival <- switch(case$dist, lognormal = function(z) pnorm(-z, log.p = TRUE),
                           loglogistic = function(z) plogis(-z, log.p = TRUE),
                           gengamma = function(z) pgamma(exp(shape * z) / shape^2, shape^-2,
                                                         lower.tail = shape < 0, log.p = TRUE),
                           function(z) -exp(z))
    log_density <- switch(case$dist, lognormal = function(z) dnorm(z, log = TRUE),
                          loglogistic = function(z) dlogis(z, log = TRUE),
                          gengamma = function(z) dgamma(exp(shape * z) / shape^2, shape^-2, log = TRUE) +
                            shape * z - log(abs(shape)),
                          function(z) z - exp(z))
    lower <- log_survival(z(case$time))
    terms <- ifelse(case$upper == case$time, log_density(z(case$time)) - log(scale * case$time),
                    lower + log(-expm1(log_survival(z(case$upper)) - lower)))
    sum(weights * (terms - if (is.null(case$entry)) 0 else log_survival(z(case$entry))))
  }
}

# survreg has neither entry times nor a shape, and flexsurv is too slow for so many fits.
by_optimiser <- function(case) {
  loglik <- aft_loglik(case)
  start <- by_survreg(modifyList(as.list(case), list(dist = sub("gengamma", "weibull", case$dist))))$params
  start <- c(start, if (case$dist == "gengamma") 1)
  loss <- function(params) suppressWarnings(if (is.finite(value <- loglik(params))) -value else Inf)
  fit <- nlminb(start, loss, control = list(rel.tol = 1e-13))
  if (case$dist == "gengamma" && abs(tail(fit$par, 1)) > 10) warning("the gamma tails underflow at this shape")
  list(params = fit$par, naive = diag(solve(optimHess(fit$par, loss))), loglik = -fit$objective, rough = TRUE)
}

aft <- function(case) {
  fitter <- if (is.null(case$entry) && case$dist != "gengamma") by_survreg else by_optimiser
  c(attempt(fitter(case)), loglik_at_found = suppressWarnings(aft_loglik(case)(case$found)))
}
