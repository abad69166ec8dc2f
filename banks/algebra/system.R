# What systems of both sizes share. Each problem defines the unknowns and their determinants.
A <- system$A
b <- system$b
given(A, b)
symbols(D = "\\Delta", Dx = "\\Delta_x", Dy = "\\Delta_y", Dz = "\\Delta_z")

solution <- solve(A, b)
D <- det(A)
# The right-hand sides, once x is known and moved over.
rest <- b - A[, 1] * x

stopifnot(
  "b needs one value for each equation" = length(b) == length(A[, 1]),
  "the determinant is zero, so the equations have no single solution" = det(A) != 0
)

mistake(x, D / Dx, "The ratio is upside down. The determinant of the coefficients goes underneath.")
mistake(y, D / Dy, "The ratio is upside down. The determinant of the coefficients goes underneath.")
mistake(x, -x, "The sign is wrong. Check the order of each determinant's products, and each term that changed sides.")
mistake(y, -y, "The sign is wrong. Check the order of each determinant's products, and each term that changed sides.")
