import json

from psgen.marking.question import mark_question
from psgen.problems.own_numbers import with_numbers
from psgen.quiz.bank import Bank


def test_every_worked_case_gets_its_status(shared):
    lines = (shared / "marking-cases.jsonl").read_text(encoding="utf-8").splitlines()
    bank, failures = Bank(), []
    for case in (json.loads(line, parse_float=str, parse_int=str) for line in lines):
        variant = with_numbers(bank.load(case["problem"]), case["given"])
        for mark in mark_question(variant, case["answers"]):
            expected = case["expect"][mark.name]
            if mark.status not in ([expected] if isinstance(expected, str) else expected):
                failures.append((case["why"], mark.name, mark.verdict))
    assert len(lines) > 40
    assert failures == []
