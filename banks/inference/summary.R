# The figures that a student reads from `shown`, R's summary of a line, and what follows from them.
# They are rounded, so the routes to a value only nearly agree.
b0 <- printed(shown, "estimate[1]")
b1 <- printed(shown, "estimate[2]")
t0 <- printed(shown, "t[1]")
se_b1 <- printed(shown, "se[2]")
df <- printed(shown, "df")
r_squared <- printed(shown, "r_squared")
source("fitted.R")
symbols(se_b0 = "\\operatorname{se}(\\hat\\beta_0)", t = "t_1", f = "F")

#' Each $t$ value is an estimate over its standard error, so the standard error is the estimate over $t$.
se_b0 <- b0 / t0
#' Divide the slope by its standard error.
t <- either(b1 / se_b1, sign(b1) * sqrt(df * r_squared / (1 - r_squared)), roughly = TRUE)
#' With one predictor, the $F$ test is the $t$ test of the slope.
f <- either(t^2, df * r_squared / (1 - r_squared), roughly = TRUE)
#' Two coefficients were estimated, which left $n - 2$ degrees of freedom.
n <- df + 2
#' The correlation is a square root of $R^2$, and has the sign of the slope.
r <- either(if (b1 < 0) -sqrt(r_squared) else sqrt(r_squared), t / sqrt(t^2 + df),
            sign(b1) * sqrt(f / (f + df)), roughly = TRUE)
# For students who round the coefficients as they copy them.
intercept <- b0
slope <- b1
written_down(intercept, slope)
also(y0, intercept + slope * x0)

stopifnot("R² lies between 0 and 1" = r_squared > 0 & r_squared < 1, "an estimate and its t value have the same sign" = b0 * t0 > 0,
          "a standard error is positive" = se_b1 > 0, "df is a whole number, at least 1" = df >= 1 & df == round(df),
          f >= 0, abs(r) <= 1)

mistake(se_b0, b0 * t0, "You multiplied by $t$. As $t$ is the estimate over its standard error, divide by it.")
mistake(t, se_b1 / b1, "The ratio is upside down. Divide the estimate by its standard error.")
mistake(f, abs(t), "That is the size of $t$. With one predictor, $F$ is its square.")
mistake(n, df, "Those are the residual degrees of freedom. Each estimated coefficient took one away from $n$.")
mistake(n, df + 1, "You allowed for one coefficient. The intercept uses a degree of freedom too.")
mistake(r, r_squared, "That is $R^2$. The correlation is one of its square roots.")
mistake(r, -r, "The sign of $r$ is wrong. It is the sign of the slope.")
