# The height at `x0` of the line with intercept `b0` and slope `b1`.
source("symbols.R")

#' Put $x_0$ into the fitted line.
y0 <- b0 + b1 * x0

mistake(y0, b1 * x0, "You left out the intercept. The fitted value is $\\hat\\beta_0 + \\hat\\beta_1 x_0$.")
mistake(y0, b1 + b0 * x0, "The coefficients have changed places. It is the slope that multiplies $x_0$.")
