"""Tools for those who write problems: the sweep for bad variants, the live page and the gallery."""
