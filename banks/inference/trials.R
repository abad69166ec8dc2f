# Stories in which the slope may well be zero, with the ranges that `line_data` keeps to.
# The first has no story, and is the one shown beside a user's own numbers.
setting <- one_of(
  list(story = "A response $y$ is measured at several values of a predictor $x$.",
       units = "observations", x = 1:12, slope = c(-4, 4), intercept = c(-5, 20)),
  list(story = "A grower records the fertiliser $x$ (kg) spread on each plot and its yield $y$ (kg) of potatoes.",
       units = "plots", x = 0:8, slope = c(0.4, 2.5), intercept = c(45, 80), y = c(30, 120)),
  list(story = "A café records the number of adverts $x$ that it posts in a week and the number of lunches $y$ that it sells.",
       units = "weeks", x = 0:9, slope = c(1.2, 4), intercept = c(90, 140), y = c(55, 210)),
  list(story = "A clinic records each patient's weekly hours of exercise $x$ and resting pulse $y$ (beats a minute).",
       units = "patients", x = 0:8, slope = c(-2.2, -0.5), intercept = c(70, 84), y = c(48, 98)),
  list(story = "A tutor records the number of classes $x$ that each student missed and their mark $y$ out of 100.",
       units = "students", x = 0:9, slope = c(-3.2, -0.7), intercept = c(60, 80), y = c(22, 98)),
  list(story = "A garage records the age $x$ (years) of cars of one model and their fuel economy $y$ (miles per gallon).",
       units = "cars", x = 1:10, slope = c(-0.9, -0.3), intercept = c(36, 50), y = c(24, 58))
)
