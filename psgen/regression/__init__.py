"""Exact least squares with R's model formulas (`model.fit`) and R's printouts (`printouts`)."""
