# Two-sided t intervals at the level 1 - `alpha`, on `df` degrees of freedom.
source("symbols.R")

#' Find the quantile of $t$ that leaves `r 50 * alpha`% in each tail.
t_star <- qt(1 - alpha / 2, df)
#' The interval reaches $t^*$ standard errors to each side of the estimate.
slope_interval <- b1 + c(-1, 1) * t_star * se_b1

mistake(t_star, qnorm(1 - alpha / 2), "You used $z$ for $t$. As $\\sigma$ is estimated, use $t$ on $n - 2$ degrees of freedom.")
mistake(t_star, qt(1 - alpha, df), "You used the one-tailed quantile. Leave `r 50 * alpha`% in each tail.")
mistake(slope_interval, b1 + c(-1, 1) * se_b1, "You left out $t^*$. Multiply the standard error by it.")
