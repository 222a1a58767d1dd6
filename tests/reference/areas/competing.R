suppressMessages({
  library(survival)
  library(cmprsk)
  library(riskRegression)
  library(prodlim)
})

tight <- coxph.control(eps = 1e-11, toler.chol = 1e-13, iter.max = 50)

curves <- function(case, d) {
  fit <- if (is.null(case$entry)) {
    survfit(Surv(time, state) ~ by, d, weights = w, id = id, cluster = cluster)
  } else {
    survfit(Surv(entry, time, state) ~ by, d, id = id)
  }
  at <- summary(fit, times = case$times, extend = TRUE)
  by_group <- function(values) lapply(2:3, function(k) matrix(values[, k], ncol = length(case$times), byrow = TRUE))
  means <- summary(fit, rmean = case$times[3])$table[, "rmean"]
  list(incidence = by_group(at$pstate), se = by_group(at$std.err),
       time_lost = matrix(means, nrow = 3, byrow = TRUE)[2:3, ])
}

gray <- function(d) {
  sapply(0:1, function(rho) unname(cuminc(d$time, d$event, d$by, d$stratum, rho = rho)$Tests[, "stat"]))
}

by_crr <- function(case, d, cause, groups) {
  X <- as.matrix(d[c("X1", "X2", "X3")])
  fit <- crr(d$time, d$event, X, failcode = cause, cengroup = groups, gtol = 1e-12, maxiter = 50)
  path <- predict(fit, case$X[1:3, ])
  list(coef = unname(fit$coef), cov = fit$var, loglik = fit$loglik,
       incidence = t(path[findInterval(case$times, path[, 1]), -1]))
}

by_expansion <- function(d) {
  rows <- finegray(Surv(entry, time, state) ~ ., d, id = id, etype = "1")
  unname(coef(coxph(Surv(fgstart, fgstop, fgstatus) ~ X1 + X2 + X3, rows, weights = fgwt, ties = "breslow",
                    control = tight)))
}

cause_specific <- function(case, d, ties) {
  formula <- if (is.null(case$strata)) Hist(time, event) ~ X1 + X2 + X3 else
    Hist(time, event) ~ X1 + X2 + X3 + strata(stratum)
  fit <- CSC(formula, d, ties = ties, eps = 1e-11, toler.chol = 1e-13)
  found <- lapply(1:2, function(k) predict(fit, d[1:3, ], times = case$times, cause = k, se = TRUE))
  sapply(c(incidence = "absRisk", se = "absRisk.se", lower = "absRisk.lower"), simplify = FALSE,
         function(name) lapply(found, function(own) own[[name]]))
}

# ate takes no Fine-Gray fit, so crr's predictions are averaged.
standardized <- function(case, d) {
  fit <- crr(d$time, d$event, case$X, gtol = 1e-12, maxiter = 50)
  fine_gray <- sapply(0:1, function(value) {
    path <- predict(fit, cbind(d$X1, value, d$X3))
    rowMeans(path[findInterval(case$times, path[, 1]), -1])
  })
  d$X2 <- factor(d$X2)
  found <- ate(CSC(Hist(time, event) ~ X1 + X2 + X3, d, eps = 1e-11, toler.chol = 1e-13), data = d,
               treatment = "X2", times = case$times, cause = 1, verbose = FALSE)
  by_arm <- function(values) t(sapply(levels(d$X2), function(arm) values[found$meanRisk$treatment == arm]))
  list(risk = by_arm(found$meanRisk$estimate), se = by_arm(found$meanRisk$se), difference_se = found$diffRisk$se,
       fine_gray = t(fine_gray))
}

answer <- function(case) {
  n <- length(case$time)
  d <- data.frame(case$X, time = case$time, event = case$event, by = case$by)
  d$stratum <- factor(if (is.null(case$strata)) 0 else case$strata)
  d$entry <- case$entry
  d$w <- if (is.null(case$cluster)) 1 else case$weights
  # Counts become repeated rows.
  if (!is.null(case$weights) && is.null(case$cluster)) d <- d[rep(seq_len(n), case$weights), ]
  d$id <- seq_len(nrow(d))
  d$cluster <- if (is.null(case$cluster)) d$id else case$cluster
  d$state <- factor(d$event, 0:2)
  result <- list(curves = curves(case, d))
  if (!is.null(case$entry)) return(c(result, list(expanded = by_expansion(d))))
  if (!is.null(case$cluster)) return(result)
  result$gray <- gray(d)
  if (is.null(case$strata)) {
    result$crr <- list(first = by_crr(case, d, 1, rep(1, nrow(d))), second = by_crr(case, d, 2, rep(1, nrow(d))),
                       by_group = by_crr(case, d, 1, d$by))
  }
  if (!anyDuplicated(d$time)) result$ate <- standardized(case, d)
  if (is.null(case$weights)) {
    result$breslow <- cause_specific(case, d, "breslow")
    result$efron <- cause_specific(case, d, "efron")
  }
  result
}
