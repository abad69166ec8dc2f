"""The site's HTML, made alike when the site is built and in the browser."""

from hashlib import sha256

from markupsafe import Markup

from psgen.practice.exercise import Exercise
from psgen.problems.content import Block, Figure
from psgen.problems.outline import TITLES
from psgen.problems.statement import question_of
from psgen.render.pages import Pages
from psgen.render.text_maths import tex_to_text


def figure_file(figure: Figure) -> str:
    """Named by its content, so that the browser finds the one that was drawn beforehand."""
    return f"figures/{sha256(repr(figure).encode()).hexdigest()[:16]}.svg"


class SitePages(Pages):
    """Figures are files, since a browser cannot draw them. `figures` has the alt text of each,
    and one that is not there is left out."""

    def __init__(self, figures: dict[str, str]) -> None:
        super().__init__()
        self.figures = figures
        self._templates.filters["spoken"] = tex_to_text

    def exercise(self, exercise: Exercise, level: int = 1) -> Markup:
        """A question with its controls, under a heading of this level."""
        question = question_of(exercise.variant, exercise.rules.finished)
        methods = {method: TITLES[method] for method in exercise.methods}
        return Markup(
            self.render("site/exercise.html", question=question, methods=methods, level=level)
        )

    def _block(self, block: Block) -> Markup:
        if not isinstance(block, Figure):
            return super()._block(block)
        if (file := figure_file(block)) not in self.figures:
            return Markup()
        image = '<img class="figure" alt="{}" src="../{}"/>'
        if len(block.panels) > 1:  # on a phone it scrolls, rather than shrink until it is useless
            image = f'<div class="scroll panels" tabindex="0">{image}</div>'
        return Markup(image).format(self.figures[file], file)
