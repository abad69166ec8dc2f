# A normal linear model whose parameters are known. The first setting has no story.
setting <- one_of(
  list(story = "A response $Y$ depends on a predictor $x$.", unit = "response",
       x = 1:12, intercept = c(2, 30), slope = c(1.6, 6), sd = c(2, 6)),
  list(story = "The price $Y$ (hundreds of dollars) of a used car depends on its mileage $x$ (tens of thousands of miles).", unit = "price",
       x = 2:10, intercept = c(190, 280), slope = c(-14, -6), sd = c(5, 10)),
  list(story = "The cost $Y$ (dollars) of making a batch depends on the number of widgets $x$ in it.", unit = "cost",
       x = 4:20, intercept = c(15, 50), slope = c(1.6, 6), sd = c(2, 7)),
  list(story = "The heart weight $Y$ (g) of a small dog depends on its body weight $x$ (kg).", unit = "heart weight",
       x = 5:14, intercept = c(2, 12), slope = c(6, 9), sd = c(3, 8)),
  list(story = "The gas $Y$ (kWh) that a household burns in a day depends on the outdoor temperature $x$ (°C).", unit = "gas use",
       x = 2:10, intercept = c(55, 80), slope = c(-4, -1.6), sd = c(2, 6))
)
symbols(sigma = "\\sigma", sigma2 = "\\sigma^2")

# No finer than tenths, so that a squared error needs no rounding.
grain <- if (difficulty == "integer") 1 else 0.1
beta0 <- grain * round(runif(1, setting$intercept[1], setting$intercept[2]) / grain)
beta1 <- grain * round(runif(1, setting$slope[1], setting$slope[2]) / grain)
sigma2 <- if (difficulty == "fraction") sample(setting$sd[1]^2:setting$sd[2]^2, 1) else sample(setting$sd[1]:setting$sd[2], 1)^2
sigma <- sqrt(sigma2)

stopifnot("the variance must be positive" = sigma2 > 0)
