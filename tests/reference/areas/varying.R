source("../models.R")

expand <- function(X, t) cbind(X, X[, 1] * log(t), X[, 2] * log(t), X[, 2] * (t > 6))

# The case with a row for each subject and event time.
split_case <- function(case) {
  rows <- data.frame(row = seq_along(case$time), entry = if (is.null(case$entry)) 0 else case$entry,
                     time = case$time, event = case$event)
  rows <- survSplit(Surv(entry, time, event) ~ ., rows, cut = unique(case$time[case$event == 1]))
  for (name in c("strata", "weights", "offset", "cluster")) case[[name]] <- case[[name]][rows$row]
  modifyList(case, list(X = expand(case$X[rows$row, ], rows$time), entry = rows$entry, time = rows$time,
                        event = rows$event, row = rows$row))
}

# The curve of one subject of the first stratum, who has the rows of X on (entry, time].
along <- function(fit, case, entry, time, X) {
  new <- data.frame(y = Surv(entry, time, rep(0, length(time))), subject = 1, stratum = 0, shift = 0.2)
  new$X <- X
  found <- summary(survfit(fit, newdata = new, id = subject), times = case$times, extend = TRUE)
  list(survival = found$surv, lower = found$lower, upper = found$upper)
}

given <- function(fit, case) {
  new <- data.frame(shift = 0.2)
  new$X <- case$path[1, 3:5, drop = FALSE]
  curve <- survfit(fit, newdata = new, start.time = case$given + 1e-9)
  if (!is.null(case$strata)) curve <- curve[1]
  found <- summary(curve, times = case$times[case$times > case$given], extend = TRUE)
  list(survival = c(found$surv), lower = c(found$lower), upper = c(found$upper),
       median = unname(unlist(quantile(curve, 0.5))))
}

merged <- function(case) {
  subjects <- data.frame(id = seq_along(case$end) - 1, end = case$end, died = case$died)
  visits <- data.frame(id = case$visit_id, day = case$visit_day, value = ifelse(case$value < 0, NA, case$value))
  happenings <- data.frame(id = case$happening_id, day = case$happening_day)
  rows <- tmerge(subjects, subjects, id = id, death = event(end, died))
  rows <- tmerge(rows, visits, id = id, value = tdc(day, value, -1))
  rows <- tmerge(rows, happenings, id = id, so_far = cumtdc(day), happened = event(day))
  lapply(rows[c("id", "tstart", "tstop", "death", "value", "so_far", "happened")], as.numeric)
}

answer <- function(case) {
  if (!is.null(case$visit_id)) return(merged(case))
  case <- as.list(case)
  split <- split_case(case)
  fit <- fit_cox(split)
  if (is.null(c(case$weights, case$entry))) {
    frame <- data.frame(time = case$time, event = case$event, x = case$X)
    terms <- list(function(x, t, ...) x * log(t), function(x, t, ...) cbind(x * log(t), x * (t > 6)))
    by_tt <- coxph(Surv(time, event) ~ x.1 + x.2 + x.3 + tt(x.1) + tt(x.2), frame, tt = terms, control = tight_cox())
    stopifnot(all.equal(unname(coef(by_tt)), unname(coef(fit)), tolerance = 1e-8))
  }
  steps <- sort(unique(c(case$time[case$event == 1 & case$time < 16], case$path[, 2])))
  starts <- c(0, head(steps, -1))
  covariates <- function(pieces) expand(case$path[pieces, 3:5], steps)
  constant <- fit_cox(modifyList(case, list(entry = if (is.null(case$entry)) 0 * case$time else case$entry)))
  list(coef = unname(coef(fit)), cov = unname(fit$var), loglik = fit$loglik, score = fit$score,
       martingale = unname(residuals(fit, collapse = split$row)),
       scores = unname(rowsum(residuals(fit, "score"), split$row)[1:10, ]),
       curve = along(fit, case, starts, steps, covariates(rep(1, length(steps)))),
       varying_path = along(fit, case, starts, steps, covariates(findInterval(starts, case$path[, 1]))),
       path = along(constant, case, case$path[, 1], case$path[, 2], case$path[, 3:5]),
       given = given(constant, case))
}
