"""A class's quiz: who sits it, which questions it has and which numbers were handed out."""
