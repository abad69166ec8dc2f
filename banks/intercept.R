# Slips in finding the intercept `b0` from the slope and the means.
mistake(b0, ybar + b1 * xbar, "You added $\\hat\\beta_1 \\bar x$. The intercept is $\\bar y - \\hat\\beta_1 \\bar x$.")
mistake(b0, xbar - b1 * ybar, "The means have changed places. The intercept is $\\bar y - \\hat\\beta_1 \\bar x$.")
