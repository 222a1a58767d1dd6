# Models that several areas fit. An area's script loads them with source("../models.R").

library(survival)

tight_cox <- function(iter.max = 200) {
  coxph.control(eps = 1e-13, toler.chol = 1e-14, iter.max = iter.max, timefix = FALSE)
}

# The case's rows as a data frame, with X as one matrix column and the response as y.
case_frame <- function(case) {
  y <- if (is.null(case$entry)) Surv(case$time, case$event) else Surv(case$entry, case$time, case$event)
  frame <- data.frame(y = y)
  frame$X <- case$X
  frame$stratum <- case$strata
  frame$shift <- case$offset
  frame$weight <- case$weights
  frame$group <- case$cluster
  frame
}

# coxph on a case that is written in rp.cox's arguments. `terms` replaces the covariates' term, and
# `...` overrides coxph's arguments. The case's ridge, init and max_iter are left to the caller.
fit_cox <- function(case, terms = "X", ...) {
  terms <- c(terms, if (!is.null(case$strata)) "strata(stratum)", if (!is.null(case$offset)) "offset(shift)")
  arguments <- list(formula = reformulate(terms, "y"), data = case_frame(case), control = tight_cox(),
                    ties = if (is.null(case$ties)) "efron" else case$ties, x = TRUE, model = TRUE)
  if (!is.null(case$weights)) arguments$weights <- quote(weight)
  if (!is.null(case$cluster)) arguments$cluster <- quote(group)
  arguments$robust <- case$robust
  # On (entry, time] rows coxph must be told that each row is a subject of its own.
  if (isTRUE(case$robust) && is.null(case$cluster)) arguments$cluster <- seq_along(case$time)
  do.call("coxph", modifyList(arguments, list(...)))
}

cox_estimates <- function(fit) {
  list(params = coef(fit), variances = diag(fit$var), loglik = fit$loglik[2],
       naive = diag(if (is.null(fit$naive.var)) fit$var else fit$naive.var))
}

# The cumulative hazards of the case's first three rows, with a column for each time.
cox_hazards <- function(fit, case, times) {
  curves <- survfit(fit, newdata = case_frame(case)[1:3, ], se.fit = FALSE)
  do.call(rbind, lapply(1:3, function(i) with(curves[i], c(0, cumhaz)[findInterval(times, time) + 1])))
}
