library(survival)

# An answer of many rows is compared by its columns' mean absolute values.
brief <- function(values) list(value = colMeans(abs(as.matrix(values))))

model_frame <- function(case) data.frame(time = case$time, event = case$event, case$X)
model_formula <- function(case) reformulate(paste0("X", seq_len(ncol(case$X))), "Surv(time, event)")

# The model at raphson's coefficients, with all that the later calls need kept in it.
fitted <- function(case) {
  coxph(model_formula(case), model_frame(case), init = case$coef, iter.max = 0, timefix = FALSE, x = TRUE)
}

martingale <- function(case) {
  risk <- exp(drop(case$X %*% case$coef))
  n <- length(risk)
  sorted <- order(case$time)
  residuals <- numeric(n)
  residuals[sorted] <- .C(survival:::Ccoxmart, as.integer(n), 1L, case$time[sorted], as.integer(case$event[sorted]),
                          c(integer(n - 1), 1L), risk[sorted], rep(1, n), resid = double(n))$resid
  residuals
}

prepare <- function(case) {
  fit <- if (case$task %in% c("score", "dfbeta", "schoenfeld", "scaled_schoenfeld", "robust", "ph")) fitted(case)
  frame <- if (case$task == "formula") model_frame(case)
  switch(case$task,
    martingale = function() brief(martingale(case)),
    cox_snell = function() brief(case$event - martingale(case)),
    deviance = function() {
      m <- martingale(case)
      brief(sign(m) * sqrt(-2 * (m + ifelse(case$event == 0, 0, log(case$event - m)))))
    },
    scaled_schoenfeld = function() brief(residuals(fit, "scaledsch")),
    robust = function() list(value = crossprod(residuals(fit, "dfbeta"))),
    ph = function() list(value = cox.zph(fit)$table[, "chisq"]),
    concordance = function() {
      pairs <- concordancefit(Surv(case$time, case$event), drop(case$X %*% case$coef), reverse = TRUE, timefix = FALSE)
      list(value = pairs$concordance, se = sqrt(pairs$var))
    },
    formula = function() list(value = coef(coxph(model_formula(case), frame))),
    function() brief(residuals(fit, case$task)))
}
