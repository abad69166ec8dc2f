# psgen's own words, in R. Everything else in a problem's definitions is left to R itself.

STATEMENTS <- c("given", "written_down", "variables", "symbols", "keep_if", "stopifnot", "mistake")

# A problem's assignments, with those of the files that it sources, as a list of routes by name.
read_problem <- function(bank, id) {
  definitions <- list()
  sourced <- character()
  read <- function(lines, path) {
    for (statement in parse(text = lines, keep.source = FALSE, encoding = "UTF-8")) {
      word <- deparse(statement[[1]])
      if (word %in% c("<-", "=")) {
        name <- as.character(statement[[2]])
        definitions[[name]] <<- routes_of(name, statement[[3]])
      } else if (word == "also") {
        name <- as.character(statement[[2]])
        definitions[[name]] <<- c(definitions[[name]], listed(statement)[-1])
      } else if (word == "source") {
        file <- Find(file.exists, file.path(c(dirname(path), bank), statement[[2]]))
        if (!file %in% sourced) {
          sourced <<- c(sourced, file)
          read(readLines(file, encoding = "UTF-8"), file)
        }
      } else {
        stopifnot(word %in% STATEMENTS)
      }
    }
  }
  path <- file.path(bank, paste0(id, ".md"))
  lines <- readLines(path, encoding = "UTF-8")
  fences <- startsWith(lines, "```")
  read(lines[c("", lines[fences])[cumsum(fences) + 1] == "```r" & !fences], path)
  definitions
}

routes_of <- function(name, value) {
  switch(if (is.call(value)) deparse(value[[1]])[1] else "",
    either = listed(value),
    one_of = list(as.call(c(quote(switch), as.name(paste0(name, ".choice")), listed(value)))),
    list(value)
  )
}

listed <- function(call) {
  arguments <- as.list(call)[-1]
  arguments$roughly <- NULL
  unname(arguments)
}

# An environment in which each definition is worked out when first used, as in psgen.
# `roots` are the values drawn; `routes` names the route to take where it is not the first.
scope_of <- function(definitions, roots, routes) {
  scope <- list2env(roots, parent = globalenv())
  for (name in setdiff(names(definitions), names(roots))) {
    value <- definitions[[name]][[if (is.null(routes[[name]])) 1 else routes[[name]]]]
    do.call(delayedAssign, list(name, value, scope, scope))
  }
  scope
}

# One line for each value: its elements between tabs, or the error.
report <- function(value) {
  text <- tryCatch(
    if (is.numeric(value)) sprintf("%.17g", as.double(value)) else as.character(value),
    error = function(e) paste("error:", gsub("\\s+", " ", conditionMessage(e)))
  )
  cat(paste(text, collapse = "\t"), "\n", sep = "")
}
