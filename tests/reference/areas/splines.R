answer <- function(case) {
  bounds <- if (is.null(case$lower_bound)) range(case$x) else c(case$lower_bound, case$upper_bound)
  basis <- suppressWarnings(splines::ns(case$x, df = case$df, knots = case$knots, Boundary.knots = bounds))
  list(new = matrix(predict(basis, case$new), length(case$new)))
}
