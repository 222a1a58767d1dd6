source("../models.R")

many_levels <- function(case) {
  fit <- fit_cox(case)
  c(cox_estimates(fit), list(martingale = residuals(fit), survival = exp(-cox_hazards(fit, case, case$times))))
}

# What tt() does, which takes neither weights nor clusters: a row for each subject and event time.
varying <- function(case) {
  case <- as.list(case)
  shape <- switch(case$shape, step = function(t) t > 5, match.fun(case$shape))
  rows <- data.frame(row = seq_along(case$time), entry = if (is.null(case$entry)) 0 else case$entry,
                     time = case$time, event = case$event)
  rows <- survSplit(Surv(entry, time, event) ~ ., rows, cut = unique(case$time[case$event == 1]))
  if (case$robust && is.null(case$cluster)) case$cluster <- seq_along(case$time)
  for (name in c("strata", "weights", "offset", "cluster")) case[[name]] <- case[[name]][rows$row]
  X <- case$X[rows$row, , drop = FALSE]
  case[c("X", "entry", "time", "event")] <- c(list(cbind(X, X[, case$column + 1] * shape(rows$time))), rows[-1])
  fit <- fit_cox(list2env(case))
  c(cox_estimates(fit), list(martingale = drop(rowsum(residuals(fit, weighted = FALSE), rows$row))))
}
