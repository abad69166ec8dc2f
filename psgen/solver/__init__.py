"""Small linear systems, worked by each of the routes that a course teaches.

Each route finds its own result, so that they can be checked against each other.
"""

from psgen.solver.determinants import cramer, inverse
from psgen.solver.reduction import elimination, substitution

ROUTES = {
    "cramer": cramer,
    "substitution": substitution,
    "elimination": elimination,
    "inverse": inverse,
}
