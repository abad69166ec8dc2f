"""Divides a question into items. A system draws each item by itself, so each must stand alone."""

from collections.abc import Sequence
from fractions import Fraction

from psgen.export.model import Item, Task
from psgen.problems.content import Solution
from psgen.problems.variant import Variant

type Share = tuple[str, tuple[Task, ...]]  # as `Item.share`, and the tasks


def divided(tasks: Sequence[Task], one_blank: bool) -> list[Share]:
    """Blank by blank; or else all that a machine marks, and then each essay."""
    if one_blank:
        return [
            (f"({task.letter}) {blank.end}".strip(), (task._replace(blanks=(blank,)),))
            for task in tasks
            for blank in task.blanks
        ]
    marked = tuple(task for task in tasks if not task.blanks[0].is_essay)
    essays = [(f"({task.letter})", (task,)) for task in tasks if task.blanks[0].is_essay]
    return [("", marked), *essays] if marked else [*essays]


def items_of(
    variant: Variant,
    tasks: Sequence[Task],
    shares: Sequence[Share],
    solution: Solution,
    ident: str,
    name: str,
) -> list[Item]:
    body = variant.fill(variant.problem.body)
    keys = {task.letter: answer.shown for task, answer in zip(tasks, solution.answers, strict=True)}
    items = []
    for number, (share, own) in enumerate(shares, 1):
        letters = [task.letter for task in own]
        earlier = tuple(t for t in tasks if t.letter < letters[-1] and t.letter not in letters)
        answers = tuple((letter, keys[letter]) for letter in letters if keys[letter])
        label, title = f"{name} {share}".strip(), variant.problem.title
        items.append(
            Item(f"{ident}_{number}", label, share, title, body, earlier, own, answers, solution)
        )
    return items


def worth(item: Item, marks: Fraction) -> Item:
    """The item with its marks scaled to that total."""
    if (scale := marks / item.marks) == 1:
        return item
    tasks = (
        task._replace(
            blanks=tuple(blank._replace(marks=blank.marks * scale) for blank in task.blanks),
            rubric=tuple((each * scale, text) for each, text in task.rubric),
        )
        for task in item.tasks
    )
    return item._replace(tasks=tuple(tasks))
