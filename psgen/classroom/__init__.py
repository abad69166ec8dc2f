"""A real class: submissions in, marks and gradebooks out."""
