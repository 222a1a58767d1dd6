# R's side of random_problems.py. A model's answer comes from the function of its name, in its topic's script.

# The result, with the last warning or error as its `complaint`.
attempt <- function(work) {
  complaint <- ""
  note <- function(condition) complaint <<- conditionMessage(condition)
  result <- tryCatch(
    withCallingHandlers(lapply(work, unname), warning = function(w) {
      note(w)
      invokeRestart("muffleWarning")
    }),
    error = function(e) {
      note(e)
      list(params = NA_real_, naive = NA_real_, loglik = NA_real_)
    })
  modifyList(list(complaint = complaint), Filter(Negate(is.null), result))
}

problems <- normalizePath("problems")
topic <- NULL

answer <- function(case) {
  if (is.null(topic)) {
    topic <<- new.env()
    suppressMessages(sys.source(file.path(problems, paste0(case$topic, ".R")), topic, chdir = TRUE))
  }
  attempt(topic[[case$model]](case))
}
