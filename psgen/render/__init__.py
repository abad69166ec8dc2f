"""Questions and solutions as HTML, PDF and terminal text."""
