# How the usual names are printed. Others are guessed: Sxx, xbar, beta0, x0 and the like.
symbols(
  x = "x_i", y = "y_i", fitted = "\\hat y_i", residuals = "r_i",
  sum_x = "\\sum x_i", sum_y = "\\sum y_i",
  sum_xx = "\\sum x_i^2", sum_yy = "\\sum y_i^2", sum_xy = "\\sum x_i y_i",
  XtX = "X'X", Xty = "X'y", D = "\\Delta", D0 = "\\Delta_0", D1 = "\\Delta_1",
  b0 = "\\hat\\beta_0", b1 = "\\hat\\beta_1", y0 = "\\hat y_0",
  rss = "\\mathrm{RSS}", fss = "\\mathrm{FSS}", tss = "\\mathrm{TSS}", r_squared = "R^2",
  df = "\\mathrm{df}", sigma2 = "\\hat\\sigma^2", sigma = "\\hat\\sigma",
  se_b1 = "\\operatorname{se}(\\hat\\beta_1)", t_star = "t^*", slope_interval = "\\mathrm{CI}"
)
