source("../models.R")

concordance <- function(case) {
  if (case$method == "uno" && !is.null(case$strata) && any(rowsum(case$event, case$strata) == 1)) {
    warning("concordance gives Harrell's weight to a stratum's only event")
  }
  given <- list(case_frame(case)$y, case$risk, timewt = if (case$method == "uno") "n/G2" else "n", reverse = TRUE, timefix = FALSE,
                strata = case$strata, weights = case$weights, cluster = case$cluster, ymax = case$tau)
  found <- do.call(concordancefit, Filter(Negate(is.null), given))
  list(value = found$concordance, se = sqrt(found$var))
}

scores <- function(case) {
  suppressMessages(library(riskRegression))
  Hist <- prodlim::Hist
  risk <- matrix(case$risk, length(case$risk), length(case$times))
  # Score's error of the AUC overlooks any cause after the second.
  rows <- data.frame(time = case$time, event = pmin(case$event, 2))
  found <- Score(list(risk = risk), Hist(time, event) ~ 1, rows, times = case$times,
                 cause = 1, cens.model = "km", contrasts = FALSE, progress.bar = NULL)
  own <- lapply(found[c("AUC", "Brier")], function(metric) subset(as.data.frame(metric$score), model == "risk"))
  result <- list(auc = own$AUC$AUC, brier = own$Brier$Brier, null = subset(as.data.frame(found$Brier$score), model != "risk")$Brier)
  # It has no controls at the last time, where raphson takes the rows that are censored then.
  result <- lapply(result, replace, case$times == max(case$time), NA)
  # With tied times Score only approximates the effect of the censoring weights.
  if (anyDuplicated(case$time)) result else c(result, list(auc_se = own$AUC$se, brier_se = own$Brier$se))
}
