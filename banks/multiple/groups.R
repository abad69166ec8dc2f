# The analysis of variance for three groups `A`, `B` and `C`, each of `m` values.
source("symbols.R")
symbols(A = "y_{Ai}", B = "y_{Bi}", C = "y_{Ci}", mean_A = "\\bar y_A", mean_B = "\\bar y_B", mean_C = "\\bar y_C",
        effect_A = "\\hat\\alpha_A", effect_B = "\\hat\\alpha_B", effect_C = "\\hat\\alpha_C",
        ss_A = "S_A", ss_B = "S_B", ss_C = "S_C", f = "F",
        ms_between = "\\mathrm{MS}_{\\text{between}}", ms_within = "\\mathrm{MS}_{\\text{within}}")
m <- length(A)

#' Find the mean of each group of $m = `r m`$ values, and the grand mean.
mean_A <- sum(A) / m
mean_B <- sum(B) / m
mean_C <- sum(C) / m
ybar <- either((mean_A + mean_B + mean_C) / 3, sum(A, B, C) / (3 * m))
#' A group's effect is its mean less the grand mean. The three add up to zero.
effect_A <- mean_A - ybar
effect_B <- mean_B - ybar
effect_C <- either(mean_C - ybar, -effect_A - effect_B)
#' Each of the $m$ values in a group is fitted by the same effect.
fss <- m * (effect_A^2 + effect_B^2 + effect_C^2)
#' Within each group, add up the squared distances from that group's own mean.
ss_A <- sum((A - mean_A)^2)
ss_B <- sum((B - mean_B)^2)
ss_C <- sum((C - mean_C)^2)
rss <- either(ss_A + ss_B + ss_C, sum((c(A, B, C) - ybar)^2) - fss)
#' Three means were estimated from the $3m$ values.
df <- 3 * m - 3
#' Divide each sum of squares by its degrees of freedom; three groups have 2 between them. $F$ is the ratio.
ms_between <- fss / 2
ms_within <- rss / df
f <- ms_between / ms_within

written_down(mean_A, mean_B, mean_C, ybar, ss_A, ss_B, ss_C, ms_between, ms_within)
stopifnot("the groups must be of one size, at least 2" = length(B) == m & length(C) == m & m >= 2,
          "the values must vary within some group" = rss > 0, fss >= 0, df > 0, f >= 0)

mistake(effect_A = mean_A, effect_B = mean_B, effect_C = mean_C, "That is the group's mean. Subtract the grand mean.")
mistake(effect_A = -effect_A, effect_B = -effect_B, effect_C = -effect_C, "You subtracted the wrong way round. Take the grand mean from the group's mean.")
mistake(fss, fss / m, "You left out the group size. Each squared effect counts once for every value in its group.")
mistake(rss, rss + fss, "That is the total sum of squares. Measure each value from its own group's mean.")
mistake(df, 3 * m - 1, "Those are the total's degrees of freedom. Each group's mean uses one.")
mistake(df, 3 * m - 2, "You used $n - 2$, as for a line. Here three means are estimated.")
mistake(ms_between, fss / 3, "You divided FSS by the number of groups. Its degrees of freedom are one fewer.")
mistake(f, fss / rss, "You divided the sums of squares. $F$ is the ratio of the mean squares.")
