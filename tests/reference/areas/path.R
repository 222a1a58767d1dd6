library(glmnet)
library(survival)

# cv.glmnet scores with Breslow's deviance, whatever the fit's ties.
with_efron_scores <- function(given, grid, folds) {
  weights <- if (is.null(given$weights)) rep(1, length(folds)) else given$weights
  some <- function(rows) list(x = given$x[rows, ], y = given$y[rows, ], weights = weights[rows], offset = given$offset[rows])
  totals <- drop(rowsum(weights, folds))
  scores <- sapply(sort(unique(folds)), function(fold) {
    beta <- do.call(glmnet, c(modifyList(given, some(folds != fold)), list(lambda = grid)))$beta
    deviance <- function(rows) do.call(coxnet.deviance, c(some(rows), beta = beta, std.weights = FALSE, cox.ties = "efron"))
    (deviance(folds >= 0) - deviance(folds != fold)) / totals[fold + 1]
  })
  mean <- drop(scores %*% totals) / sum(totals)
  se <- sqrt(drop((scores - mean)^2 %*% totals) / sum(totals) / (length(totals) - 1))
  best <- which.min(mean)
  list(cvm = mean, cvsd = se, lambda.min = grid[best], lambda.1se = max(grid[mean <= mean[best] + se[best]]))
}

answer <- function(case) {
  y <- case$y
  if (!is.null(case$time)) {
    y <- if (is.null(case$entry)) Surv(case$time, case$event) else Surv(case$entry, case$time, case$event)
    if (!is.null(case$strata)) y <- stratifySurv(y, case$strata + 1)
  }
  given <- list(x = case$X, y = y, family = c(case$family, "cox")[1], alpha = c(case$l1_ratio, 1)[1],
                weights = case$weights, offset = case$offset, penalty.factor = case$penalty_factor,
                standardize = is.null(case$standardize), cox.ties = case$ties, control = list(thresh = 1e-16, maxit = 1e6))
  given <- Filter(Negate(is.null), given)
  grid <- do.call(glmnet, c(given, nlambda = case$n_lambdas, lambda.min.ratio = case$lambda_min_ratio))$lambda
  cv <- do.call(cv.glmnet, c(given, list(lambda = grid, foldid = case$cv + 1, type.measure = "deviance")))
  fit <- cv$glmnet.fit
  if (identical(case$ties, "efron")) cv <- with_efron_scores(given, grid, case$cv)
  list(lambdas = grid, coef = unname(t(as.matrix(fit$beta))), intercept = unname(fit$a0), deviance_ratio = fit$dev.ratio,
       cv_mean = unname(cv$cvm), cv_se = unname(cv$cvsd), lambda_min = cv$lambda.min, lambda_1se = cv$lambda.1se)
}
