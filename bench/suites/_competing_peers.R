suppressMessages({
  library(survival)
  library(prodlim)
})

incidence <- function(case) function() {
  found <- cmprsk::cuminc(case$time, case$event, case$by)
  list(statistic = unname(found$Tests[, "stat"]), incidence = unname(cmprsk::timepoints(found, case$times)$est))
}

absolute_risk <- function(case) {
  frame <- data.frame(case$X, time = case$time, event = case$event)
  formula <- reformulate(paste0("X", seq_len(ncol(case$X))), "Hist(time, event)")
  fit <- riskRegression::CSC(formula, frame, timefix = FALSE)
  new <- data.frame(case$new)
  function() {
    found <- predict(fit, new, times = case$times, cause = 1, se = TRUE, store = c(iid = "minimal"))
    list(lower = colMeans(found$absRisk.lower), upper = colMeans(found$absRisk.upper))
  }
}
