import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data (reference results, LMS samples) that PSGEN_SHARED names."""
    folder = os.environ.get("PSGEN_SHARED")
    if not folder or not Path(folder).is_dir():
        pytest.skip("PSGEN_SHARED does not name the folder of outside data")
    return Path(folder)


@pytest.fixture(scope="module")
def chromium():
    """A real browser. Not kept for the session, as Playwright holds an event loop while it runs."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def tab(chromium):
    """A Playwright page with storage of its own. A script error or refused load fails the test."""
    context = chromium.new_context()
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on(
        "console", lambda log: "Content Security Policy" in log.text and errors.append(log.text)
    )
    yield page
    context.close()
    assert errors == []


@pytest.fixture(scope="session")
def serious_violations():
    """A function that gives the serious faults that axe-core finds in a Playwright page."""
    modules = Path(os.environ.get("NODE_PATH") or Path(__file__).parent.parent / "node_modules")
    source = modules / "axe-core" / "axe.min.js"
    if not source.is_file():
        pytest.skip("axe-core is not installed: run `npm install axe-core`")

    def check(page):
        page.evaluate(source.read_text("utf-8"))
        found = page.evaluate("axe.run({preload: false})")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]

    return check
