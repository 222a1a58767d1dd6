library(survival)
suppressMessages(library(riskRegression))

prepare <- function(case) {
  frame <- data.frame(time = case$time, event = case$event, arm = factor(case$X[, 1]), case$X[, -1])
  formula <- reformulate(names(frame)[-(1:2)], "Surv(time, event)")
  fit <- do.call("coxph", list(formula, frame, x = TRUE, y = TRUE, control = coxph.control(eps = 1e-11, timefix = FALSE)))
  function() {
    found <- ate(fit, treatment = "arm", data = frame, times = case$times, verbose = FALSE)$diffRisk
    list(difference = found$estimate, se = found$se)
  }
}
