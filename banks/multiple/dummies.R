# Stories with a predictor x and two groups, told apart by a dummy d; and the ranges of the coefficients.
# The first has no story, and is the one shown beside a user's own numbers.
setting <- one_of(
  list(story = "A response $y$ is measured at several values of $x$ in two groups.", zero = "the first group", one = "the second group",
       x = 2:12, b0 = c(5, 30), b1 = c(2, 7), b2 = c(-9, 9), b3 = c(-4, 4)),
  list(story = "A dealer records the age $x$ (years) and the price $y$ (hundreds of dollars) of used cars.", zero = "petrol cars", one = "electric cars",
       x = 2:8, b0 = c(220, 300), b1 = c(-20, -14), b2 = c(40, 90), b3 = c(-9, -3)),
  list(story = "A workshop records the number of widgets $x$ in each batch and its cost $y$ (dollars).", zero = "the old machine", one = "the new machine",
       x = 5:30, b0 = c(15, 40), b1 = c(6, 9), b2 = c(12, 35), b3 = c(-3.5, -1.2)),
  list(story = "A veterinary school records the body weight $x$ (kg) and the heart weight $y$ (g) of dogs.", zero = "females", one = "males",
       x = 6:25, b0 = c(4, 14), b1 = c(6, 7.5), b2 = c(-8, -2), b3 = c(0.3, 0.9)),
  list(story = "A household records the outdoor temperature $x$ (°C) and the gas $y$ (kWh) that it burns each day, before and after insulating its loft.", zero = "days before insulation", one = "days after insulation",
       x = 2:10, b0 = c(75, 98), b1 = c(-6, -4), b2 = c(-30, -22), b3 = c(1.1, 2.2))
)
