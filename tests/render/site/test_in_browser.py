"""The site in Chromium. Pyodide is slow to start, so most tests share one page that has it."""

import html
import json
import re
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from urllib.parse import urlencode

import pytest

from psgen.api.build import build
from psgen.api.site import site
from psgen.cli import main
from psgen.files.serve import serving
from psgen.marking.question import mark_question
from psgen.problems.answers import typed_key
from psgen.problems.content import Figure
from psgen.problems.own_numbers import with_numbers
from psgen.problems.record import restore
from psgen.problems.statement import question_of
from psgen.problems.working import solution_of
from psgen.quiz.bank import Bank
from psgen.render.markup import Typesetter
from psgen.render.site.bundle import PYODIDE_CDN

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

PYODIDE = Path(__file__).parents[3] / "node_modules" / "pyodide"
LINE = "slr/coefficients-from-sums"
SUMS = {"n": "10", "sum_x": "2", "sum_y": "15", "sum_xx": "180", "sum_xy": "98"}
BANK = Bank()
ANSWER = """([name, typed]) => new Promise((resolve) => {
  const part = document.querySelector(`.part[data-name="${name}"]`);
  part.querySelectorAll(".entry input").forEach((input, index) => {
    if (input.type === "text") input.value = [typed].flat()[index] ?? "";
    else input.checked = typed.split(", ").includes(input.value);
  });
  new MutationObserver(() => part.dataset.status && resolve(part.dataset.status))
    .observe(part, {attributeFilter: ["data-status"]});
  part.querySelector(".entry").requestSubmit();
  setTimeout(() => resolve(part.querySelector(".feedback").textContent), 60_000);
})"""


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """Of the whole bank's site, in a folder below the root, as on a university's host."""
    if not PYODIDE.is_dir():
        pytest.skip("Pyodide is not installed: run `npm ci`")
    root = tmp_path_factory.mktemp("host")
    site("", root / "course", variants=2, pyodide=PYODIDE)
    with serving(root) as host:
        yield f"{host}course/"


@pytest.fixture(scope="module")
def running(chromium, address):
    context, faults = chromium.new_context(), []
    context.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda log: log.type == "error" and faults.append(log.text))
    page.goto(address)
    expect(page.locator("#marker")).to_have_text("Marker ready")
    yield page, faults
    context.close()


@pytest.fixture
def page(running):
    """With no progress. A script error, or a request to any other host, fails the test."""
    page, faults = running
    faults.clear()
    page.evaluate("localStorage.clear()")
    page.set_viewport_size({"width": 1100, "height": 800})
    yield page
    assert faults == []


def follow(page, link):
    page.evaluate("document.body.id = 'left'")
    page.locator(link).first.dispatch_event("click")
    page.wait_for_selector("body:not(#left)")


def shown_variant(page):
    numbers = json.loads(page.locator("main").get_attribute("data-numbers"))
    return restore(BANK.load(numbers["problem"]), numbers["given"], numbers["scenery"])


def open_problem(page, id):
    follow(page, "nav >> text=Topics")
    follow(page, f'a[data-problem="{id}"]')
    return shown_variant(page)


def open_homework(page, id, given):
    follow(page, "nav >> text=Check my homework")
    page.select_option("#problem", id)
    for name, value in given.items():
        page.fill(f'.givens input[name="{name}"]:enabled', value)
    page.keyboard.press("Enter")


def part(page, name):
    return page.locator(f'.part[data-name="{name}"]')


def answer(page, name, typed):
    """The status that it gets. One script fills the form, as hundreds of answers are given."""
    return page.evaluate(ANSWER, [name, typed])


def numbers_of(case):
    return case["problem"], str(case["given"])


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_wrong_answer_is_diagnosed_traced_hinted_and_mended(page):
    values, slope = open_problem(page, LINE).values, part(page, "b1")
    assert answer(page, "b1", str(1 / values["b1"])) == "mistake"
    expect(slope.locator(".feedback")).to_contain_text("upside down")

    slope.get_by_text("Check my working").click()
    slope.locator(".working select").select_option("centred")
    slope.locator("input[name=Sxy]").fill(str(values["Sxy"]))
    slope.locator("input[name=Sxx]").fill(str(values["sum_xx"]))
    page.keyboard.press("Enter")
    expect(slope.locator(".review")).to_contain_text("raw sum of squares")
    expect(slope.locator("[aria-invalid=true]")).to_have_attribute("name", "Sxx")

    slope.get_by_role("button", name="Hint for (a)").click()
    expect(slope.locator(".hints li")).to_have_text([re.compile("Centre the sum of squares")])
    assert (
        answer(page, "b0", str(values["ybar"] - values["xbar"] / values["b1"])) == "follow-through"
    )
    assert answer(page, "b1", str(values["b1"])) == "correct"
    expect(part(page, "b0")).to_have_attribute("data-status", re.compile("wrong|mistake"))

    page.get_by_text("Full solution").click()
    page.locator(".solution select").select_option("elimination")
    expect(page.locator(".worked")).to_contain_text("To remove")


def test_progress_and_answers_outlast_a_reload_and_a_link_gives_the_same_variant(page):
    variant = open_problem(page, LINE)
    assert answer(page, "b1", "99") == "wrong"
    expect(page.locator(".standing")).to_have_text("Needs practice")
    assert page.url == page.locator("#share").evaluate("link => link.href")
    page.reload()
    assert shown_variant(page).given == variant.given
    assert page.locator(".standing").inner_text() == "Needs practice"
    expect(part(page, "b1")).to_have_attribute("data-status", "wrong")
    seen = []
    for _ in range(3):
        follow(page, "#next")
        seen.append(shown_variant(page))
        page.get_by_text("Full solution").click()
        expect(page.locator(".standing")).to_have_text("Needs practice")
    assert [each.problem.id == LINE for each in seen] == [False, False, True]
    assert seen[-1].given != variant.given


def test_it_works_by_keyboard_alone(page):
    variant = open_problem(page, LINE)
    expect(page.locator("h1")).to_be_focused()
    for _ in range(2):  # the method, then the first box
        page.keyboard.press("Tab")
    page.keyboard.type(str(variant.values["b1"]))
    expect(part(page, "b1").locator(".reading[aria-live]")).to_contain_text("Read as")
    page.keyboard.press("Enter")
    expect(part(page, "b1").locator(".feedback[aria-live]")).to_have_text("Correct.")
    page.go_back()
    expect(page.get_by_role("heading", name="Topics")).to_be_focused()


def test_typed_text_stays_text(page):
    open_problem(page, LINE)
    for typed in ("<img src=x onerror=alert(1)>", "`<b>1</b>`", r"$\href{x}{1}$ **2**", "9^9^9"):
        assert answer(page, "b1", typed) == "unreadable"
        assert part(page, "b1").locator(".feedback :is(img, b, a, math)").count() == 0


def test_homework_refuses_impossible_numbers_and_links_to_possible_ones(page):
    open_homework(page, LINE, SUMS | {"sum_xx": "0"})
    expect(page.locator("#refusal")).to_contain_text("These numbers are impossible")
    link = f"homework.html#{urlencode({'.problem': LINE, **SUMS})}"
    follow(page, "nav >> text=Topics")
    page.evaluate("link => document.querySelector('nav a').href = link", link)
    follow(page, "nav a")
    page.get_by_text("Full solution").click()
    expect(page.locator(".result").first).to_contain_text("0.529")


def test_the_worked_cases_are_marked_as_on_the_command_line(page, shared):
    lines = (shared / "marking-cases.jsonl").read_text("utf-8").splitlines()
    assert len(lines) > 40
    cases = [json.loads(line, parse_float=str, parse_int=str) for line in lines]
    for (id, _), alike in groupby(sorted(cases, key=numbers_of), numbers_of):
        alike = list(alike)
        variant = with_numbers(BANK.load(id), alike[0]["given"])
        open_homework(page, id, alike[0]["given"])
        page.wait_for_selector(".exercise")
        for case in alike:
            page.evaluate("document.querySelector('#numbers').requestSubmit()")  # a clean slate
            page.wait_for_selector(".exercise")
            typed = {n: tuple(a) if isinstance(a, list) else a for n, a in case["answers"].items()}
            for mark in (mark for mark in mark_question(variant, typed) if mark.name in typed):
                status = answer(page, mark.name, case["answers"][mark.name])
                assert status == mark.status, case["why"]
                assert status in case["expect"][mark.name], case["why"]
                words = re.sub("<.*?>", "", Typesetter().block(mark.verdict.feedback))
                feedback = part(page, mark.name).locator(".feedback").text_content()
                assert feedback.endswith(html.unescape(words))


@pytest.mark.parametrize("id", BANK.ids())
def test_every_problem_works_on_a_phone(page, id):
    page.set_viewport_size({"width": 360, "height": 740})
    variant = open_problem(page, id)
    for asked in variant.asked:
        here = part(page, asked.name)
        here.locator(".hint").dispatch_event("click")
        expect(here.locator(".hints li > *").first).to_be_visible()
        if asked.kind == "written":
            here.get_by_role("button", name="Compare").click()
            expect(here.locator(".rubric")).to_have_count(len(asked.part.rubric))
        else:
            assert answer(page, asked.name, typed_key(asked)) == "correct"
    page.get_by_text("Full solution").click()
    expect(page.locator(".result")).to_have_count(len(variant.asked))

    question, sections = question_of(variant), solution_of(variant, ["cramer"]).sections
    texts = [question.body, *(each.text for each in question.parts)]
    texts += (step.text for section in sections for step in section.steps)
    figures = sum(isinstance(block, Figure) for text in texts for block in text)
    assert page.locator("img.figure").count() == figures
    page.evaluate("Promise.all([...document.images].map(image => image.decode()))")
    assert fits(page)


def test_axe_finds_no_serious_violation(page, serious_violations):
    open_problem(page, LINE)
    answer(page, "b1", "99")
    page.get_by_text("Check my working").first.click()
    page.locator("input[name=D]").fill("1")
    page.keyboard.press("Enter")
    page.locator(".hint").first.click()
    page.get_by_text("Full solution").click()
    page.wait_for_selector(".result")
    assert serious_violations(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    for id in (
        "inference/mean-and-prediction-intervals",
        "model/line-assumptions",
        "theory/moments",
    ):
        open_problem(page, id)
        assert serious_violations(page) == []
    follow(page, "nav >> text=Topics")
    assert serious_violations(page) == []
    open_homework(page, LINE, SUMS)
    page.wait_for_selector(".exercise")
    assert serious_violations(page) == []
    assert fits(page)


def test_the_problem_can_be_read_without_javascript(chromium, address):
    with chromium.new_context(java_script_enabled=False) as context:
        (page := context.new_page()).goto(address)
        expect(page.get_by_text("Find the slope")).to_be_visible()
        expect(page.locator("#marker")).to_contain_text("needs JavaScript")
        page.get_by_text("New variant").click()
        expect(page.get_by_text("Variant 2 of 2")).to_be_visible()


@pytest.mark.parametrize("blocked", ["pyodide.mjs", "pyodide.asm.wasm", "python.zip*"])
@pytest.mark.parametrize("status", [None, 404])
def test_the_page_says_so_when_the_marker_cannot_load(tab, address, blocked, status):
    tab.context.route(f"**/{blocked}", lambda r: r.fulfill(status=status) if status else r.abort())
    tab.goto(address)
    expect(tab.locator("#marker")).to_contain_text("could not be loaded")
    tab.get_by_role("button", name="Check (a)").click()
    expect(part(tab, "b1").locator(".feedback")).to_contain_text("could not be loaded")


def test_a_site_without_a_copy_asks_for_the_pinned_pyodide(tab, tmp_path):
    site(LINE, tmp_path, variants=1)
    blocked = []
    with serving(tmp_path) as host:
        tab.context.route(
            lambda url: not url.startswith(host),
            lambda route: (blocked.append(route.request.url), route.abort()),
        )
        tab.goto(host)
        expect(tab.locator("#marker")).to_contain_text("could not be loaded")
    assert blocked == [f"{PYODIDE_CDN}pyodide.mjs"]


def test_a_sheet_s_saved_answers_are_graded_by_the_command(
    tab, serious_violations, tmp_path, capsys
):
    (quiz := tmp_path / "quiz.toml").write_text(
        f'id = "q"\nversions = 1\nseed = 1\n[[question]]\nproblem = "{LINE}"\n'
    )
    built = build(quiz, formats=["html"])
    question = json.loads(built.key.read_text("utf-8"))["sheets"][0]["questions"][0]
    tab.goto(next((built.folder / "students").glob("*.html")).as_uri())
    assert serious_violations(tab) == []
    part(tab, "b1").locator("input").fill(question["answers"]["b1"])
    part(tab, "b0").locator("input").fill(str(Fraction(question["answers"]["b0"]) + 1000))
    with tab.expect_download() as download:
        tab.click("#save")
    download.value.save_as(saved := tmp_path / "answers.json")
    assert main(["grade", str(saved), "--json"]) == 0
    (result,) = json.loads(capsys.readouterr().out)["results"]
    assert [each["status"] for each in result["answers"]] == ["correct", "wrong"]
