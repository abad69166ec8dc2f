"""Small linear systems, worked by each of the routes that a course teaches."""
