source("../models.R")

# The case's rows. Weights that are counts become repeated rows.
subjects <- function(case) {
  n <- length(case$time)
  counted <- !is.null(case$weights) && !isTRUE(case$robust)
  d <- data.frame(time = case$time, event = case$event, state = factor(case$event, 0:3))
  d[c("entry", "by", "stratum", "shift", "cluster")] <- list(case$entry, case$by, case$strata, case$offset, case$cluster)
  d$w <- if (is.null(case$weights) || counted) 1 else case$weights
  d <- cbind(d, X = I(case$X))
  if (counted) d <- d[rep(seq_len(n), case$weights), ]
  d$id <- seq_len(nrow(d))
  d
}

incidence <- function(case) {
  d <- subjects(case)
  if (is.null(case$cluster)) d$cluster <- d$id
  y <- if (is.null(case$entry)) Surv(d$time, d$state) else Surv(d$entry, d$time, d$state)
  fit <- survfit(y ~ by, d, weights = w, id = id, cluster = cluster, timefix = FALSE)
  at <- function(values) t(sapply(split(seq_along(fit$time), rep(seq_along(fit$strata), fit$strata)), function(own) {
    c(0, values[own, 2])[findInterval(case$times, fit$time[own]) + 1]
  }))
  steps <- function(own) sum(diff(c(pmin(fit$time[own], case$times[3]), case$times[3])) * fit$pstate[own, 2])
  gray <- if (is.null(case$entry) && !case$robust) {
    cmprsk::cuminc(d$time, d$event, d$by, if (is.null(case$strata)) 0 * d$id else d$stratum, rho = case$rho)$Tests[1, "stat"]
  }
  # raphson takes the rows of a group that is one cluster as independent.
  se <- at(fit$std.err) * ifelse(c(tapply(d$cluster, d$by, function(own) any(own != own[1]))), 1, NA)
  list(incidence = at(fit$pstate), se = se, gray = if (isTRUE(gray >= 0)) gray,  # -1 is singular
       time_lost = tapply(seq_along(fit$time), rep(seq_along(fit$strata), fit$strata), steps))
}

fine_gray <- function(case) {
  d <- subjects(case)
  if (!is.null(c(case$entry, case$strata, case$offset))) {
    for (name in setdiff(c("entry", "stratum", "shift"), names(d))) d[[name]] <- 0
    rows <- finegray(Surv(entry, time, state) ~ id + strata(stratum), d, id = id, etype = "1", timefix = FALSE)
    if (anyNA(rows$fgwt)) stop("finegray's weights are 0 / 0 before a gap in which nobody is at risk")
    fit <- coxph(Surv(fgstart, fgstop, fgstatus) ~ d$X[id, ] + strata(d$stratum[id]) + offset(d$shift[id]), rows,
                 weights = fgwt, ties = "breslow", robust = FALSE, control = tight_cox())
    return(modifyList(cox_estimates(fit), list(variances = NULL)))
  }
  fit <- cmprsk::crr(d$time, d$event, unclass(d$X), gtol = 1e-11, maxiter = 50)
  if (!fit$converged) warning("no convergence")
  curves <- rbind(0, predict(fit, case$X[1:3, , drop = FALSE]))
  list(params = fit$coef, naive = diag(fit$invinf), variances = diag(fit$var), loglik = fit$loglik,
       incidence = t(curves[findInterval(case$times, curves[, 1]), -1]))
}

cause_specific <- function(case) {
  steps <- sort(unique(case$time[case$event > 0]))
  each <- lapply(sort(setdiff(case$event, 0)), function(cause) {
    own <- list2env(modifyList(as.list(case), list(event = case$event == cause)))
    fit <- fit_cox(own)
    c(cox_estimates(fit), list(jumps = apply(cbind(0, cox_hazards(fit, own, steps)), 1, diff)))
  })
  result <- sapply(c("params", "naive", "variances", "loglik"), simplify = FALSE, function(k) unlist(lapply(each, `[[`, k)))
  result$loglik <- sum(result$loglik)
  leaving <- Reduce(`+`, lapply(each, `[[`, "jumps"))
  free <- apply(rbind(1, 1 - leaving), 2, cumprod)[seq_along(steps), ]
  # Hazards that sum past one at a time are scaled down by raphson, and not by the product.
  risks <- apply(rbind(0, ifelse(leaving > 1, NA, free * each[[1]]$jumps)), 2, cumsum)
  result$incidence <- t(risks[findInterval(case$times, steps) + 1, ])
  # riskRegression has neither entry nor weights, and with ties its errors are not those of its estimate.
  if (is.null(c(case$entry, case$weights, case$cluster)) && !anyDuplicated(case$time)) {
    suppressMessages(library(riskRegression))
    Hist <- prodlim::Hist
    d <- data.frame(unname(cbind(case$X, 0)), time = case$time, event = case$event)
    terms <- c(names(d)[seq_len(ncol(case$X))], if (!is.null(case$strata)) "strata(stratum)")
    d$stratum <- if (!is.null(case$strata)) factor(case$strata)
    fit <- CSC(reformulate(terms, quote(Hist(time, event))), d, eps = 1e-11, toler.chol = 1e-13)
    result$se <- predict(fit, d[1:3, ], times = case$times, cause = 1, se = TRUE)$absRisk.se + 0 * result$incidence
  }
  result
}
