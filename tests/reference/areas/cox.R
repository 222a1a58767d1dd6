source("../models.R")

# The model without its penalty, evaluated at `coef`.
evaluate <- function(case, coef) {
  fit <- fit_cox(case, init = coef, control = tight_cox(iter.max = 0))
  information <- solve(if (is.null(fit$naive.var)) fit$var else fit$naive.var)
  list(fit = fit, loglik = fit$loglik[2], information = information)
}

# Newton's method on coxph's own score and information. It finishes a fit that coxph left short where rounding
# hid the gain, and it stands in for ridge(), which diverges on weighted (entry, time] rows with Efron ties.
maximise <- function(case, coef, penalty) {
  for (iteration in 1:20) {
    at <- evaluate(case, coef)
    score <- colSums(as.matrix(residuals(at$fit, type = "score", weighted = TRUE)))
    step <- drop(solve(at$information + penalty, score - penalty %*% coef))
    coef <- unname(coef + step)
    if (max(abs(step / coef)) < 1e-9) return(coef)
  }
  stop("no convergence")
}

check_against_ridge <- function(case, coef, cov, loglik, df) {
  fit <- fit_cox(case, sprintf("ridge(X, theta = %.17g, scale = FALSE)", case$ridge), robust = FALSE)
  stopifnot(all.equal(list(coef(fit), fit$var, fit$loglik[2], fit$df), list(coef, cov, loglik, df),
                      tolerance = 1e-9, check.attributes = FALSE))
}

chi_square <- function(statistic, df) {
  list(statistic = unname(statistic), df = df, p = unname(pchisq(statistic, df, lower.tail = FALSE)))
}

answer <- function(case) {
  p <- ncol(case$X)
  penalised <- isTRUE(case$ridge > 0)
  penalty <- diag(if (penalised) case$ridge else 0, p)
  fitted <- !identical(case$max_iter, 0)

  coef <- if (fitted) maximise(case, coef(fit_cox(case)), penalty) else case$init
  at <- evaluate(case, coef)
  null <- evaluate(case, rep(0, p))
  naive_cov <- unname(solve(at$information + penalty))
  # R gives a penalised fit no robust variance.
  robust <- !is.null(at$fit$naive.var) && !penalised
  cov <- if (robust) unname(at$fit$var) else naive_cov

  result <- list(coef = coef, cov = cov, loglik = at$loglik, loglik_null = null$loglik)
  if (robust) result$naive_cov <- naive_cov
  if (!fitted) return(result)

  df <- if (penalised) sum(diag(naive_cov %*% at$information)) else p
  if (penalised && is.null(case$entry)) check_against_ridge(case, coef, cov, at$loglik, df)
  result$lr_test <- chi_square(2 * (at$loglik - null$loglik), df)
  result$wald_test <- chi_square(sum(coef * solve(cov, coef)), df)
  if (!penalised) result$score_test <- chi_square(null$fit$score, df)
  result
}
