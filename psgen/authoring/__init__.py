"""Tools for those who write problems: the sweep for bad variants, and the live page."""
