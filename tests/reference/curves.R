# One curve's quantiles, and then where the edges of its band first cross the same levels, as print.survfit has
# them. quantile.survfit sorts an edge that is not monotone, and so can report a later crossing.
quantiles <- function(curve, shares) {
  first <- function(edge) sapply(shares, function(p) curve$time[which(edge <= 1 - p & curve$surv > 0)[1]])
  middle <- suppressWarnings(quantile(curve, shares, conf.int = FALSE))  # it warns of steps of equal height
  unname(rbind(drop(middle), first(curve$lower), first(curve$upper)))
}
