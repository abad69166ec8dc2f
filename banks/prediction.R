# Intervals at `x0`, for the mean response and for a new one.
source("inference.R")
source("fitted.R")
symbols(se_mean = "\\operatorname{se}_{\\text{mean}}", se_new = "\\operatorname{se}_{\\text{new}}",
        mean_interval = "\\mathrm{CI}", prediction_interval = "\\mathrm{PI}")

also(y0, ybar + b1 * (x0 - xbar))
#' The further $x_0$ is from $\bar x$, the less certain the line is there.
h <- 1 / n + (x0 - xbar)^2 / Sxx
#' For the mean response, only the line is uncertain.
se_mean <- either(sigma * sqrt(h), sigma * root_mean)
mean_interval <- y0 + c(-1, 1) * t_star * se_mean
#' A new response adds its own error.
se_new <- either(sigma * sqrt(1 + h), sigma * root_new)
prediction_interval <- y0 + c(-1, 1) * t_star * se_new

root_mean <- sqrt(h)
root_new <- sqrt(1 + h)
written_down(y0, h, root_mean, root_new, se_mean, se_new)

mistake(mean_interval, prediction_interval, "That is the prediction interval. For the mean response there is no 1 under the root.")
mistake(prediction_interval, mean_interval, "That is the interval for the mean response. A new response adds 1 under the root.")
