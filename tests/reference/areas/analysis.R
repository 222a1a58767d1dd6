source("../models.R")
source("../curves.R")

# A few rows spread over the data, and sums that any other row would change.
digest <- function(values, count) {
  values <- unname(as.matrix(values))
  rbind(values[1 + (seq_len(count) - 1) * (nrow(values) %/% count), , drop = FALSE],
        colSums(abs(values) * seq_len(nrow(values))) / nrow(values)^2)
}

curves <- function(fit, case, row) {
  new <- case_frame(case)[row, -1, drop = FALSE]
  curve <- survfit(fit, new)
  at <- summary(curve, times = case$times, extend = TRUE)
  log_log <- summary(survfit(fit, new, conf.type = "log-log"), times = case$times, extend = TRUE)
  horizon <- case$times[3]
  edges <- c(0, curve$time[curve$time < horizon], horizon)
  list(survival = at$surv, interval = rbind(at$lower, at$upper), log_log = rbind(log_log$lower, log_log$upper),
       quantiles = quantiles(curve, c(0.25, 0.5)),
       restricted_mean = sum(diff(edges) * c(1, curve$surv[curve$time < horizon])))
}

answer <- function(case) {
  columns <- sprintf("X[, %d]", seq_len(ncol(case$X)))
  fit <- fit_cox(case, columns)
  exact <- identical(case$ties, "exact")
  kinds <- c("martingale", "deviance", if (!exact) c("score", "dfbeta", "dfbetas"))
  residuals <- sapply(kinds, function(kind) residuals(fit, kind), simplify = FALSE)
  if (!exact) {
    # R orders these by stratum and time.
    events <- which(case$event == 1)
    by_row <- order(order(if (is.null(case$strata)) 0 * events else case$strata[events], case$time[events]))
    residuals$schoenfeld <- as.matrix(residuals(fit, "schoenfeld"))[by_row, ]
    residuals$scaled_schoenfeld <- as.matrix(residuals(fit, "scaledsch"))[by_row, ]
  }
  zph <- sapply(c("km", "rank", "identity", "log"), simplify = FALSE, function(transform) {
    unname(cox.zph(fit, transform)$table[, "chisq"])
  })
  pairs <- concordancefit(fit$y, fit$linear.predictors, case$strata, case$weights, cluster = case$cluster,
                          reverse = TRUE, timefix = FALSE, keepstrata = TRUE)
  list(residuals = lapply(residuals, digest, case$sampled), zph = zph,
       concordance = unname(c(pairs$concordance, sqrt(pairs$var), colSums(rbind(pairs$count))[1:3])),
       curves = sapply(c("0", "1", "2"), function(row) curves(fit, case, as.integer(row) + 1), simplify = FALSE))
}
