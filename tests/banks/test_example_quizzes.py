import pytest

from psgen.problems.draw import draw
from psgen.quiz.settings import load_quiz
from psgen.resources import BANK


@pytest.mark.parametrize("name", ["ten-minute", "homework", "midterm"])
def test_a_quiz_needs_no_roster_and_each_question_draws(name):
    quiz = load_quiz(BANK / "quizzes" / f"{name}.toml")
    assert (quiz.id, quiz.roster) == (name, "") and quiz.versions
    bank = quiz.bank()
    for slot in quiz.questions:
        for id in slot.choices:
            variant = draw(bank.load(id), 1, slot.difficulty or quiz.difficulty)
            assert sum(asked.marks for asked in variant.asked) == quiz.marks_of(slot, bank)
