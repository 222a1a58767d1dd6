source("../models.R")

# coxph's own search for theta can stop early, so the profile of its likelihood is maximised here.
answer <- function(case) {
  litter <- case$cluster
  rows <- list2env(as.list(case)[setdiff(ls(case), "cluster")])
  frame <- cbind(case_frame(rows), litter)
  at <- function(theta) {
    term <- sprintf("frailty(litter, theta = %.17g, sparse = FALSE)", theta)
    fit_cox(rows, c("X", term), ties = "breslow", data = frame)
  }
  profile <- function(theta) at(theta)$history[[1]]$c.loglik
  slope <- function(theta) sum(c(1, -8, 8, -1) * sapply(theta * (1 + c(-2, -1, 1, 2) / 500), profile))
  theta <- uniroot(slope, c(0.02, 3), tol = 1e-10)$root
  fit <- at(theta)
  own <- seq_len(ncol(case$X))
  excess <- function(value) 2 * (profile(theta) - profile(value)) - qchisq(0.95, 1)
  list(coef = unname(coef(fit))[own], theta = theta, loglik = profile(theta),
       frailties = exp(unname(coef(fit))[-own]), upper = uniroot(excess, c(theta, 8), tol = 1e-10)$root)
}
