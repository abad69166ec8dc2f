# Sixty residuals `e`, in tenths and in order of collection, with one plain fault or none.
fault <- one_of("curve", "drift", "skew", "fan", "none")
x <- sample(60)
z <- normal_scores(60, 30)
way <- sample(c(-1, 1), 1)
centred <- 2 * x - 61

# A funnel scales the scores, each stretch of x having its share of large and small ones.
fanned <- sort(z)[order(order(sample(6)[x %% 6 + 1] + sample(60) / 61))] * (64 + way * centred)
# A curve or a drift only rearranges them, so the histogram stays normal.
wave <- abs((1:60 + sample(24, 1)) %% 24 - 12)
pattern <- (if (fault == "curve") way * centred^2 else 300 * wave) + 12 * sample(z)
errors <- (if (fault == "none") z
  else if (fault == "skew") way * (z^2 %/% 40)
  else if (fault == "fan") fanned %/% 70
  else sort(z)[order(order(pattern))])
e <- round(errors - mean(errors) - cov(centred, errors) / var(centred) * centred)

# Each fault's own statistic is large when it is the answer, and small when it is not.
bend <- abs(cor(centred^2, e))
runs <- abs(cor(e[-1], e[-60]))
funnel <- abs(cor(x, abs(e)))
skewness <- abs(mean(e^3)) / sd(e)^3
keep_if(
  if (fault == "curve") bend > 0.75 else bend < 0.27,
  if (fault == "drift") runs > 0.65 else runs < 0.27,
  if (fault == "fan") funnel > 0.48 else funnel < 0.25,
  if (fault == "skew") skewness > 1.5 else skewness < most_skew
)
# A funnel's widest few points tilt the histogram a little by chance.
most_skew <- if (fault == "fan") 0.9 else 0.35
