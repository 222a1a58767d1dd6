library(survival)
library(flexsurv)

response <- function(case, zero_is_open = TRUE) {
  if (is.null(case$upper)) {
    return(if (is.null(case$entry)) Surv(case$time, case$event) else Surv(case$entry, case$time, case$event))
  }
  Surv(ifelse(zero_is_open & case$time == 0, NA, case$time), ifelse(is.finite(case$upper), case$upper, NA), type = "interval2")
}

by_survreg <- function(case, d) {
  d$y <- response(case, FALSE)
  fit <- survreg(y ~ case$X, d, weights = w, dist = sub("normal", "gaussian", case$family),
                 control = survreg.control(rel.tolerance = 1e-13, maxiter = 100))
  slopes <- 1 + seq_len(ncol(case$X))
  list(params = coef(fit)[slopes], naive = diag(fit$var)[slopes], loglik = fit$loglik[2])
}

# Split rows are Poisson, but for a constant.
by_poisson <- function(case, d) {
  d[c("entry", "time", "event", "row")] <- list(if (is.null(case$entry)) 0 else case$entry, case$time, case$event, seq_len(nrow(d)))
  rows <- survSplit(Surv(entry, time, event) ~ ., d, cut = case$cuts, episode = "piece")
  fit <- glm(event ~ case$X[row, ] + factor(piece), poisson, rows, w, offset = log(time - entry), control = glm.control(1e-14, 100))
  if (max(diag(vcov(fit)), na.rm = TRUE) > 1e4) warning("an estimate is infinite")
  slopes <- 1 + seq_len(ncol(case$X))
  list(params = coef(fit)[slopes], naive = diag(vcov(fit))[slopes],
       loglik = as.numeric(logLik(fit)) - with(rows, sum(w * event * log(time - entry))))
}

cure <- list(name = "cure", pars = c("shape", "scale", "cured"), location = "scale", transforms = c(log, log, qlogis),
             inv.transforms = c(exp, exp, plogis), inits = function(t) c(1, median(t), 0.3))
cure_functions <- list(
  d = function(x, shape, scale, cured, log = FALSE) (if (log) base::log else c)((1 - cured) * dweibull(x, shape, scale)),
  p = function(q, shape, scale, cured) (1 - cured) * pweibull(q, shape, scale))

by_flexsurv <- function(case, d) {
  p <- ncol(case$X)
  # Intervals come without entry times, which flexsurv takes only beside right censoring.
  if (!is.null(case$upper) && !is.null(case$entry)) stop("flexsurv has no such fit")
  d$y <- response(case)
  terms <- names(d)[seq_len(p)]
  arguments <- list(reformulate(terms, "y"), data = d, weights = d$w, bhazard = case$background)
  intercept <- case$found[2]
  slopes <- case$found[2 + seq_len(p)]
  rest <- case$found[-seq_len(2 + p)]
  if (is.null(case$df)) {
    arguments$dist <- switch(case$family, weibull = "weibullPH", cure = cure, case$family)
    if (case$family == "cure") arguments$dfns <- cure_functions
    ours <- switch(case$family, gompertz = c(rest, exp(intercept), slopes), weibull = c(exp(c(rest, intercept)), slopes),
                   gamma = c(exp(-2 * rest - c(0, intercept)), -slopes), c(exp(c(-rest[1], intercept)), plogis(rest[2]), slopes))
  } else {
    df <- max(1, (length(rest) - 1) / 2)
    knots <- log(rest[-seq_len(df)])
    arguments <- c(arguments, scale = sub("probit", "normal", case$family), if (df > 1) list(knots = knots[2:df], bknots = range(knots)))
    ours <- c(intercept, rest[seq_len(df)], slopes)
  }
  arguments$control <- list(reltol = 1e-13, maxit = 500, ndeps = rep(1e-5, length(ours)))
  fitter <- if (is.null(case$df)) flexsurvreg else flexsurvspline
  from <- function(...) suppressMessages(suppressWarnings(do.call(fitter, c(arguments, list(...)))))
  fit <- tryCatch(from(), error = function(e) list(loglik = -Inf))
  if (fit$loglik < case$found[1] - 1e-6) fit <- from(inits = ours)
  if (fit$opt$convergence != 0 || !isTRUE(min(eigen(fit$opt$hessian)$values) > 1e-3)) warning("no clear maximum")
  list(params = fit$res.t[terms, "est"] * if (case$family == "gamma") -1 else 1, naive = fit$res.t[terms, "se"]^2,
       loglik = fit$loglik, survival = summary(fit, d[1, terms, drop = FALSE], t = case$times, ci = FALSE, tidy = TRUE)$est)
}

family <- function(case) {
  d <- data.frame(x = case$X, w = if (is.null(case$weights)) 1 else case$weights)
  switch(case$family, piecewise = by_poisson, normal = , logistic = by_survreg, by_flexsurv)(case, d)
}
