source("../models.R")

# The highest log-likelihood with coefficient j held at `value`, by moving its column into the offset.
held_loglik <- function(case, j, value) {
  X <- if (is.null(case$dist)) case$X else cbind(1, case$X)
  shift <- value * X[, j] + if (is.null(case$offset)) 0 else case$offset
  rest <- X[, -j, drop = FALSE]
  if (is.null(case$dist)) {
    held <- list2env(modifyList(as.list(case), list(X = rest, offset = shift)))
    return(fit_cox(held)$loglik[2])
  }
  fit <- survreg(Surv(case$time, case$event) ~ rest + offset(shift) - 1, dist = case$dist,
                 control = survreg.control(rel.tolerance = 1e-13, maxiter = 200))
  tail(fit$loglik, 1)
}

answer <- function(case) {
  fit <- if (is.null(case$dist)) fit_cox(case) else
    survreg(Surv(case$time, case$event) ~ case$X, dist = case$dist,
            control = survreg.control(rel.tolerance = 1e-13))
  result <- list(coef = unname(coef(fit)), cov = unname(fit$var), loglik = fit$loglik[2])
  if (identical(case$ties, "exact")) return(c(result, loglik_null = fit$loglik[1], score = fit$score))

  deviance <- function(j, value) 2 * (fit$loglik[2] - held_loglik(case, j, value))
  limit <- function(j, side) {
    bracket <- sort(result$coef[j] + side * c(1, 3) * sqrt(fit$var[j, j]))
    uniroot(function(value) deviance(j, value) - qchisq(0.95, 1), bracket, tol = 1e-12)$root
  }
  columns <- seq_along(result$coef)
  result$profile <- cbind(sapply(columns, limit, side = -1), sapply(columns, limit, side = 1))
  result$dropped <- sapply(tail(columns, ncol(case$X)), deviance, value = 0)
  result
}
