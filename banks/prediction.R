# 95% intervals at x0, for the mean response and for a new one.
source("inference.R")
symbols(se_mean = "\\operatorname{se}_{\\text{mean}}", se_new = "\\operatorname{se}_{\\text{new}}",
        mean_interval = "\\mathrm{CI}", prediction_interval = "\\mathrm{PI}")

#' Put $x_0$ into the fitted line.
y0 <- either(b0 + b1 * x0, ybar + b1 * (x0 - xbar))
#' Both intervals use the same quantile of $t$, on $n - 2 = `r df`$ degrees of freedom.
t_star <- qt(0.975, df)
#' The further $x_0$ is from $\bar x$, the less certain the line is there.
h <- 1 / n + (x0 - xbar)^2 / Sxx
#' For the mean response, only the line is uncertain.
se_mean <- sigma * sqrt(h)
mean_interval <- y0 + c(-1, 1) * t_star * se_mean
#' A new response adds its own error.
se_new <- sigma * sqrt(1 + h)
prediction_interval <- y0 + c(-1, 1) * t_star * se_new

written_down(y0, se_mean, se_new)

mistake(y0, b1 * x0, "You left out the intercept. The fitted value is $\\hat\\beta_0 + \\hat\\beta_1 x_0$.")
mistake(t_star, qnorm(0.975), "You used $z = 1.96$. As $\\sigma$ is estimated, use $t$ on $n - 2$ degrees of freedom.")
mistake(t_star, qt(0.95, df), "You used the one-tailed quantile. A 95% interval leaves 2.5% in each tail.")
mistake(t_star, qt(0.975, n - 1), "You used $n - 1$ degrees of freedom. Two coefficients were estimated, so use $n - 2$.")
mistake(mean_interval, prediction_interval, "That is the prediction interval. For the mean response there is no 1 under the root.")
mistake(prediction_interval, mean_interval, "That is the interval for the mean response. A new response adds 1 under the root.")
