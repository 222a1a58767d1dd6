# Usage: Rscript exchange.R SCRIPT FOLDER
# Calls SCRIPT's answer(case) on each case that exchange.py wrote to FOLDER.

local({
  arguments <- commandArgs(trailingOnly = TRUE)
  folder <- arguments[2]
  source(arguments[1], chdir = TRUE)
  options(warn = 1)

  arrays <- file(file.path(folder, "arrays.bin"), "rb")
  read_value <- function(entry) {
    if (is.null(entry$shape)) return(entry$literal)
    values <- readBin(arrays, "double", prod(entry$shape), endian = "little")
    if (length(entry$shape) > 1) dim(values) <- entry$shape
    values
  }

  manifest <- jsonlite::read_json(file.path(folder, "cases.json"), simplifyVector = TRUE)
  answers <- sapply(names(manifest), simplify = FALSE, function(name) {
    # An environment, because `$` on a list would take `times` for a missing `time`.
    case <- list2env(lapply(manifest[[name]], read_value), parent = globalenv())
    say_where <- function(condition) message("In case ", name, ":")
    withCallingHandlers(answer(case), warning = say_where, error = say_where)
  })
  close(arrays)

  jsonlite::write_json(answers, file.path(folder, "answers.json"),
                       auto_unbox = TRUE, digits = I(17), na = "string", null = "null")
})
