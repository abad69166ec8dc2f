"""Time the practice site in Chromium: its build, its first paint, its marker and an answer.

Needs `npm ci` and Playwright. Pyodide comes over loopback, so a student's download is extra.
"""

import json
import shutil
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Page, sync_playwright

from psgen.api.site import site
from psgen.files.serve import serving
from psgen.parallel import all_cores
from psgen.problems.answers import typed_key
from psgen.problems.record import restore
from psgen.quiz.bank import Bank

PYODIDE = Path(__file__).parent.parent / "node_modules" / "pyodide"

WATCH = """new MutationObserver(() => {
  if (document.querySelector("#marker[data-state=ready]")) window.ready ??= performance.now();
}).observe(document, {subtree: true, attributes: true})"""
PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# Milliseconds from Enter until the verdict is in the page.
ANSWER = """([name, typed]) => new Promise((resolve) => {
  const part = document.querySelector(`.part[data-name="${name}"]`), start = performance.now();
  part.querySelectorAll(".entry input").forEach((input, i) => input.value = [typed].flat()[i]);
  new MutationObserver(() => part.dataset.status && resolve(performance.now() - start))
    .observe(part, {attributeFilter: ["data-status"]});
  part.querySelector(".entry").requestSubmit();
})"""
READING_MS = 300  # on a new page, far less than anyone takes to read it


def time_answers(page: Page, bank: Bank) -> dict[str, list[float]]:
    """For each numeric part of each problem, a wrong answer and then the right one."""
    times: dict[str, list[float]] = {"wrong": [], "right": []}
    for id in bank.ids():
        page.click("nav >> text=Topics")
        page.click(f'a[data-problem="{id}"]')
        numbers = json.loads(page.get_attribute("main[data-numbers]", "data-numbers"))
        page.wait_for_timeout(READING_MS)
        variant = restore(bank.load(id), numbers["given"], numbers["scenery"])
        for asked in (asked for asked in variant.asked if asked.is_numeric):
            key = typed_key(asked)
            wrong = f"1.17*({key})" if isinstance(key, str) else [f"1.17*({end})" for end in key]
            times["wrong"].append(page.evaluate(ANSWER, [asked.name, wrong]))
            times["right"].append(page.evaluate(ANSWER, [asked.name, key]))
    return times


def main(folder: Path) -> None:
    start = perf_counter()
    built = site("", folder, pyodide=PYODIDE, jobs=all_cores())
    own = (path for path in folder.rglob("*.*") if path.parent.name != "pyodide")
    size = sum(path.stat().st_size for path in own) / 1e6
    print(f"{built.problems} problems, {built.variants} variants: {perf_counter() - start:.1f} s")
    print(f"size without Pyodide: {size:.1f} MB")
    with serving(folder) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WATCH)
        page.goto(address)
        page.wait_for_selector("#marker[data-state=ready]", timeout=120_000)
        print(f"first problem visible: {page.evaluate(PAINT):.0f} ms")
        print(f"marker ready: {page.evaluate('window.ready'):.0f} ms")
        for kind, times in time_answers(page, Bank()).items():
            slow = sorted(times)[len(times) * 19 // 20]
            print(
                f"{len(times)} {kind} answers: median {median(times):.0f} ms, "
                f"95th percentile {slow:.0f} ms, slowest {max(times):.0f} ms"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
