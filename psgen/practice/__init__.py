"""Tutoring, with no input or output of its own: the terminal and the browser both run this."""
