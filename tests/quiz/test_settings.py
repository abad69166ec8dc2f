from datetime import datetime

import pytest

from psgen.errors import InputError
from psgen.quiz.settings import load_quiz

SLOT = '[[question]]\nproblem = "slr/residuals"\n'


def loaded(tmp_path, text, encoding="utf-8"):
    (tmp_path / "quiz.toml").write_text(text, encoding=encoding)
    return load_quiz(tmp_path / "quiz.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'id = "q"\ndificulty = "integer"\n{SLOT}', "`dificulty` is not a setting here. Did you mean `difficulty`"),
        (f'id = "q"\n{SLOT}mark = 2', "question 1: `mark` is not a setting here. Did you mean `marks`"),
        (f'id = "q"\n{SLOT}roster = "r.csv"', r"Move it above the first \[\[question\]\]"),
        (f'id = "q"\nmethods = ["kramer"]\n{SLOT}', "Did you mean `cramer`"),
        (f'id = "q"\n{SLOT}places = "many"', "question 1, places: expected a whole number"),
        (f'id = "q"\n[credit]\nimprecise = 50\n{SLOT}', "credit.*<= 1"),
        (f'id = "../q"\n{SLOT}', "`id` names the key file"),
        (f'id = "q"\ndeadline = "3/4/2027"\n{SLOT}', "deadline: write a time as"),
        (f'id = "q"\ntimezone = "Europe/Londn"\n{SLOT}', "Europe/London"),
        (f'id = "q"\n[notation]\nrs = "SSE"\n{SLOT}', "Did you mean `rss`"),
        (SLOT, "add a line such as id"),
        ('id = "q"', r"\[\[question\]\]"),
        ('id = "q"\n[question]\nproblem = "x"', "double brackets"),
        ('id = "q\n', "line 1"),
        ("id = “q”", "line 1.*straight quotes"),
        (f'id = "q"\ndeadline = "2027-02-30"\n{SLOT}', "deadline: write a time as"),
    ],
)  # fmt: skip
def test_a_fault_is_named_with_its_file(tmp_path, text, message):
    with pytest.raises(InputError, match=f"quiz.toml.*{message}"):
        loaded(tmp_path, text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    text = f'ID = "q"\r\ntitle = "Régression linéaire"\r\nDifficulty = "Integer"\r\nmethods = "Centered"\r\n{SLOT}'
    quiz = loaded(tmp_path, text, encoding)
    assert (quiz.title, quiz.difficulty, quiz.methods) == (
        "Régression linéaire",
        "integer",
        ["centred"],
    )


def test_a_date_alone_is_the_end_of_that_day(tmp_path):
    quiz = loaded(
        tmp_path, f'id = "q"\ndeadline = 2027-03-04\nextensions.a = "2027-03-05 17:00"\n{SLOT}'
    )
    assert quiz.deadline > datetime(2027, 3, 4, 23, 59, 59)
    assert quiz.extensions == {"a": datetime(2027, 3, 5, 17)}
