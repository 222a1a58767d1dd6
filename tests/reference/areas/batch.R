source("../models.R")

# The case with only some rows, and with some arguments replaced.
vary <- function(case, rows = seq_len(nrow(case$X)), ...) {
  varied <- list2env(modifyList(as.list(case), list(...)))
  varied$X <- varied$X[rows, , drop = FALSE]
  for (name in c("time", "event", "entry", "strata", "weights", "offset", "cluster")) {
    varied[[name]] <- varied[[name]][rows]
  }
  varied
}

# The fit, or with `at` the model evaluated there.
fit_one <- function(case, at = NULL) {
  if (is.null(case$dist)) {
    return(if (is.null(at)) fit_cox(case) else fit_cox(case, init = at, control = tight_cox(iter.max = 0)))
  }
  terms <- c("X", if (!is.null(case$strata)) "strata(stratum)", if (!is.null(case$offset)) "offset(shift)")
  control <- survreg.control(rel.tolerance = 1e-13, iter.max = if (is.null(at)) 200 else 0)
  arguments <- list(reformulate(terms, "y"), case_frame(case), dist = case$dist, control = control, score = TRUE)
  arguments$init <- at
  do.call("survreg", arguments)
}

estimates <- function(fit) {
  coef <- unname(coef(fit))
  list(coef = coef, se = unname(sqrt(diag(fit$var)))[seq_along(coef)], loglik = fit$loglik[2])
}

test_feature <- function(case, feature) {
  present <- which(!is.na(feature))
  wider <- vary(case, present, X = cbind(case$X, feature))
  null <- fit_one(vary(case, present))
  full <- estimates(fit_one(wider))
  scales <- if (!is.null(case$dist) && case$dist != "exponential") log(null$scale)
  start <- fit_one(wider, at = unname(c(coef(null), 0, scales)))
  score <- if (is.null(case$dist)) start$score else drop(start$score %*% start$var %*% start$score)
  coef <- tail(full$coef, 1)
  se <- tail(full$se, 1)
  c(coef = coef, se = se, wald = (coef / se)^2, lr = 2 * (full$loglik - null$loglik[2]), score = unname(score))
}

answer <- function(case) {
  if (!is.null(case$features)) {
    found <- as.list(as.data.frame(t(apply(case$features, 2, test_feature, case = case))))
    p <- lapply(found[c("wald", "lr", "score")], pchisq, df = 1, lower.tail = FALSE)
    return(list(coef = found$coef, se = found$se, p = p, q = lapply(p, p.adjust, method = "BH")))
  }
  samples <- if (!is.null(case$by)) {
    lapply(sort(unique(case$by)), function(label) vary(case, which(case$by == label)))
  } else if (!is.null(case$draws)) {
    apply(case$draws + 1, 2, vary, case = case)
  } else {
    apply(case$time, 2, function(time) vary(case, time = time))
  }
  fits <- lapply(samples, function(sample) estimates(fit_one(sample)))
  sapply(c("coef", "se", "loglik"), simplify = FALSE, function(name) drop(do.call(rbind, lapply(fits, `[[`, name))))
}
