# Stories with two predictors: the values that each may take, and the ranges of the three coefficients.
# The first has no story, and is the one shown beside a user's own numbers.
setting <- one_of(
  list(story = "A response $y$ is measured with two predictors, $x_1$ and $x_2$.", units = "observations",
       x1 = -2:4, x2 = -1:3, low = c(2, 1.5, -5), high = c(15, 5, -1.5)),
  list(story = "A dealer records the age $x_1$ (years), the number of past owners $x_2$ and the price $y$ (thousands of dollars) of used cars.", units = "cars",
       x1 = 1:6, x2 = 1:4, low = c(32, -3.4, -2), high = c(48, -1.6, -0.6)),
  list(story = "A workshop records the numbers of large widgets $x_1$ and small widgets $x_2$ in each order, and its cost $y$ (dollars).", units = "orders",
       x1 = 0:4, x2 = 1:5, low = c(4, 5, 1.5), high = c(15, 9, 4.4)),
  list(story = "A tutor records the practice papers done $x_1$, the classes missed $x_2$ and the mark $y$ (out of 60) of each student.", units = "students",
       x1 = 0:5, x2 = 0:4, low = c(24, 1.5, -4), high = c(36, 4.4, -1.5))
)
