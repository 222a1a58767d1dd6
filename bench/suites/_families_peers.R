library(survival)

columns <- function(case) paste0("X", seq_len(ncol(case$X)))
model <- function(case) reformulate(columns(case), quote(Surv(time, event)))
rows <- function(case) data.frame(setNames(data.frame(case$X), columns(case)), time = case$time, event = case$event)

stpm2_fit <- function(case) {
  suppressPackageStartupMessages(library(rstpm2))
  arguments <- list(model(case), data = rows(case), df = 4)
  function() list(loglik = -do.call(stpm2, arguments)@min)
}

flexsurv_fit <- function(case) {
  library(flexsurv)
  frame <- rows(case)
  function() {
    fit <- if (case$family == "spline") flexsurvspline(model(case), data = frame, k = 3)
           else flexsurvreg(model(case), data = frame, dist = case$family)
    list(loglik = fit$loglik)
  }
}

# The mixture as a custom distribution of flexsurv's.
cure_fit <- function(case) {
  library(flexsurv)
  frame <- rows(case)
  mixture <- list(name = "cure", pars = c("theta", "shape", "scale"), location = "scale",
                  transforms = c(qlogis, log, log), inv.transforms = c(plogis, exp, exp),
                  inits = function(t) c(0.3, 1, median(t)))
  functions <- list(
    d = function(x, theta, shape, scale, log = FALSE) {
      value <- log1p(-theta) + dweibull(x, shape, scale, log = TRUE)
      if (log) value else exp(value)
    },
    p = function(q, theta, shape, scale, lower.tail = TRUE, log.p = FALSE) {
      value <- (1 - theta) * pweibull(q, shape, scale)
      if (!lower.tail) value <- 1 - value
      if (log.p) log(value) else value
    })
  function() list(loglik = suppressMessages(flexsurvreg(model(case), data = frame, dist = mixture, dfns = functions))$loglik)
}
