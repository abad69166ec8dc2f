# What R reports of `model`, the line of `response` on `predictor` in a student's own sample, and a test that its slope is `claim`.
source("symbols.R")
symbols(claim = "c")
alpha <- 0.05

#' Read the file, and fit the line. The last two commands give the interval and the prediction directly.
#' ~~~
#' d <- read.csv(file.choose())
#' model <- lm(`r response` ~ `r predictor`, data = d)
#' summary(model)
#' confint(model, "`r predictor`")
#' predict(model, data.frame(`r predictor` = `r x0`))
#' ~~~
#' `r summary(model)`
#'
#' The column `Estimate` holds the intercept, and below it the slope.
b0 <- coef(model)[1]
b1 <- coef(model)[2]
#' The slope's standard error stands beside it.
se_b1 <- coef(summary(model))[2, 2]
#' The degrees of freedom are on the line of the residual standard error.
df <- df.residual(model)
source("intervals.R")
#' R's own $t$ value tests a slope of 0. To test the value $c = `r claim`$, subtract it first.
t <- (b1 - claim) / se_b1
rejected <- either(abs(t) > t_star, claim < slope_interval[1] | claim > slope_interval[2])
source("fitted.R")

# R's summary has rounded it once already.
also(se_b1, signif(coef(summary(model))[2, 2], 4), roughly = TRUE)
written_down(b0, b1, se_b1)
keep_if(abs(b0) > 0.1)
mistake(b0 = b1, b1 = b0, "The estimates have changed places. R prints the intercept first.")
mistake(t, b1 / se_b1, "That is R's test of a slope of 0. Subtract the value in $H_0$ from the estimate first.")
