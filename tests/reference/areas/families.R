library(survival)
library(flexsurv)
library(rstpm2)

TIMES <- c(0.5, 1, 4)

case_frame <- function(case) {
  frame <- data.frame(case$X)
  frame$y <- if (!is.null(case$upper)) {
    open <- if (identical(case$dist, "logistic")) !is.finite(case$time) else case$time <= 0 & case$time < case$upper
    Surv(ifelse(open, NA, case$time), ifelse(is.finite(case$upper), case$upper, NA), type = "interval2")
  } else if (is.null(case$entry)) Surv(case$time, case$event) else Surv(case$entry, case$time, case$event)
  frame$rate <- case$background
  if (is.matrix(case$scale)) frame$Z <- case$scale[, 1]
  frame
}

by_survreg <- function(case, formula, frame) {
  dist <- if (case$dist == "normal") "gaussian" else case$dist
  fit <- survreg(formula, frame, dist = dist, scale = if (is.null(case$scale)) 0 else case$scale,
                 control = survreg.control(rel.tolerance = 1e-13, maxiter = 100))
  list(loglik = fit$loglik[2], loglik_null = fit$loglik[1], slopes = unname(coef(fit)[-1]),
       se = unname(sqrt(diag(fit$var))[1 + seq_len(ncol(case$X))]), exact = TRUE)
}

# Split rows are Poisson, but for a constant.
by_poisson <- function(case, frame) {
  frame[c("entry", "time", "event")] <- list(if (is.null(case$entry)) 0 else case$entry, case$time, case$event)
  rows <- survSplit(Surv(entry, time, event) ~ ., frame[names(frame) != "y"], cut = case$cuts, episode = "piece")
  exposure <- log(rows$time - rows$entry)
  fit <- glm(rows$event ~ as.matrix(rows[seq_len(ncol(case$X))]) + factor(rows$piece), poisson, offset = exposure,
             control = glm.control(1e-14, 100))
  slopes <- 1 + seq_len(ncol(case$X))
  list(loglik = as.numeric(logLik(fit)) - sum(rows$event * exposure), slopes = unname(coef(fit)[slopes]),
       se = unname(sqrt(diag(vcov(fit)))[slopes]), exact = TRUE)
}

by_flexsurv <- function(case, formula, frame) {
  arguments <- list(formula, data = frame, bhazard = case$background)
  if (case$fit == "royston_parmar") {
    anc <- if (!is.null(case$varying)) list(gamma1 = ~X1, gamma2 = ~X1)
    arguments <- c(arguments, list(k = case$df - 1, scale = case$scale, anc = anc))
    if (!is.null(case$upper)) {  # its own knots leave the left-censored rows out
      middles <- log((case$time + case$upper)[is.finite(case$upper)] / 2)
      arguments[c("knots", "bknots")] <- list(median(middles), range(middles))
    }
    if (!is.null(case$entry)) arguments$inits <- c(0, 8, 0)  # its own start fails with age as the time scale
    fitter <- flexsurvspline
  } else {
    dist <- c(case$dist, case$baseline)
    arguments$dist <- switch(dist, weibull = "weibullPH", lognormal = "lnorm", dist)
    if (is.matrix(case$scale)) arguments$anc <- setNames(list(~Z), if (dist == "lognormal") "sdlog" else "sigma")
    fitter <- flexsurvreg
  }
  size <- do.call(fitter, arguments)$npars
  fit <- do.call(fitter, c(arguments, list(control = list(reltol = 1e-15, maxit = 5000, ndeps = rep(1e-5, size)))))
  slopes <- fit$res.t[names(frame)[seq_len(ncol(case$X))], , drop = FALSE]
  first <- function(type, t) summary(fit, frame[1, ], type = type, t = t, ci = FALSE, tidy = TRUE)$est
  # Its gamma has a rate where raphson has a mean.
  sign <- if (identical(case$dist, "gamma")) -1 else 1
  list(loglik = fit$loglik, slopes = sign * unname(slopes[, "est"]), se = unname(slopes[, "se"]), exact = FALSE,
       survival = first("survival", TIMES), hazard = first("hazard", TIMES), restricted_mean = first("rmst", 4),
       knots = if (!is.null(fit$knots)) unname(exp(fit$knots)))
}

by_rstpm2 <- function(case, frame) {
  frame[c("time", "event")] <- list(case$time, case$event)
  formula <- reformulate(names(frame)[seq_len(ncol(case$X))], quote(Surv(time, event)))
  link <- c(hazard = "PH", odds = "PO", normal = "probit")[[case$scale]]
  tvc <- if (!is.null(case$varying)) list(X1 = case$df)
  fit <- do.call(stpm2, list(formula, data = frame, df = case$df, link.type = link, tvc = tvc))
  -fit@min
}

answer <- function(case) {
  frame <- case_frame(case)
  names(frame)[seq_len(ncol(case$X))] <- paste0("X", seq_len(ncol(case$X)))
  formula <- reformulate(names(frame)[seq_len(ncol(case$X))], "y")
  if (identical(case$baseline, "piecewise")) return(by_poisson(case, frame))
  if (isTRUE(case$dist %in% c("normal", "logistic", "weibull"))) return(by_survreg(case, formula, frame))
  found <- by_flexsurv(case, formula, frame)
  plain <- is.null(case$upper) && is.null(case$entry) && is.null(case$background)
  if (case$fit == "royston_parmar" && plain) found$rstpm2 <- by_rstpm2(case, frame)
  Filter(Negate(is.null), found)
}
