"""What happens when a problem's file changes after its numbers were handed out."""

from msgspec.structs import replace

from psgen.errors import InputError
from psgen.problems.problem import Problem
from psgen.problems.record import record_of, restore
from psgen.quiz.key import Issued, Key, Sheet, Shelf

type Texts = dict[str, dict[str, str]]


def correct_problems(
    old: Key, texts: Texts, sheets: list[Sheet], update: bool, notes: list[str]
) -> Texts:
    """The texts to keep. A change that alters no answer is taken at once; others need `update`."""
    kept, shelf = {**old.problems, **texts}, Shelf(texts, {})
    for id in [id for id in texts if old.problems.get(id, texts[id]) != texts[id]]:
        lists = [each for sheet in sheets for each in (sheet.questions, sheet.withdrawn)]
        uses = [
            (each, i) for each in lists for i, issued in enumerate(each) if issued.problem == id
        ]
        try:
            reworked = [_reworked(each[i], old.shelf.load(id), shelf.load(id)) for each, i in uses]
        except ArithmeticError as error:
            advice = f"{id} has changed too much for the numbers issued: {error}."
            if update:
                raise InputError(f"{advice} `--redraw` issues new numbers to everyone.") from None
            notes.append(f"{advice} The issued version stays; `--redraw` issues new numbers.")
            kept[id] = old.problems[id]
            continue
        changed = sum(new != each[i] for new, (each, i) in zip(reworked, uses, strict=True))
        if changed and not update:
            notes.append(
                f"{id} has changed, and would alter the key on {changed:,} of the sheets, so the "
                "issued version stays. `--update` applies it to the same numbers."
            )
            kept[id] = old.problems[id]
            continue
        for new, (each, i) in zip(reworked, uses, strict=True):
            each[i] = new
        if changed:
            notes.append(f"{id} was corrected, which alters the key on {changed:,} of the sheets.")
    return kept


def _reworked(issued: Issued, was: Problem, now: Problem) -> Issued:
    if set(now.given) != issued.given.keys() or not set(now.scenery) <= issued.scenery.keys():
        raise ArithmeticError("it draws other values")
    options = {part.name: len(part.options) for part in was.parts}
    if any(len(part.options) != options.get(part.name, len(part.options)) for part in now.parts):
        raise ArithmeticError("its options would get other letters")
    answers = record_of(restore(now, issued.given, issued.scenery))["answers"]
    return replace(issued, answers=answers)
