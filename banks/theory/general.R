# Any data set. The derivations use the names in simple.R as symbols, so no numbers are drawn.
data <- line_data(n = 5:12)
source("simple.R")
