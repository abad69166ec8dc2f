# What R reports of `model`, a line fitted to a student's own sample, and a test that its slope is `claim`.
source("symbols.R")
symbols(claim = "\\beta_1^0")
alpha <- 0.05

#' Read the estimates, the slope's standard error and the degrees of freedom from the summary.
b0 <- coef(model)[1]
b1 <- coef(model)[2]
se_b1 <- coef(summary(model))[2, 2]
df <- df.residual(model)
source("intervals.R")
#' R's own $t$ value tests a slope of 0. For another value, subtract it first.
t <- (b1 - claim) / se_b1
rejected <- either(abs(t) > t_star, claim < slope_interval[1] | claim > slope_interval[2])
source("fitted.R")

written_down(b0, b1, se_b1)
mistake(b0 = b1, b1 = b0, "The estimates have changed places. R prints the intercept first.")
mistake(t, b1 / se_b1, "That is R's test of a slope of 0. Subtract the value in $H_0$ from the estimate first.")
