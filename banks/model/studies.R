# Each study has a measured outcome, a counted one, two numerical predictors and a factor.
study <- one_of(
  list(story = "For each of 80 used cars, a dealer", measure = "the selling price", count = "the number of faults",
       numbers = c("the mileage", "the engine capacity"), factor = "the type of fuel", levels = "The fuel is petrol, diesel or hybrid."),
  list(story = "For each of 60 batches of widgets, a factory", measure = "the cost of production", count = "the number of jams",
       numbers = c("the machine speed", "the oven temperature"), factor = "the steel supplier", levels = "There are three suppliers."),
  list(story = "For each of 90 tomato plants, a grower", measure = "the weight of the crop", count = "the number of side shoots",
       numbers = c("the dose of fertiliser", "the daily volume of water"), factor = "the variety of tomato", levels = "Four varieties are grown."),
  list(story = "For each of 120 patients, a clinic", measure = "the blood pressure", count = "the number of visits in a year",
       numbers = c("the body weight", "the daily intake of salt"), factor = "the drug prescribed", levels = "Each patient takes one of three drugs."),
  list(story = "For each of 70 nests, an ecologist", measure = "the mean weight of the eggs", count = "the number of raids by predators",
       numbers = c("the height above the ground", "the distance to water"), factor = "the type of habitat", levels = "The habitat is woodland, hedge or garden."),
  list(story = "For each of 100 bus journeys, a city", measure = "the journey time", count = "the number of complaints",
       numbers = c("the length of the route", "the day's rainfall"), factor = "the operating company", levels = "Three companies run the buses.")
)
