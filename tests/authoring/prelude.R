# psgen's own words, in R. Everything else in a problem's definitions is left to R itself.

STATEMENTS <- c("given", "written_down", "variables", "symbols", "keep_if", "stopifnot", "mistake")

words <- list2env(list(
  derive = function(...) NULL,
  is_tidy = function(x, difficulty) {
    places <- c(integer = 0, decimal = 2, fraction = Inf)[[difficulty]]
    all(abs(x - round(x, places)) < 1e-9)
  },
  fixed = function(x, places) formatC(x, places, format = "f")
))

# An environment in which each definition is worked out when first used, as in psgen.
# `roots` are the values drawn; `routes` names the route to take where it is not the first.
load_problem <- function(code, files, roots, routes) {
  scope <- list2env(roots, parent = words)
  sourced <- character()
  define <- function(name, value) {
    head <- if (is.call(value)) deparse(value[[1]]) else ""
    if (head == "either") {
      ways <- as.list(value)[-1]
      ways$roughly <- NULL
      value <- ways[[if (is.null(routes[[name]])) 1 else routes[[name]]]]
    } else if (head == "one_of") {
      value <- as.call(c(quote(switch), as.name(paste0(name, ".choice")), unname(as.list(value)[-1])))
    }
    do.call(delayedAssign, list(name, value, scope, scope))
  }
  read <- function(text) {
    for (statement in parse(text = text, encoding = "UTF-8")) {
      head <- deparse(statement[[1]])
      if (head %in% c("<-", "=")) {
        name <- as.character(statement[[2]])
        if (!name %in% names(roots)) define(name, statement[[3]])
      } else if (head == "source") {
        name <- basename(statement[[2]])
        if (!name %in% sourced) {
          sourced <<- c(sourced, name)
          read(files[[name]])
        }
      } else {
        stopifnot(head %in% STATEMENTS)
      }
    }
  }
  read(code)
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
