library(survival)
library(flexsurv)

case_response <- function(case, factor = 1) {
  if (!is.null(case$upper)) {
    Surv(ifelse(case$time == 0, NA, case$time) * factor,
         ifelse(is.finite(case$upper), case$upper, NA) * factor, type = "interval2")
  } else if (!is.null(case$entry)) {
    Surv(case$entry * factor, case$time * factor, case$event)
  } else {
    Surv(case$time * factor, case$event)
  }
}

by_survreg <- function(case) {
  frame <- data.frame(y = case_response(case))
  frame$X <- case$X
  frame$stratum <- case$strata
  frame$shift <- case$offset
  frame$weight <- case$weights
  frame$group <- case$cluster
  rest <- c(if (!is.null(case$strata)) "strata(stratum)", if (!is.null(case$offset)) "offset(shift)")
  fit_terms <- function(terms, ...) {
    arguments <- list(formula = reformulate(c(terms, rest), "y"), data = frame, dist = case$dist, ...,
                      control = survreg.control(rel.tolerance = 1e-13, iter.max = 200))
    if (!is.null(case$weights)) arguments$weights <- quote(weight)
    do.call("survreg", arguments)
  }
  terms <- if (is.null(case$ridge)) "X" else sprintf("ridge(X, theta = %g, scale = FALSE)", case$ridge)
  fit <- fit_terms(terms, x = TRUE, model = TRUE)
  result <- list(coef = unname(coef(fit)), scale = unname(fit$scale), cov = unname(fit$var),
                 loglik = fit$loglik[2], loglik_null = fit_terms("1")$loglik[2])
  if (isTRUE(case$robust) || !is.null(case$cluster) || any(case$weights %% 1 != 0)) {
    group <- if (is.null(case$cluster)) seq_along(case$time) else case$cluster
    # Not the dfbeta residuals: for an interval, R's derivative in the log scale has the wrong sign, and
    # so its scores do not sum to zero.
    slopes <- residuals(fit, "matrix", weighted = TRUE)
    scores <- slopes[, "dg"] * fit$x
    if (case$dist != "exponential") {
      sign <- if (is.null(case$upper)) 1 else ifelse(frame$y[, "status"] == 3, -1, 1)
      stratum <- if (is.null(case$strata)) rep(0, nrow(scores)) else case$strata
      scores <- cbind(scores, sign * slopes[, "ds"] * outer(stratum, sort(unique(stratum)), "=="))
    }
    stopifnot(abs(colSums(scores) %*% fit$var) < 1e-9)
    result$robust_cov <- unname(crossprod(rowsum(scores, group) %*% fit$var))
  }
  if (is.null(rest) && is.null(case$ridge) && is.null(result$robust_cov)) {
    quantiles <- predict(fit, type = "uquantile", p = c(0.1, 0.5, 0.9), se.fit = TRUE)
    result$log_quantile <- unname(quantiles$fit[1:2, ])
    result$log_quantile_se <- unname(quantiles$se.fit[1:2, ])
  }
  result
}

by_flexsurv <- function(case) {
  # flexsurvreg has no offset, so that goes into the times; and it converges better on standard columns.
  offset <- if (is.null(case$offset)) 0 else case$offset
  weights <- if (is.null(case$weights)) rep(1, length(case$time)) else case$weights
  frame <- data.frame(y = case_response(case, exp(-offset)), weight = weights)
  Z <- scale(case$X)
  frame$Z <- Z
  dist <- c(exponential = "exp", weibull = "weibull", loglogistic = "llogis", lognormal = "lnorm",
            gengamma = "gengamma")[[case$dist]]
  spread <- c(exp = NA, weibull = "shape", llogis = "shape", lnorm = "sdlog", gengamma = "sigma")[[dist]]
  anc <- NULL
  if (!is.null(case$strata)) {
    frame$second <- case$strata
    anc <- setNames(list(~second), spread)
  }
  p <- ncol(Z)
  size <- p + switch(dist, exp = 1, gengamma = 3, 2) + length(anc)
  control <- list(reltol = 1e-16, ndeps = rep(1e-6, size), maxit = 5000)
  # Its own starts can fail, so start from survreg's fit without the entry times.
  case$entry <- NULL
  rough <- survreg(case_response(case, exp(-offset)) ~ Z, dist = if (dist == "gengamma") "weibull" else case$dist)
  mu <- coef(rough)[[1]]
  first <- switch(dist, exp = exp(-mu), lnorm = c(mu, rough$scale), gengamma = c(mu, rough$scale, 1),
                  c(1 / rough$scale, exp(mu)))
  inits <- c(first, unname(coef(rough)[-1]) * if (dist == "exp") -1 else 1, rep(0, length(anc)))
  fit <- flexsurvreg(y ~ Z, anc = anc, data = frame, weights = weight, dist = dist, inits = inits, control = control)

  # A linear map takes its parameters to (coef, log scale of each stratum, shape).
  unit <- function(i) as.numeric(seq_len(size) == i)
  named <- function(name) unit(match(name, rownames(fit$res.t)))
  base <- length(fit$dlist$pars)
  slopes <- diag(size)[base + seq_len(p), , drop = FALSE] / attr(Z, "scaled:scale")
  map <- rbind(named(fit$dlist$location) - drop(attr(Z, "scaled:center") %*% slopes), slopes)
  if (dist == "exp") {
    map <- -map
  } else {
    scales <- rbind(named(spread), if (!is.null(anc)) named(spread) + unit(size))
    map <- rbind(map, if (spread == "shape") -scales else scales, if (dist == "gengamma") named("Q"))
  }
  exact <- if (is.null(case$upper)) case$event != 0 else case$upper == case$time
  list(params = drop(map %*% fit$res.t[, "est"]), cov = unname(map %*% fit$cov %*% t(map)),
       loglik = fit$loglik - sum(weights * exact * offset))
}

answer <- function(case) {
  if (is.null(case$entry) && case$dist != "gengamma") by_survreg(case) else by_flexsurv(case)
}
