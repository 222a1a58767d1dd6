source("../models.R")
source("../curves.R")

answer <- function(case) {
  frame <- case_frame(case)
  frame$by <- case$by
  fractional <- any(case$weights %% 1 != 0)
  curves <- function(...) {
    id <- if (fractional) seq_along(case$time)
    survfit(y ~ by, frame, weights = case$weights, id = id, robust = fractional, timefix = FALSE, ...)
  }
  by_group <- function(values) matrix(values, ncol = length(case$times), byrow = TRUE)
  at <- function(...) summary(curves(...), times = case$times, extend = TRUE)
  intervals <- sapply(c("log", "log-log", "plain"), simplify = FALSE, function(type) {
    with(at(conf.type = type), list(lower = by_group(lower), upper = by_group(upper)))
  })
  means <- summary(curves(), rmean = case$times[3])$table
  result <- with(at(), list(
    survival = by_group(surv), se = by_group(std.err), cumulative_hazard = by_group(cumhaz), intervals = intervals,
    quantiles = aperm(sapply(seq_len(nrow(means)), simplify = "array",
                             function(group) quantiles(curves()[group], c(0.25, 0.5))), c(1, 3, 2)),
    restricted_mean = unname(means[, "rmean"]), restricted_mean_se = unname(means[, "se(rmean)"])))

  if (is.null(case$entry) && !fractional) {
    # survdiff takes no weights, so rows are repeated.
    rows <- frame[rep(seq_len(nrow(frame)), if (is.null(case$weights)) 1 else case$weights), ]
    formula <- if (is.null(case$strata)) y ~ by else y ~ by + strata(stratum)
    result$log_rank <- sapply(0:1, function(rho) survdiff(formula, rows, rho = rho)$chisq)
  }
  result
}
