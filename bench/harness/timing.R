# Times a contender by the rule in timing.py. The data are already in memory.

now <- function() as.numeric(Sys.time())

answer <- function(case) {
  script <- new.env()
  source(case$.script, local = script, chdir = TRUE)
  call <- script[[case$.prepare]](case)
  gc()
  start <- now()
  result <- call()
  best <- now() - start
  while (now() - start < case$.budget) {
    calls <- ceiling(0.002 / best)
    before <- now()
    for (i in seq_len(calls)) call()
    best <- min(best, (now() - before) / calls)
  }
  list(seconds = best, result = result)
}
