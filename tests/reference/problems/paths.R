library(glmnet)
library(survival)

path <- function(case) {
  y <- case$y
  if (is.null(y)) {
    y <- if (is.null(case$entry)) Surv(case$time, case$event) else Surv(case$entry, case$time, case$event)
    if (!is.null(case$strata)) y <- stratifySurv(y, case$strata + 1)
  }
  given <- Filter(Negate(is.null), list(
    x = case$X, y = y, family = c(case$family, "cox")[1], alpha = case$l1_ratio, weights = case$weights,
    offset = case$offset, penalty.factor = case$penalty_factor, cox.ties = case$ties, control = list(thresh = 1e-13)))
  first <- do.call(glmnet, c(given, nlambda = 3, lambda.min.ratio = 0.9))$lambda[1]
  given$lambda <- case$found
  cv <- if (!is.null(case$cv)) do.call(cv.glmnet, c(given, list(foldid = case$cv + 1, type.measure = "deviance", keep = TRUE)))
  # cv.glmnet caps the probabilities of held-out rows.
  if (identical(case$family, "binomial") && !is.null(cv)) {
    capped <- colSums(plogis((2 * y - 1) * cv$fit.preval) < 1e-5) > 0
    cv$cvm[capped] <- cv$cvsd[capped] <- NA
  }
  fit <- if (is.null(cv)) do.call(glmnet, given) else cv$glmnet.fit
  list(log_first = log(first), coef = t(as.matrix(fit$beta)), intercept = fit$a0, deviance_ratio = fit$dev.ratio,
       cv_mean = cv$cvm, cv_se = cv$cvsd)
}
