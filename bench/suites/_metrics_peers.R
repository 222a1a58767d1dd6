suppressMessages({
  library(survival)
  library(prodlim)
  library(riskRegression)
})
data.table::setDTthreads(0)

score <- function(case) {
  rows <- data.frame(time = case$time, event = case$event)
  function() {
    found <- Score(list(case$risk), Hist(time, event) ~ 1, data = rows, times = case$times, cause = 1,
                   null.model = FALSE, cens.model = "km", progress.bar = NULL)
    list(auc = found$AUC$score$AUC, auc_se = found$AUC$score$se,
         brier = found$Brier$score$Brier, brier_se = found$Brier$score$se)
  }
}

uno <- function(case) {
  function() {
    found <- concordancefit(Surv(case$time, case$event), case$risk, timewt = "n/G2", ymax = max(case$times),
                            reverse = TRUE, timefix = FALSE)
    list(value = found$concordance, se = sqrt(found$var))
  }
}
