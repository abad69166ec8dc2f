# How well the line fits: sums of squares, the error variance and R².
source("simple.R")

# Sample sizes whose means end within three places, as RSS would magnify their rounding.
sizes <- if (difficulty == "fraction") c(5, 8, 10) else 5:12

#' Centre the sum of squares of $y$. This is the total sum of squares, TSS.
Syy <- either(sum_yy - sum_y^2 / n, means = sum_yy - n * ybar^2)
#' The residual sum of squares is the part of $S_{yy}$ that the line does not explain.
rss <- either(Syy - Sxy^2 / Sxx, Syy - b1 * Sxy, Syy - b1^2 * Sxx, (1 - explained) * Syy,
              sum_yy - b0 * sum_y - b1 * sum_xy)
#' Two coefficients were estimated, so divide by $n - 2$.
sigma2 <- rss / (n - 2)
sigma <- sqrt(sigma2)
#' $R^2$ is the share of the total that the line explains.
r_squared <- either(1 - rss / Syy, Sxy^2 / (Sxx * Syy), b1 * Sxy / Syy, correlation^2)

# For students who find R² before RSS, or r before R².
explained <- Sxy^2 / (Sxx * Syy)
correlation <- Sxy / sqrt(Sxx * Syy)
written_down(sigma, explained, correlation)

stopifnot(
  "the error variance needs n to be at least 3" = n >= 3,
  "Σy² must exceed (Σy)²/n, as it does for any y values that are not all equal" = Syy > 0,
  "no data has Sxy² greater than Sxx × Syy, which would make RSS negative" = rss >= 0,
  sigma2 >= 0
)

mistake(b1, Sxy / Syy, "You regressed $x$ on $y$. The slope is $S_{xy}/S_{xx}$.")
mistake(Syy, sum_yy, "You used the raw sum of squares of $y$. Subtract $(\\sum y_i)^2/n$ first.")
mistake(Syy, sum_yy - sum_y^2, "You left $n$ out of $S_{yy}$. Subtract $(\\sum y_i)^2/n$, not $(\\sum y_i)^2$.")
mistake(rss, Sxy^2 / Sxx, "You used the fitted sum of squares for RSS. Subtract it from $S_{yy}$.")
mistake(sigma2, rss / n, "You divided RSS by $n$. Two coefficients were estimated, so divide by $n - 2$.")
mistake(sigma2, rss / (n - 1), "You divided RSS by $n - 1$. Two coefficients were estimated, so divide by $n - 2$.")
mistake(sigma, sigma2, "You used $\\hat\\sigma^2$ for $\\hat\\sigma$. Take the square root first.")
mistake(r_squared, rss / Syy, "That is RSS/TSS, the share left unexplained. Take it from 1.")
mistake(r_squared, correlation, "That is the correlation $r$. Square it for $R^2$.")
