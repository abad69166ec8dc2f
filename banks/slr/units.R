# Stories told in words and units. In the new units, x is multiplied by kx and y by ky.
setting <- one_of(
  list(units = "taxi rides", x = "distance", x_unit = "miles", x_step = "mile", y = "fare", y_unit = "dollars",
       slope = c(2, 4), intercept = c(3, 7), x_new = "kilometres", kx = 1.6, y_new = "cents", ky = 100),
  list(units = "used cars", x = "age", x_unit = "years", x_step = "year", y = "price", y_unit = "thousand dollars",
       slope = c(-3, -1.2), intercept = c(22, 48), x_new = "months", kx = 12, y_new = "dollars", ky = 1000),
  list(units = "batches of widgets", x = "machine time", x_unit = "hours", x_step = "hour", y = "cost", y_unit = "dollars",
       slope = c(18, 66), intercept = c(20, 95), x_new = "minutes", kx = 60, y_new = "cents", ky = 100),
  list(units = "babies", x = "age", x_unit = "months", x_step = "month", y = "length", y_unit = "centimetres",
       slope = c(1.8, 3), intercept = c(49, 55), x_new = "days", kx = 30, y_new = "millimetres", ky = 10),
  list(units = "parcel rounds", x = "route length", x_unit = "miles", x_step = "mile", y = "delivery time", y_unit = "minutes",
       slope = c(3, 9), intercept = c(12, 45), x_new = "kilometres", kx = 1.6, y_new = "seconds", ky = 60)
)
