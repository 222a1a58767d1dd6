library(glmnet)

prepare <- function(case) {
  X <- case$X
  if (is.null(X)) X <- Matrix::sparseMatrix(i = case$rows + 1, j = case$columns + 1, x = 1, dims = case$shape)
  cox <- is.null(case$y)
  y <- if (cox) survival::Surv(case$time, case$event) else case$y
  function() {
    fit <- if (cox) {
      glmnet(X, y, "cox", lambda = case$lambdas, cox.ties = "breslow", control = list(maxit = 3000))
    } else {
      glmnet(X, y, "binomial", lambda = case$lambdas)
    }
    beta <- fit$beta
    list(columns = beta@i, starts = beta@p, values = beta@x, intercept = unname(fit$a0))
  }
}
