source("../models.R")

# The robust score test of x * log(t), on follow-up that is cut at every event time.
trend <- function(case, coef) {
  if (is.null(case$entry)) case$entry <- 0 * case$time
  rows <- data.frame(entry = case$entry, time = case$time, event = case$event, row = seq_along(case$time))
  rows <- survSplit(Surv(entry, time, event) ~ row, rows, cut = unique(case$time[case$event == 1]), timefix = FALSE)
  X <- case$X[rows$row, ]
  cut <- list(X = cbind(X, X * log(rows$time)), entry = rows$entry, time = rows$time, event = rows$event,
              strata = case$strata[rows$row], weights = case$weights[rows$row], ties = case$ties,
              cluster = case$cluster[rows$row])
  fit <- fit_cox(cut, init = c(coef, 0 * coef), control = tight_cox(iter.max = 0))
  scores <- residuals(fit, "score", collapse = cut$cluster, weighted = TRUE)
  information <- solve(fit$naive.var)
  own <- seq_along(coef)
  added <- scores[, -own] - scores[, own] %*% solve(information[own, own], information[own, -own])
  total <- colSums(added)
  cov <- crossprod(added)
  unname(c(total^2 / diag(cov), sum(total * solve(cov, total))))
}

answer <- function(case) {
  if (is.null(case$cluster)) case$cluster <- seq_along(case$time)
  fit <- fit_cox(case)
  effects <- Re(eigen(solve(fit$naive.var, fit$var))$values)
  list(score = drop(fit$rscore), trend = trend(case, coef(fit)), ratio = 2 * diff(fit$loglik), effects = effects)
}
