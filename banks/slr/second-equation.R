# For students who round the slope, and put it into the second normal equation for the intercept.
source("simple.R")
solved_slope <- (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x^2)
written_down(solved_slope)
also(b0, (sum_xy - solved_slope * sum_xx) / sum_x)
