"""Who needs a sheet: each student, each make-up, and the versions and spares that have no owner."""

from itertools import count, islice, product
from string import ascii_uppercase

from psgen.errors import InputError, suggest
from psgen.quiz.key import Sheet
from psgen.quiz.roster import read_roster
from psgen.quiz.settings import MAX_SHEETS, Quiz


def blank_sheets(quiz: Quiz) -> list[Sheet]:
    """With no code and no questions yet."""
    if not quiz.roster and not quiz.versions:
        raise InputError(
            f'{quiz.path}: say who sits it, with roster = "roster.csv" or versions = 4.'
        )
    students = read_roster(quiz.beside(quiz.roster), quiz.columns) if quiz.roster else []
    by_id = {student.id: student for student in students}
    named = {"large_type": quiz.large_type, "extensions": list(quiz.extensions)} if students else {}
    for setting, ids in (named | {f"sitting {s.name}": s.students for s in quiz.sittings}).items():
        if unknown := [id for id in ids if id not in by_id]:
            hint = suggest(unknown[0], by_id)
            raise InputError(
                f"{quiz.path}, {setting}: `{unknown[0]}` is not on the roster. "
                + (hint if hint.endswith("?") else "Give ids in quotes, as the roster has them.")
            )

    seats = [(student, "") for student in students]
    seats += [
        (by_id[id], each.name) for each in quiz.sittings for id in dict.fromkeys(each.students)
    ]
    sheets = [
        Sheet(s.id, "", [], "named", sitting, s.name, s.email, s.group, list(s.aliases))
        for s, sitting in seats
    ]
    letters = ("".join(p) for length in count(1) for p in product(ascii_uppercase, repeat=length))
    sheets += [Sheet(label, "", [], "version") for label in islice(letters, quiz.versions)]
    sheets += [Sheet(f"spare-{number + 1}", "", [], "spare") for number in range(quiz.spares)]
    for sheet in sheets:
        if sheet.kind == "spare" and sheet.student in by_id:
            raise InputError(f"{quiz.roster}: the id `{sheet.student}` is kept for a spare sheet.")
    if len(sheets) > MAX_SHEETS:
        raise InputError(f"{quiz.path}: this needs over the limit of {MAX_SHEETS:,} sheets.")
    return sheets
