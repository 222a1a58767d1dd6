library(survival)

# With its default tolerances, which stop well short of the maximum.
gamma_frailty <- function(case) {
  X <- case$X
  group <- case$cluster
  function() {
    fit <- coxph(Surv(case$time, case$event) ~ X + frailty(group), ties = "breslow")
    list(coef = unname(coef(fit)), theta = fit$history[[1]]$theta)
  }
}

aalen_aareg <- function(case) {
  X <- case$X
  function() {
    fit <- aareg(Surv(case$time, case$event) ~ X)
    list(cumulative = unname(colSums(fit$coefficient[fit$times <= median(case$time), ])))
  }
}

lin_ying_timereg <- function(case) {
  suppressMessages(library(timereg))
  frame <- data.frame(case$X, time = case$time, event = case$event)
  formula <- reformulate(sprintf("const(X%d)", seq_len(ncol(case$X))), "Surv(time, event)")
  function() {
    fit <- timereg::aalen(formula, frame, robust = 0, n.sim = 0, max.time = max(case$time))
    list(coef = c(fit$gamma), cov = unname(fit$var.gamma))
  }
}
