import pytest

from psgen.classroom.times import plain_date, read_times


def readings(*column):
    return [time.isoformat() for time in read_times(column)[0].readings]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2026-03-04T09:23:09.000Z", "2026-03-04T09:23:09+00:00"),
        ("4 March 2026  2:23 PM", "2026-03-04T14:23:00"),
        ("Wednesday, 4 March 2026, 12:05 AM", "2026-03-04T00:05:00"),
        ("2026/03/04 9:23:09 PM GMT+1", "2026-03-04T21:23:09+01:00"),
        ("2026/03/04 9:23:09 AM GMT+5:30", "2026-03-04T09:23:09+05:30"),
        ("2026/03/04 9:23:09 AM EST", "2026-03-04T09:23:09"),
        ("04.03.2026 09:23:09", "2026-03-04T09:23:09"),
        ("3/3/26 9:23", "2026-03-03T09:23:00"),
        ("46085.5", "2026-03-04T12:00:00"),
    ],
)
def test_times_with_one_reading(text, expected):
    assert readings(text) == [expected]


def test_the_column_settles_day_and_month():
    march, april = "2026-03-04T09:00:00", "2026-04-03T09:00:00"
    assert readings("3/4/2026 9:00", "3/5/2026 9:00") == [march, april]
    assert readings("3/4/2026 9:00", "", "3/13/2026 9:00") == [march]
    assert readings("3/4/2026 9:00", "13/4/2026 9:00") == [april]
    assert readings("3/4/2026 9:00", "13/4/2026 9:00", "3/13/2026 9:00") == [march, april]


def test_a_day_alone_is_its_start_and_its_end():
    assert readings("2026-03-04") == ["2026-03-04T00:00:00", "2026-03-04T23:59:59.999999"]


@pytest.mark.parametrize("text", ["9:23", "soon", "4 March", "9" * 50])
def test_a_vague_time_has_no_reading(text):
    assert readings(text) == []


def test_answers_that_became_dates():
    dates = {"3-Apr": "2000-04-03", "04-Mar": "2000-03-04", "3/4/2026": "2026-03-04"}
    dates |= {"Mar-75": "1975-03-01", "12. Apr": "2000-04-12", "3/4/2026 0:00": "2026-03-04"}
    assert {cell: plain_date(cell)[4:] for cell in dates} == {c: d[4:] for c, d in dates.items()}
    assert plain_date("3/4/2026") == "2026-03-04"
    others = ["3/4", "12.40", "2 1/5", "475/898", "1/2/3", "2 marks", "5 decreases", "maybe 3"]
    assert list(map(plain_date, others)) == others
