source("../models.R")

# With sampling weights the variances are those of the rows' dfbetas.
aalen_answer <- function(frame) {
  robust <- !is.null(frame$weight)
  fit <- if (robust) aareg(y ~ X, frame, weight, nmin = 15, dfbeta = TRUE) else aareg(y ~ X, frame, nmin = 15)
  last <- !duplicated(fit$times, fromLast = TRUE)
  sums <- function(jumps) unname(apply(jumps, 2, cumsum))[last, ]
  variances <- if (robust) apply(apply(fit$dfbeta, 1:2, cumsum)^2, c(1, 3), sum) else sums(fit$coefficient^2)
  list(times = fit$times[last], cumulative = sums(fit$coefficient), se = unname(sqrt(variances)),
       z = unname(fit$test.statistic / sqrt(diag(if (robust) fit$test.var2 else fit$test.var))))
}

# timereg breaks ties at random, so these cases have none.
lin_ying_answer <- function(case) {
  suppressMessages(library(timereg))
  frame <- data.frame(case$X, start = if (is.null(case$entry)) 0 else case$entry, stop = case$time,
                      event = case$event)
  fit <- timereg::aalen(Surv(start, stop, event) ~ const(X1) + const(X2) + const(X3), frame, robust = 0,
                        n.sim = 0, max.time = max(case$time))
  list(coef = c(fit$gamma), cov = unname(fit$var.gamma), times = fit$cum[, 1], baseline = fit$cum[, 2])
}

answer <- function(case) if (case$model == "aalen") aalen_answer(case_frame(case)) else lin_ying_answer(case)
