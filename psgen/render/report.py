"""The class report: the marks, and what the next lecture should address. It names no student."""

from collections.abc import Sequence
from statistics import fmean, median, stdev

from psgen.classroom.analysis import Item
from psgen.classroom.results import Grades
from psgen.quiz.key import Key
from psgen.render.grades import summary_text
from psgen.render.pages import Heading, Pages
from psgen.render.report_plots import marks_plot, statuses_plot

MAX_MISTAKES = 6  # in the list for the next lecture


def report_page(grades: Grades, key: Key, items: Sequence[Item]) -> str:
    done = [each.result for each in grades.standings if each.result and each.state == "marked"]
    marks = [float(result.marks) for result in done]
    figures = {}
    if marks:
        spread = {"Standard deviation": stdev(marks)} if marks[1:] else {}
        figures = {"Lowest": min(marks), "Median": median(marks), "Mean": fmean(marks)}
        figures |= {"Highest": max(marks), **spread}
    questions: dict[tuple[int, str], list[Item]] = {}
    for item in items:
        questions.setdefault((item.question, item.problem), []).append(item)
    names = _question_names(list(questions))
    labels = [f"{names[item.question, item.problem]} {item.name}" for item in items]
    mistakes = [
        (label, name, count, item.sat)
        for label, item in zip(labels, items, strict=True)
        for name, count in item.mistakes
    ]
    return Pages().render(
        "report.html",
        heading=Heading(key.quiz, key.title),
        summary=summary_text(grades),
        figures=figures,
        marks_plot=marks_plot(marks, float(done[0].out_of)) if marks else "",
        statuses_plot=statuses_plot(items, labels) if items else "",
        commonest=sorted(mistakes, key=lambda each: -each[2])[:MAX_MISTAKES],
        questions=[(names[q], key.shelf.load(q[1]).title, each) for q, each in questions.items()],
        dropped=[number for number, terms in enumerate(key.questions, 1) if terms.dropped],
    )


def _question_names(problems: list[tuple[int, str]]) -> dict[tuple[int, str], str]:
    """`2` or, where students got different problems, `2.1` and `2.2`."""
    names = {}
    for number, id in problems:
        rivals = [other for each, other in problems if each == number]
        names[number, id] = f"{number}.{rivals.index(id) + 1}" if rivals[1:] else str(number)
    return names
