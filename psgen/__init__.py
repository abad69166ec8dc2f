"""Generate, solve and mark problem sets for a first regression course."""
