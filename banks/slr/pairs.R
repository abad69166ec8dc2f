# Stories for two correlated measurements, with the ranges of their means, of s_x and of the line.
# The first has no story, and is the one shown beside a user's own numbers.
setting <- one_of(
  list(story = "Two variables $x$ and $y$ are measured on a large sample.", unit = "case",
       xbar = 8:30, ybar = 30:90, s_x = c(2, 5), slope = c(-3, 3), r = c(0.4, 0.9)),
  list(story = "A survey records the heights, in centimetres, of fathers ($x$) and their adult sons ($y$).", unit = "family",
       xbar = 170:178, ybar = 173:181, s_x = c(6, 7.5), slope = c(0.45, 0.6), r = c(0.45, 0.55)),
  list(story = "A lecturer records each student's quiz mark $x$ (out of 30) and examination mark $y$ (out of 100).", unit = "student",
       xbar = 15:21, ybar = 52:68, s_x = c(3, 4.2), slope = c(1.5, 2.4), r = c(0.55, 0.8)),
  list(story = "A dealer records the mileage $x$ (tens of thousands of miles) and the price $y$ (thousands of dollars) of used cars.", unit = "car",
       xbar = 6:9, ybar = 20:34, s_x = c(1.8, 2.8), slope = c(-2.2, -1.2), r = c(0.65, 0.9)),
  list(story = "A veterinary school records the body weight $x$ (kg) and the heart weight $y$ (g) of dogs.", unit = "dog",
       xbar = 15:19, ybar = 115:140, s_x = c(3, 5), slope = c(6, 8), r = c(0.75, 0.9)),
  list(story = "A household records the mean outdoor temperature $x$ (°C) and the gas $y$ (kWh) that it burns on winter days.", unit = "day",
       xbar = 3:8, ybar = 48:75, s_x = c(2.5, 4), slope = c(-4, -2), r = c(0.7, 0.9))
)
