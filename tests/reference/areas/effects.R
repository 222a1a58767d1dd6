source("../models.R")
suppressMessages(library(riskRegression))
library(splines)

answer <- function(case) {
  frame <- data.frame(time = case$time, event = case$event, a = case$X[, 1], arm = factor(case$X[, 2]), b = case$X[, 3])
  if (!is.null(case$strata)) frame$stratum <- factor(case$strata)
  fit_to <- function(terms) {
    formula <- reformulate(c(terms, if (!is.null(case$strata)) "strata(stratum)"), "Surv(time, event)")
    ties <- if (is.null(case$ties)) "efron" else case$ties
    do.call("coxph", list(formula, frame, ties = ties, control = tight_cox(), x = TRUE, y = TRUE))
  }
  found <- ate(fit_to("arm * a + b"), treatment = "arm", data = frame, times = case$times, verbose = FALSE)
  by_arm <- function(values) t(sapply(levels(frame$arm), function(arm) values[found$meanRisk$treatment == arm]))

  curved <- fit_to("arm * ns(b, df = 3) + a")
  rows <- function(values) model.matrix(curved, data = transform(frame[1:3, ], b = values, arm = factor(c(0, 1, 1), 0:1)))
  d <- rows(c(40, 45, 65)) - rows(50)
  list(risk = unname(by_arm(found$meanRisk$estimate)), se = unname(by_arm(found$meanRisk$se)),
       difference_se = found$diffRisk$se, ratio_se = found$ratioRisk$se,
       effect = c(d %*% coef(curved)), effect_se = unname(sqrt(rowSums(d %*% vcov(curved) * d))),
       predict_se = unname(predict(fit_to("a + b"), frame[1:3, ], se.fit = TRUE, reference = "zero")$se.fit))
}
