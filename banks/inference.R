# Tests and intervals for the line.
source("variation.R")

df <- n - 2
#' The standard error of the slope follows from $\hat\sigma$.
se_b1 <- sigma / sqrt(Sxx)

written_down(se_b1)
stopifnot("the points lie exactly on a line (RSS = 0), so there is no error to estimate" = rss > 0, se_b1 > 0)

mistake(se_b1, sigma / Sxx, "You divided by $S_{xx}$. Divide $\\hat\\sigma$ by $\\sqrt{S_{xx}}$.")
mistake(se_b1, sigma2 / Sxx, "That is the variance of the slope. Take its square root.")
mistake(se_b1, sigma / sqrt(n), "That is the standard error of a mean. For the slope, divide $\\hat\\sigma$ by $\\sqrt{S_{xx}}$.")
