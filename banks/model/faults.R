# Sixty residuals `e`, in tenths and in order of collection, with one plain fault or none.
fault <- one_of("curve", "drift", "skew", "fan", "none")
x <- sample(60)
centred <- 2 * x - 61
way <- sample(c(-1, 1), 1)
z <- normal_scores(60, 30)

# The scores are laid out to follow a pattern, which leaves their histogram normal.
# With no curve or drift, each stretch of x gets its share of large and small ones.
wave <- abs((1:60 + sample(24, 1)) %% 24 - 12)
turn <- order(order((x - 1) %/% 6 * 60 + sample(60))) %% 6
pattern <- (if (fault == "curve") way * centred^2 + 12 * z
  else if (fault == "drift") 25 * wave + z
  else 60 * turn + sample(60))
scores <- sort(z)[order(order(pattern))]
errors <- (if (fault == "skew") way * (scores^2 %/% 40)
  else if (fault == "fan") (scores * (64 + way * centred)) %/% 70
  else scores)
e <- round(errors - mean(errors) - cov(centred, errors) / var(centred) * centred)

# Each fault's own statistic is large when it is the answer, and small when it is not.
# A funnel's widest few points may tilt the histogram a little.
bend <- abs(cor(centred^2, e))
runs <- abs(cor(e[-1], e[-60]))
funnel <- abs(cor(x, abs(e)))
skewness <- abs(mean(e^3)) / sd(e)^3
keep_if(if (fault == "curve") bend > 0.75 else bend < 0.27)
keep_if(if (fault == "drift") runs > 0.65 else runs < 0.27)
keep_if(if (fault == "fan") funnel > 0.48 else funnel < 0.28)
keep_if(if (fault == "skew") skewness > 1.5 else skewness < (if (fault == "fan") 0.8 else 0.35))
