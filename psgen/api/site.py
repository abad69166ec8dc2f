"""Builds a practice website: static files for any web host."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from psgen.api.practice import problems_on
from psgen.errors import InputError
from psgen.files.output import OutputFolder
from psgen.marking.marks import Rules
from psgen.parallel import Watcher, parallel_map, unwatched
from psgen.practice.course import Lesson, topic_of
from psgen.problems.outline import DEFAULT_METHODS, check_methods
from psgen.problems.random_values import Difficulty
from psgen.problems.record import restore
from psgen.quiz.bank import Bank
from psgen.quiz.issue import issue
from psgen.quiz.key import Shelf, read_key
from psgen.quiz.settings import load_quiz
from psgen.render.site.assembly import Site
from psgen.render.site.bundle import pyodide_files
from psgen.render.site.stock import Stocker

VARIANTS = 15
MAX_VARIANTS = 500


@dataclass(frozen=True)
class BuiltSite:
    folder: Path
    problems: int
    variants: int
    notes: list[str]


@dataclass
class _Course:
    title: str
    bank: Bank
    lessons: list[Lesson]
    rules: Rules = field(default_factory=Rules)
    issued: dict[str, set[str]] = field(default_factory=dict)  # fingerprints, by problem
    notes: list[str] = field(default_factory=list)


def site(
    source: str | Path,
    out: str | Path,
    *,
    title: str = "",
    variants: int = VARIANTS,
    homework: bool | None = None,
    pyodide: str | Path | None = None,
    difficulty: Difficulty | None = None,
    methods: Sequence[str] = (),
    banks: Iterable[Path] = (),
    jobs: int = 1,
    watch: Watcher = unwatched,
) -> BuiltSite:
    """For a topic ("" is the whole bank), a folder of problems or a quiz file.

    Unless `homework` says otherwise, only a quiz's site goes without that page.
    """
    if not 1 <= variants <= MAX_VARIANTS:
        raise InputError(f"--variants must be from 1 to {MAX_VARIANTS}.")
    check_methods(methods)
    runtime = pyodide_files(Path(pyodide)) if pyodide else {}
    if is_quiz := Path(source).suffix.lower() == ".toml":
        course = _of_quiz(Path(source), difficulty, methods, banks)
    else:
        course = _of_topic(source, difficulty, methods, banks)
    _refuse_to_publish_a_key(Path(out))
    texts = {lesson.id: dict(course.bank.load(lesson.id).files) for lesson in course.lessons}
    shelf = Shelf(texts, dict(course.bank.notation))
    stocker = Stocker(shelf, course.rules, variants, course.issued)
    drawn = parallel_map(stocker, course.lessons, jobs, fewest=3)
    stocks = list(watch(drawn, len(course.lessons), "Problems"))
    notes = course.notes + [
        f"{stock.lesson.id} is left out, since the quiz itself uses each variant that was drawn."
        for stock in stocks
        if not stock.pages
    ]
    if not (stocks := [stock for stock in stocks if stock.pages]):
        raise InputError(f"{source}: the quiz uses every variant, so a site would give it away.")
    homework = not is_quiz if homework is None else homework
    whole = Site(title or course.title, stocks, shelf, course.rules, homework, runtime)
    with OutputFolder(Path(out), "site") as output:
        for name, content in whole.files():
            output.write(name, content)
    return BuiltSite(Path(out), len(stocks), sum(len(stock.pages) for stock in stocks), notes)


def _of_topic(
    topic: str | Path, difficulty: Difficulty | None, methods: Sequence[str], banks: Iterable[Path]
) -> _Course:
    bank, ids = problems_on(topic, banks)
    first, *others = dict.fromkeys(map(topic_of, ids))
    title = "Regression practice" if others or "/" not in ids[0] else f"Practice: {first}"
    usual = tuple(methods or DEFAULT_METHODS)
    return _Course(title, bank, [Lesson(id, difficulty or "fraction", usual) for id in ids])


def _of_quiz(
    path: Path, difficulty: Difficulty | None, methods: Sequence[str], banks: Iterable[Path]
) -> _Course:
    """Only settings pass to the site. The key file is read to learn what to keep out of it."""
    quiz = load_quiz(path)
    quiz.banks += (str(Path(folder).resolve()) for folder in banks)
    bank, lessons = quiz.bank(), dict[str, Lesson]()
    for slot in quiz.questions:
        level = difficulty or slot.difficulty or quiz.difficulty
        ways, places = tuple(methods or slot.methods or quiz.methods), slot.places or quiz.places
        for id in slot.choices:
            lessons.setdefault(id, Lesson(id, level, ways, places, quiz.marks_of(slot, bank)))
    course = _Course(f"Practice for {quiz.title}", bank, list(lessons.values()), quiz.rules)
    if quiz.key_path.exists():
        key = read_key(quiz.key_path)
    else:
        key, _ = issue(quiz, None)  # what `build` would issue, exactly so if there is a `seed`
        course.notes.append(
            "The quiz is not built yet. Make the site again once it is, to be sure that no "
            "student's numbers turn up in it by chance."
        )
    for each in (q for sheet in key.sheets for q in (*sheet.questions, *sheet.withdrawn)):
        if each.problem in lessons:
            variant = restore(bank.load(each.problem), each.given, each.scenery)
            course.issued.setdefault(each.problem, set()).add(variant.fingerprint)
    return course


def _refuse_to_publish_a_key(out: Path) -> None:
    for pattern in ("*.key.json", "instructor/markers-table.csv"):
        for private in out.rglob(pattern):
            raise InputError(
                f"{out}: this folder holds {private.relative_to(out)}, which students must not "
                "see. Give the site a folder of its own with --out."
            )
