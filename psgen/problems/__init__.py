"""A problem is a graph of definitions; its variants, text and solution are read off it."""
