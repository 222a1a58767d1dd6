library(survival)

time_transform <- function(case) {
  frame <- data.frame(case$X, time = case$time, event = case$event)
  formula <- reformulate(c(sprintf("X%d", seq_len(ncol(case$X))), "tt(X1)"), "Surv(time, event)")
  function() {
    fit <- coxph(formula, frame, tt = function(x, t, ...) x * log(t), control = coxph.control(timefix = FALSE))
    list(coef = unname(coef(fit)), cov = unname(fit$var))
  }
}

merge_visits <- function(case) {
  subjects <- data.frame(id = seq_along(case$end) - 1, end = case$end, died = case$died)
  visits <- data.frame(id = case$id, day = case$day, value = case$value)
  function() {
    rows <- tmerge(subjects, subjects, id = id, death = event(end, died))
    rows <- tmerge(rows, visits, id = id, value = tdc(day, value, 0))
    list(rows = nrow(rows), exposure = sum(rows$value * (rows$tstop - rows$tstart)))
  }
}
