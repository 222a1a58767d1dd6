source("../models.R")
source("../curves.R")

answer <- function(case) {
  frame <- case_frame(case)
  frame$by <- case$by
  frame$id <- seq_along(case$time)
  frame$weight <- if (is.null(case$weights)) 1 else case$weights
  curves <- lapply(0:2, function(label) {
    survfit(y ~ 1, frame[frame$by == label, ], weights = weight, id = id, cluster = group, robust = TRUE, timefix = FALSE)
  })
  by_group <- function(name) t(sapply(curves, function(curve) summary(curve, times = case$times)[[name]]))
  formula <- if (is.null(case$strata)) y ~ factor(by) else y ~ factor(by) + strata(stratum)
  test <- coxph(formula, frame, weight, cluster = group, ties = "breslow", control = tight_cox())
  plain <- survfit(y ~ 1, frame, robust = FALSE, timefix = FALSE)
  list(se = by_group("std.err"), lower = by_group("lower"), cumulative_hazard_se = by_group("std.chaz"),
       medians = sapply(curves, quantiles, 0.5), log_rank = c(test$rscore),
       plain_cumulative_hazard_se = summary(plain, times = case$times)$std.chaz)
}
