# The least-squares plane y = b0 + b1 x1 + b2 x2, from n and the sums.
source("symbols.R")
symbols(sum_1 = "\\sum x_{1i}", sum_2 = "\\sum x_{2i}", sum_11 = "\\sum x_{1i}^2", sum_22 = "\\sum x_{2i}^2",
        sum_12 = "\\sum x_{1i} x_{2i}", sum_1y = "\\sum x_{1i} y_i", sum_2y = "\\sum x_{2i} y_i",
        b2 = "\\hat\\beta_2")

#' Each partial derivative of the sum of squares gives one normal equation:
#' $$\begin{aligned} n\hat\beta_0 + \hat\beta_1 \sum x_{1i} + \hat\beta_2 \sum x_{2i} &= \sum y_i \\
#' \hat\beta_0 \sum x_{1i} + \hat\beta_1 \sum x_{1i}^2 + \hat\beta_2 \sum x_{1i} x_{2i} &= \sum x_{1i} y_i \\
#' \hat\beta_0 \sum x_{2i} + \hat\beta_1 \sum x_{1i} x_{2i} + \hat\beta_2 \sum x_{2i}^2 &= \sum x_{2i} y_i. \end{aligned}$$
#' Here they are
#' $$`r equations(XtX, Xty, "\\hat\\beta_0", "\\hat\\beta_1", "\\hat\\beta_2")`$$
XtX <- matrix(c(n, sum_1, sum_2, sum_1, sum_11, sum_12, sum_2, sum_12, sum_22), 3)
Xty <- c(sum_y, sum_1y, sum_2y)
beta <- solve(XtX, Xty)

# The key solves the system; these other routes let marking follow a student's work.
D <- det(XtX)
mean_1 <- sum_1 / n
mean_2 <- sum_2 / n
ybar <- sum_y / n
S11 <- sum_11 - sum_1^2 / n
S22 <- sum_22 - sum_2^2 / n
S12 <- sum_12 - sum_1 * sum_2 / n
S1y <- sum_1y - sum_1 * sum_y / n
S2y <- sum_2y - sum_2 * sum_y / n
b1 <- either(beta[2], det(cbind(XtX[, 1], Xty, XtX[, 3])) / D, (S22 * S1y - S12 * S2y) / (S11 * S22 - S12^2))
b2 <- either(beta[3], det(cbind(XtX[, 1], XtX[, 2], Xty)) / D, (S2y - S12 * b1) / S22,
             if (S12 == 0) S2y / S22 else (S1y - S11 * b1) / S12)
b0 <- either(beta[1], det(cbind(Xty, XtX[, 2], XtX[, 3])) / D, ybar - b1 * mean_1 - b2 * mean_2)
#' Three coefficients were estimated.
df <- n - 3

written_down(mean_1, mean_2, ybar, S11, S22, S12, S1y, S2y)
stopifnot("n must be a whole number, at least 3" = n >= 3 & n == round(n),
          "no data has these sums, or the predictors are collinear" = S11 > 0 & S11 * S22 > S12^2)

mistake(b1, S1y / S11, "That is the slope on $x_1$ alone. The predictors are correlated, so solve all three equations together.")
mistake(b2, S2y / S22, "That is the slope on $x_2$ alone. The predictors are correlated, so solve all three equations together.")
mistake(b1 = b2, b2 = b1, "The slopes have changed places. The second column belongs to $\\hat\\beta_1$, and the third to $\\hat\\beta_2$.")
mistake(b0, ybar + b1 * mean_1 + b2 * mean_2, "You added the slopes' terms. The intercept is $\\bar y - \\hat\\beta_1 \\bar x_1 - \\hat\\beta_2 \\bar x_2$.")
mistake(df, n - 2, "You allowed for two coefficients. The intercept uses a degree of freedom too.")
mistake(df, n - 1, "Those are the total's degrees of freedom. Each slope takes one more.")
