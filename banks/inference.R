# Tests and intervals for the line, from the sums. A problem sets `alpha`.
source("variation.R")

#' The $t$ distribution has the degrees of freedom of $\hat\sigma^2$.
df <- n - 2
#' The standard error of the slope follows from $\hat\sigma$.
se_b1 <- sigma / sqrt(Sxx)
source("intervals.R")

written_down(sigma2, se_b1)
stopifnot("the points lie exactly on a line (RSS = 0), so there is no error to estimate" = rss > 0, se_b1 > 0, df == round(df))

mistake(se_b1, sigma / Sxx, "You divided by $S_{xx}$. Divide $\\hat\\sigma$ by $\\sqrt{S_{xx}}$.")
mistake(se_b1, sigma2 / Sxx, "That is the variance of the slope. Take its square root.")
mistake(se_b1, sigma / sqrt(n), "That is the standard error of a mean. For the slope, divide $\\hat\\sigma$ by $\\sqrt{S_{xx}}$.")
mistake(t_star, qt(1 - alpha / 2, n - 1), "You used $n - 1$ degrees of freedom. Two coefficients were estimated, so use $n - 2$.")
