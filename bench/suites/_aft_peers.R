library(survival)

# The fitter under survreg, without its model frame.
survreg_fit <- function(case) {
  X <- cbind(1, case$X)
  error <- c(weibull = "extreme", lognormal = "gaussian", loglogistic = "logistic")[[case$dist]]
  control <- survreg.control()
  function() {
    y <- cbind(log(case$time), case$event)
    fit <- survreg.fit(X, y, NULL, NULL, NULL, control, survreg.distributions[[error]], 0, 1, 0)
    list(params = unname(fit$coefficients), cov = unname(fit$var))
  }
}

flexsurv_fit <- function(case) {
  loadNamespace("flexsurv")
  frame <- data.frame(y = Surv(case$time, case$event))
  frame$X <- case$X
  order <- c(1, 3 + seq_len(ncol(case$X)), 2, 3)
  function() {
    fit <- flexsurv::flexsurvreg(y ~ X, data = frame, dist = "gengamma")
    list(params = unname(fit$res.t[order, "est"]), cov = unname(fit$cov[order, order]))
  }
}
