"""Find each student's row in a gradebook, which may know them by another identifier."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from psgen.errors import InputError
from psgen.files.tables import Row, Table
from psgen.quiz.roster import Student, students_in

type Identifiers = Callable[[Student], list[str]]

_SUREST_FIRST: tuple[Identifiers, ...] = (
    lambda student: [student.id],
    lambda student: [student.email],
    # Another system's numbers may meet by chance, so a numeric alias is matched only with an id.
    lambda s: [each for each in (s.id, s.email, *s.aliases) if not each.isdigit()],
    lambda student: [student.id.lstrip("0")],
)


def pair_rows(
    table: Table, students: Iterable[Student]
) -> tuple[list[tuple[Row, Student]], list[Student], list[Student]]:
    """The pairs in the gradebook's order, the students with no row, and those with only a row."""
    listed = dict(students_in(table))
    wanted = {student: student for student in students}
    rounds = [(_owners(listed, each), _owners(wanted, each)) for each in _SUREST_FIRST]
    rounds.append((_owners(listed, lambda s: list(s.aliases)), rounds[0][1]))
    pairs = []
    for rows, owners in rounds:
        for key, row in rows.items():
            if row in listed and key in owners and owners[key] in wanted:
                pairs.append((row, wanted.pop(owners[key])))
                del listed[row]
    if not pairs:
        raise InputError(f"{table.name}: no student here is in the quiz. Check the course.")
    return sorted(pairs, key=lambda pair: pair[0].line), list(wanted), list(listed.values())


def _owners[T](people: Mapping[T, Student], identifiers: Identifiers) -> dict[str, T]:
    """Each identifier that only one of the people has."""
    held = [
        (key, owner)
        for owner, student in people.items()
        for key in dict.fromkeys(map(str.casefold, identifiers(student)))
    ]
    holders = Counter(key for key, _ in held)
    return {key: owner for key, owner in held if key and holders[key] == 1}
