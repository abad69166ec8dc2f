import json
from http.client import HTTPConnection
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from psgen.api.preview import preview
from psgen.api.problems import show
from psgen.errors import InputError

PROBLEM = """# Doubling

```r
source("shared.R")
a <- sample(101:9999, 1)
given(a)
mistake(twice, a + 2, "You added 2.")
```

Take $a = `r a`$. <script>alert(1)</script>

## twice: Find $2a$. [2 marks]
## sign: Is it positive?
- [x] Yes
- [ ] No
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "shared.R").write_text("twice <- 2 * a\n")
    (tmp_path / "doubling.md").write_text(PROBLEM)
    return tmp_path / "doubling.md"


def get(address):
    with urlopen(address) as response:
        return json.load(response)


def test_a_seed_gives_what_show_gives(file):
    key = show(file, 7).answers["twice"]
    with preview(file) as address:
        assert address.startswith("http://127.0.0.1:")
        html = get(f"{address}view?seed=7")["html"]
        marks = get(f"{address}marks?seed=7&answer.twice={key}")["marks"]
    assert key in html and "<script>" not in html
    assert list(marks) == ["twice"] and "correct" in marks["twice"]


def test_a_problem_that_is_broken_from_the_start_is_still_served(file):
    file.write_text(PROBLEM.replace("given(a)", "given(a"))
    with preview(file) as address:
        assert get(f"{address}view")["error"].startswith(f"{file}:")
        file.write_text(PROBLEM.replace("$2a$", r"$\twice a$"))
        assert get(f"{address}view")["error"].startswith(f"{file}:12: ")
        file.write_text(PROBLEM.replace("$a = `r a`$", "a number"))
        assert "never shows" in get(f"{address}view")["html"]


def test_another_host_name_and_other_files_are_refused(file):
    with preview(file) as address:
        for path, host, status in ("/view", "example.org", 403), ("/shared.R", "localhost", 404):
            connection = HTTPConnection(urlsplit(address).netloc)
            connection.request("GET", path, headers={"Host": host})
            assert connection.getresponse().status == status
            connection.close()


def test_it_takes_one_problem(tmp_path):
    with pytest.raises(InputError, match="Preview one"):
        preview("slr")
    with pytest.raises(InputError, match="no such file"):
        preview(tmp_path / "absent.md")


def test_the_page_follows_each_save_and_keeps_what_was_typed(file, tab):
    a = int(show(file, 1).answers["twice"]) // 2
    box, verdict = tab.locator("[data-name=twice] input"), tab.locator("[data-name=twice] .verdict")
    with preview(file) as address:
        tab.goto(address)
        box.fill(str(a + 2))
        verdict.get_by_text("You added 2.").wait_for()
        tab.get_by_label("Yes").check()
        box.fill(str(3 * a))
        verdict.get_by_text("wrong").wait_for()

        (file.parent / "shared.R").write_text("twice <- 3 * \n")
        tab.locator("#error", has_text="shared.R:1").wait_for()
        (file.parent / "shared.R").write_text("twice <- 3 * a\n")
        verdict.get_by_text("correct").wait_for()
        assert tab.locator("#error").is_hidden()

        file.write_text(PROBLEM.replace("Doubling", "Trebling"))
        tab.get_by_role("heading", name="Trebling").wait_for()
        assert box.input_value() == str(3 * a) and tab.get_by_label("Yes").is_checked()

        tab.get_by_role("button", name="Next variant").click()
        tab.locator(".key .answer", has_text=show(file, 2).answers["twice"]).wait_for()
        tab.get_by_label("Difficulty").select_option("integer")
        tab.wait_for_url("**/?seed=2&difficulty=integer")
    tab.locator("#error", has_text="has stopped").wait_for()
