suppressMessages({
  library(survival)
  library(prodlim)
  library(riskRegression)
})

scores <- function(case) {
  rows <- data.frame(time = case$time, event = case$event)
  found <- Score(list(reference = case$reference, risk = case$risk), Hist(time, event) ~ 1, data = rows,
                 times = case$times, cause = 1, cens.model = "km", progress.bar = NULL)
  sapply(c("AUC", "Brier"), simplify = FALSE, function(metric) {
    score <- as.data.frame(found[[metric]]$score)
    own <- score[score$model == "risk", ]
    pair <- as.data.frame(found[[metric]]$contrasts)
    pair <- pair[pair$model == "risk" & pair$reference == "reference", ]
    list(value = own[[metric]], se = own$se, null = score[score$model == "Null model", metric],
         difference = pair[[paste0("delta.", metric)]], difference_se = pair$se, p = pair$p)
  })
}

# Of the events of any cause.
concordances <- function(case, timewt) {
  y <- Surv(case$time, case$event > 0)
  risks <- cbind(case$risk[, 2], case$reference[, 2])
  one <- function(x, ...) concordancefit(y, x, timewt = timewt, reverse = TRUE, timefix = FALSE, ...)
  summarise <- function(found) unname(c(found$concordance, sqrt(found$var)))
  both <- one(risks, ymax = 14)
  list(plain = summarise(one(risks[, 1])),
       tau = summarise(one(risks[, 1], ymax = 14)),
       all = summarise(one(risks[, 1], ymax = 14, strata = case$strata, weights = case$weights, cluster = case$cluster)),
       paired = c(-diff(unname(both$concordance)), sqrt(sum(both$var * c(1, -1, -1, 1)))))
}

answer <- function(case) {
  c(scores(case), list(harrell = concordances(case, "n"), uno = concordances(case, "n/G2")))
}
