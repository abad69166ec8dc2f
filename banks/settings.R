# Stories for a straight line, with the ranges that `line_data` keeps to.
# The first has no story, and is the one shown beside a user's own numbers.
setting <- one_of(
  list(story = "A response $y$ is measured at several values of a predictor $x$.",
       units = "observations", unit = "observation", x_label = "x", y_label = "y",
       x = 1:12, slope = c(-4, 4), intercept = c(-5, 20)),
  list(story = "A dealer records the mileage $x$ (tens of thousands of miles) and the price $y$ (thousands of dollars) of used cars of one model.",
       units = "cars", unit = "car", x_label = "Mileage (10,000 miles)", y_label = "Price (1,000 dollars)",
       x = 1:12, slope = c(-3, -0.6), intercept = c(22, 42), y = c(3, 48)),
  list(story = "A workshop records the number of widgets $x$ in each batch and the cost $y$ (dollars) of making the batch.",
       units = "batches", unit = "batch", x_label = "Widgets", y_label = "Cost (dollars)",
       x = 2:16, slope = c(1.2, 5), intercept = c(10, 40), y = c(8, 130)),
  list(story = "A veterinary school records the body weight $x$ (kg) and the heart weight $y$ (g) of small dogs.",
       units = "dogs", unit = "dog", x_label = "Body weight (kg)", y_label = "Heart weight (g)",
       x = 4:14, slope = c(6, 9), intercept = c(-6, 10), y = c(20, 135)),
  list(story = "A survey records the average height $x$ of two parents and the height $y$ of their adult child, both in inches above five feet.",
       units = "families", unit = "family", x_label = "Parents' height (inches above 5 ft)", y_label = "Child's height (inches above 5 ft)",
       x = 3:13, slope = c(0.45, 0.9), intercept = c(1, 5), y = c(0, 17)),
  list(story = "A tutor records the hours $x$ that each student revised and their mark $y$ out of 60.",
       units = "students", unit = "student", x_label = "Hours of revision", y_label = "Mark out of 60",
       x = 0:12, slope = c(1.1, 3), intercept = c(15, 32), y = c(5, 60)),
  list(story = "A household records the day's mean outdoor temperature $x$ (°C) and the gas $y$ (kWh) that it burns for heating.",
       units = "days", unit = "day", x_label = "Temperature (°C)", y_label = "Gas (kWh)",
       x = -3:12, slope = c(-4, -1.5), intercept = c(42, 70), y = c(5, 95))
)
