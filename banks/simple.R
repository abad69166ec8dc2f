# The least-squares line through `data`, a list of x and y.
source("symbols.R")
x <- data$x
y <- data$y
n <- length(x)

#' Add up the values of $x$.
sum_x <- sum(x)
#' Add up the values of $y$.
sum_y <- sum(y)
#' Square each $x$, then add.
sum_xx <- sum(x^2)
#' Multiply each pair, then add.
sum_xy <- sum(x * y)
#' Square each $y$, then add.
sum_yy <- sum(y^2)

# The sums in TeX, for the question to print: without Σy², and with it.
stated_sums <- paste(c("\\sum x_i", "\\sum y_i", "\\sum x_i^2", "\\sum x_i y_i"), "=", c(sum_x, sum_y, sum_xx, sum_xy))
four_sums <- paste(stated_sums, collapse = ", \\quad ")
five_sums <- paste(c(stated_sums[1:3], paste("\\sum y_i^2 =", sum_yy), stated_sums[4]), collapse = ", \\quad ")

#' Find the means.
xbar <- sum_x / n
ybar <- sum_y / n

#' Centre the sum of products.
Sxy <- either(sum_xy - sum_x * sum_y / n, means = sum_xy - n * xbar * ybar)
#' Centre the sum of squares of $x$.
Sxx <- either(sum_xx - sum_x^2 / n, means = sum_xx - n * xbar^2)

#' The estimates solve the normal equations
#' $$\begin{aligned} n\hat\beta_0 + \hat\beta_1 \sum x_i &= \sum y_i \\
#' \hat\beta_0 \sum x_i + \hat\beta_1 \sum x_i^2 &= \sum x_i y_i, \end{aligned}$$
#' which here are
#' $$`r equations(XtX, Xty, "\\hat\\beta_0", "\\hat\\beta_1")`$$
XtX <- matrix(c(n, sum_x, sum_x, sum_xx), 2)
Xty <- c(sum_y, sum_xy)
beta <- solve(XtX, Xty)

#' Find the determinant of the coefficients.
D <- det(XtX)
#' For the slope, put the right-hand sides in the second column.
D1 <- det(matrix(c(n, sum_x, sum_y, sum_xy), 2))
#' For the intercept, put them in the first column.
D0 <- det(matrix(c(sum_y, sum_xy, sum_x, sum_xx), 2))

#' Divide to find the slope.
b1 <- either(centred = Sxy / Sxx, cramer = D1 / D, beta[2])
#' Divide to find the intercept.
#' @shortcut The line passes through $(\bar x, \bar y)$, which gives the intercept from the slope.
b0 <- either(shortcut = ybar - b1 * xbar, cramer = D0 / D, beta[1])

written_down(xbar, ybar, b1, b0)

stopifnot(
  "x and y must be equally long" = length(x) == length(y),
  "n must be a whole number, at least 2" = n >= 2 & n == round(n),
  "Σx² must exceed (Σx)²/n, as it does for any x values that are not all equal" = Sxx > 0
)

mistake(sum_xx, sum_x^2, "You squared the total. For $\\sum x_i^2$, square each value first, then add.")
mistake(sum_xy, sum_x * sum_y, "You multiplied the totals. For $\\sum x_i y_i$, multiply each pair first, then add.")
mistake(b1, Sxx / Sxy, "The slope is upside down. It is $S_{xy}/S_{xx}$, with the $x$-only sum underneath.")
source("intercept.R")
mistake(b0, sum_y - b1 * sum_x, "You used sums for means. Divide $\\sum x_i$ and $\\sum y_i$ by $n$ first.")
mistake(Sxx, sum_xx, "You used the raw sum of squares of $x$. Subtract $(\\sum x_i)^2/n$ first.")
mistake(Sxy, sum_xy, "You used the raw sum of products. Subtract $\\sum x_i \\sum y_i/n$ first.")
mistake(Sxx = sum_xx, Sxy = sum_xy, "You used raw sums for centred ones. Subtract $(\\sum x_i)^2/n$ and $\\sum x_i \\sum y_i/n$ first.")
mistake(Sxx, sum_xx - sum_x^2, "You left $n$ out of $S_{xx}$. Subtract $(\\sum x_i)^2/n$, not $(\\sum x_i)^2$.")
mistake(Sxy, sum_xy - sum_x * sum_y, "You left $n$ out of $S_{xy}$. Divide $\\sum x_i \\sum y_i$ by $n$ before subtracting.")
mistake(Sxx = sum_xx - sum_x^2, Sxy = sum_xy - sum_x * sum_y, "You left $n$ out of both centred sums. Divide $(\\sum x_i)^2$ and $\\sum x_i \\sum y_i$ by $n$ before subtracting.")
mistake(Sxx, sum_xx - sum_xx / n, "You used $\\sum x_i^2$ for $(\\sum x_i)^2$. Square the total, and subtract $(\\sum x_i)^2/n$.")
mistake(D0 = D1, D1 = D0, "You swapped $\\Delta_0$ and $\\Delta_1$. The slope is $\\Delta_1/\\Delta$ and the intercept is $\\Delta_0/\\Delta$.")
mistake(D0, n * sum_xx - sum_x * sum_xy, "Only part of the column was replaced in $\\Delta_0$. Its top left entry is $\\sum y_i$, not $n$.")
mistake(D, n * sum_xx + sum_x^2, "You added the products in $\\Delta$. A determinant is $ad - bc$.")
mistake(D1, n * sum_xy + sum_x * sum_y, "You added the products in $\\Delta_1$. A determinant is $ad - bc$.")
mistake(D0, sum_y * sum_xx + sum_x * sum_xy, "You added the products in $\\Delta_0$. A determinant is $ad - bc$.")
mistake(D = n * sum_xx + sum_x^2, D1 = n * sum_xy + sum_x * sum_y, "You added the products in the determinants. A determinant is $ad - bc$.")
mistake(D1, -D1, "The sign is wrong, as when a determinant's products are taken in the wrong order. Start with the main diagonal: $ad - bc$.")
mistake(D0, -D0, "The sign is wrong, as when a determinant's products are taken in the wrong order. Start with the main diagonal: $ad - bc$.")
