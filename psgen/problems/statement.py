"""A variant as the student sees it."""

from string import ascii_uppercase

from psgen.expressions.budget import budgeted
from psgen.problems.content import Prompt, Question
from psgen.problems.variant import Asked, Variant


@budgeted
def question_of(variant: Variant, finished: bool = False) -> Question:
    """`finished` is whether the quiz refuses arithmetic left undone."""
    problem = variant.problem
    parts = tuple(_prompt(variant, asked, finished) for asked in variant.asked)
    return Question(problem.id, problem.title, variant.fill(problem.body), parts)


def instruction(variant: Variant, asked: Asked, finished: bool = False) -> str:
    """How to answer, in the words of the rule that marks the part."""
    if asked.is_numeric:
        rule = f"Give answers exactly or to at least {asked.precision}"
        rule += ", with the arithmetic done." if finished else "."
        if asked.part.tails:
            example = "$0.02 < p < 0.05$" if asked.part.tails == 2 else "$0.025 < p < 0.05$"
            rule += f" For a $p$-value, the tightest bounds in a table, such as {example}, will do."
        return rule
    if asked.kind == "formula":
        return _which_names(variant, asked.variables) if asked.variables else "Give an exact value."
    return {"choice": "Choose one.", "multiple": "Choose all that apply."}.get(asked.kind, "")


def _prompt(variant: Variant, asked: Asked, finished: bool) -> Prompt:
    texts = (variant.text(asked.part.options[position].text) for position in asked.order)
    options = tuple(zip(ascii_uppercase, texts, strict=False))
    how = instruction(variant, asked, finished)
    return Prompt(asked.name, asked.kind, variant.fill(asked.part.text), asked.marks, how, options)


def _which_names(variant: Variant, names: tuple[str, ...]) -> str:
    symbols = [variant.symbol(name) for name in names]
    rule = f"Give a formula that uses only {_listed([f'${symbol}$' for symbol in symbols])}"
    if symbols == list(names):
        return f"{rule}."
    return f"{rule} (typed {_listed([f'`{name}`' for name in names])})."


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
