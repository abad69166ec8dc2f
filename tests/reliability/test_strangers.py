"""A problem or a key file from a stranger is safe to open, build, export and mark."""

import json
import zipfile
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from xml.etree import ElementTree

import pytest

import psgen
from psgen.errors import InputError, Undefined
from psgen.files.output import OutputFolder
from psgen.quiz.bank import Bank

REFUSED = (InputError, Undefined)
SCRIPT = "]]></script></title><script>planted()</script><img src=x onerror=planted()>"
LINKS = "[a](javascript:planted()) ![b](planted.png) <javascript:planted()>"


@pytest.fixture
def quiz(tmp_path):
    path = tmp_path / "quiz.toml"
    path.write_text('id = "q"\nversions = 1\nbanks = ["bank"]\n[[question]]\nproblem = "p"\n')
    return path


@pytest.mark.parametrize(
    "code",
    [
        'a <- system("touch ran")',
        'a <- eval(parse(text = "1"))',
        'a <- `__import__`("os")',
        'a <- `open`("ran", "w")',
        "a <- (1)$`__class__`",
        "a <- lm(y ~ x, data.frame(x = 1:3, y = c(1, 3, 2)))$fit",
        'm <- lm(y ~ I(`open`("ran", "w")), data.frame(x = 1:3, y = c(1, 3, 2)))\na <- coef(m)',
        "a <- .draw$random",
    ],
)
def test_a_problem_runs_no_code(problem_file, tmp_path, monkeypatch, code):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(REFUSED):
        psgen.show(problem_file(code))
    assert not (tmp_path / "ran").exists()


def test_no_name_is_run_as_code_by_sympy_or_by_jinja(problem_file, tmp_path, monkeypatch, quiz):
    monkeypatch.chdir(tmp_path)
    name = "`open('ran', 'w')`"
    problem = problem_file(
        f"d <- derive({name} + {name}, 2 * {name})\na <- 1", "{{ 6 * 7007 }}\n## a: ?"
    )
    psgen.check(problem, draws=1)
    page = (psgen.build(quiz, formats=["html"]).folder / "students/version-A.html").read_text(
        "utf-8"
    )
    assert "{{ 6 * 7007 }}" in page
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "name", ["../secret", "sub/../../secret", "{root}/secret", "link", "up/secret", "loop", ".hidden/secret", "..\\\\secret"]
)  # fmt: skip
@pytest.mark.parametrize("code", ['source("{}.R")', 'secret <- read.csv("{}.csv")$secret'])
def test_a_problem_reads_nothing_outside_its_bank(problem_file, tmp_path, name, code):
    bank = tmp_path / "bank"
    (bank / ".hidden").mkdir()
    for ending in ("R", "csv"):
        for inside in (f"own.{ending}", f".hidden/secret.{ending}"):
            (bank / inside).write_text((tmp_path / f"secret.{ending}").read_text())
        link(bank / f"link.{ending}", tmp_path / f"secret.{ending}")
        link(bank / f"loop.{ending}", bank / f"loop.{ending}")
    link(bank / "up", tmp_path)

    def show(name):
        return psgen.show(problem_file(f"{code.format(name)}\na <- secret"))

    assert show("own").answers == {"a": "424242"}
    with pytest.raises(InputError, match=r"p\.md:3: (there is no|name a file)"):
        show(name.format(root=tmp_path.as_posix()))


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this user cannot make links")


@pytest.mark.parametrize("code", ['source("notes.txt")', 'd <- read.csv("q.key.json")'])
def test_a_bare_problem_cannot_read_other_kinds_of_file_beside_it(problem_file, tmp_path, code):
    for name in ("notes.txt", "q.key.json"):
        (tmp_path / "bank" / name).write_text("secret <- 424242\n")
    with pytest.raises(InputError, match="name a file that ends in"):
        psgen.show(problem_file(f"{code}\na <- 1"))


def test_an_id_leads_nowhere_outside_the_banks(problem_file, tmp_path):
    link(tmp_path / "bank/link.md", tmp_path / "secret.md")
    for id in ("../secret", f"{tmp_path}/secret", "link"):
        with pytest.raises(InputError, match="There is no problem"):
            Bank([tmp_path / "bank"]).load(id)
    with pytest.raises(InputError, match="leads out of its folder"):
        psgen.show(tmp_path / "bank/link.md")


def test_a_key_file_reads_only_its_own_texts_and_names_no_path(frozen):
    path = frozen / "frozen.key.json"
    text = path.read_text("utf-8")
    (frozen / "sums.R").write_text((frozen / "bank/sums.R").read_text())
    key = json.loads(text)
    del key["problems"]["line"]["sums.R"]
    for edited, cause in (
        (key, "there is no `sums.R`"),
        (json.loads(text) | {"quiz": "../x"}, "not a whole key"),
    ):
        path.write_text(json.dumps(edited))
        with pytest.raises(InputError, match=cause):
            psgen.grade(frozen / "answers.json", path)


def test_a_key_files_text_makes_no_path_and_no_script(frozen, tmp_path):
    (frozen / "quiz.toml").unlink()
    path, answers = frozen / "frozen.key.json", frozen / "answers.json"
    key = json.loads(path.read_text("utf-8")) | {"title": SCRIPT}
    key["sheets"][1] |= {"student": "../../../planted", "name": SCRIPT, "group": SCRIPT}
    path.write_text(json.dumps(key))
    before = set(tmp_path.rglob("*"))
    psgen.grade(answers, out=(out := frozen / "marks"))
    assert all(new.is_relative_to(out) for new in set(tmp_path.rglob("*")) - before)
    pages = list(out.rglob("*.html"))
    assert len(pages) == 5
    for page in pages:
        assert_inert(page.read_text("utf-8"))


@pytest.mark.parametrize("name", ["../../x.csv", "/x.csv", "a\\\\..\\\\x.csv", "x.html", "x.csv.bat", ".csv"])  # fmt: skip
def test_a_data_set_is_a_plainly_named_csv_file(problem_file, name):
    problem = problem_file("a <- 1", f'`r dataset(data.frame(x = 1:3), "{name}")`\n## a: ?')
    with pytest.raises(REFUSED, match="plain name"):
        _ = psgen.show(problem).question


@pytest.mark.parametrize("name", ["../x", "a/../../x", "a\\..\\..\\x", "{root}/x"])
def test_nothing_is_written_outside_the_output_folder(tmp_path, name):
    with (
        OutputFolder(tmp_path / "out", "build") as out,
        pytest.raises(InputError, match="lead out"),
    ):
        out.write(name.format(root=tmp_path), "text")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def everywhere(problem_file, text):
    """A problem with this text in each place where an author can put any."""
    quoted = f'"{text}"'
    code = f"""k <- sample(2:99, 1)\ngiven(k)\ns <- {quoted}\n#' {text}\na <- k / 7
        mistake(a, 7 * k, {quoted})
        d <- data.frame({quoted} = c(s, s))
        p <- panels(plot(1:3, 1:3, xlab = s, ylab = s, main = s), alt = s)
        m <- summary(lm(y ~ x, data.frame(x = 1:4, y = c(1, 3, 2, 5))))
        gaps <- with_gaps(m, "t[2]" = "<i planted>")"""
    body = f"""{text}\n\n`r s` `r table({quoted} = s)` `r dataset(d)` `r p` `r gaps`
$\\text{{<script>planted()</script>}}$
## a: {text} [1 mark]\n## b: ?\n- [x] {text}\n- [ ] No\n  > {text}
## c: ? [1 mark, written]\n- [1] {text}\n## Solution\n{text}"""
    return problem_file(code, body, text)


def assert_inert(html):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            self.inside = tag
            for name, value in attributes:
                assert not name.startswith("on") and "planted" not in name
                assert (
                    name not in ("src", "href")
                    or value.startswith("data:text/csv")
                    or "planted" not in value
                )

        def handle_data(self, data):
            assert not (getattr(self, "inside", "") == "script" and data.startswith("planted"))

    Reader().feed(html)


@pytest.mark.parametrize("text", [SCRIPT, LINKS])
def test_text_stays_text_in_pages(problem_file, quiz, tmp_path, text):
    everywhere(problem_file, text)
    psgen.build(quiz, tmp_path / "out", ["html"])
    psgen.site(quiz, tmp_path / "out/site", variants=1)
    pages = [page.read_text("utf-8") for page in (tmp_path / "out").rglob("*.html")]
    assert sum("planted" in page for page in pages) >= 3
    for page in pages:
        assert_inert(page)


@pytest.mark.parametrize("text", [SCRIPT, LINKS])
@pytest.mark.parametrize("target", ["moodle", "canvas", "qti"])
def test_text_stays_text_in_exports(problem_file, quiz, tmp_path, target, text):
    everywhere(problem_file, text)
    out = psgen.export_quiz(
        target, quiz, tmp_path / ("x.xml" if target == "moodle" else "x.zip"), 1
    ).path
    if target == "moodle":
        documents = [out.read_bytes()]
    else:
        with zipfile.ZipFile(out) as archive:
            documents = [
                archive.read(n) for n in archive.namelist() if n.endswith((".xml", ".qti"))
            ]
    assert any(b"planted" in document for document in documents)
    for root in map(ElementTree.fromstring, documents):
        assert_inert(ElementTree.tostring(root, "unicode").replace("ns0:", ""))
        for field in root.iter():  # HTML that the XML holds as text
            if field.get("format") == "html" or field.get("texttype") == "text/html":
                assert_inert("".join(field.itertext()))


@pytest.mark.parametrize(
    "tex", [r"\href{javascript:planted()}{x}", r"\style{color:red}{x}", r"\require{html}", r"\includegraphics{planted.png}", r"\def\x{\x}\x"]
)  # fmt: skip
def test_tex_makes_no_link_or_macro(problem_file, quiz, tmp_path, tex):
    problem_file("a <- sample(2:9, 1) / 11 + b\nb <- 1", f"${tex}$\n## a: ?")
    with pytest.raises(InputError, match="cannot be typeset"):
        psgen.build(quiz, formats=["html"])
    for target, name in (("moodle", "x.xml"), ("canvas", "x.zip"), ("qti", "x.zip")):
        with pytest.raises(InputError, match="cannot be typeset"):
            psgen.export_quiz(target, quiz, tmp_path / name, 1)


@pytest.fixture
def server():
    """A loopback server that notes what it is asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            listener.asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.asked = []
        Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield listener
        listener.shutdown()


def test_a_pdf_reaches_no_server_and_no_file(problem_file, quiz, tmp_path, server):
    pypdf = pytest.importorskip("pypdf")
    from psgen.render.pdf import Printer

    try:
        printer = Printer("")
    except InputError:
        pytest.skip("Pango is not installed")
    addresses = (f"http://127.0.0.1:{server.server_port}/x", (tmp_path / "secret.csv").as_uri())
    loads = "<img src='{0}'> <link rel=stylesheet href='{0}'> <link rel=attachment href='{0}'> <style>@import '{0}';</style> ![x]({0})"
    html = " ".join(map(loads.format, addresses))
    everywhere(problem_file, html)
    documents = list(psgen.build(quiz, formats=["pdf"]).folder.rglob("*.pdf"))
    # The printer refuses them too, should any ever get past the escaping.
    (raw := tmp_path / "raw.pdf").write_bytes(
        printer.write(f"<html><body>{well_formed(addresses)}</body></html>")
    )
    assert server.asked == []
    assert len(documents) == 4
    for reader in map(pypdf.PdfReader, [*documents, raw]):
        assert not reader.attachments
        assert not any(page.annotations for page in reader.pages)


def well_formed(addresses):
    return "".join(
        f'<img src="{a}"/><link rel="stylesheet" href="{a}"/><link rel="attachment" href="{a}"/>'
        for a in addresses
    )
