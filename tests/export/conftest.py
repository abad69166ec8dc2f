"""Readers and graders made from each system's own rules. They share no code with the writers."""

import html
import re
import zipfile
from base64 import b64decode
from dataclasses import dataclass, field
from decimal import Decimal
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.parsers.expat import ParserCreate

import pytest

import psgen
from psgen.export import pools


@dataclass
class Gap:
    """`mark` takes a typed number, or a set of options' positions, and gives marks and feedback."""

    out_of: float
    mark: object = None  # none for an essay
    options: list = field(default_factory=list)


@dataclass
class Read:
    name: str
    text: str  # HTML
    solution: str
    gaps: list
    files: dict  # those that the text refers to, by name


def parse(data):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def parse_as_moodle(data):
    """An entity ends a run of characters, and Moodle drops each run that is only white space."""
    tree, parser = ElementTree.TreeBuilder(), ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    # Unlike Moodle's parser, expat also ends a run at a new line.
    parser.CharacterDataHandler = lambda run: run.strip(" ") and tree.data(run)
    parser.Parse(data, True)
    return tree.close()


def cloze_gap(weight, kind, source):
    """The first matching number counts; ticks add up, but never to less than nothing."""

    def plain(text):
        return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")

    answers = []
    for piece in re.split(r"(?<!\\)~", source):
        grade, answer, note = re.fullmatch(
            r"(=|%-?[\d.]+%)?(.+?)(?:(?<!\\)#(.*))?", piece, re.S
        ).groups("")
        share = 1 if grade == "=" else float(grade.strip("%") or 0) / 100
        answers.append((share, plain(answer), plain(note)))

    def number(typed):
        for share, answer, note in answers:
            if answer == "*":
                return weight * share, note
            middle, tolerance = map(float, answer.split(":"))
            if abs(float(typed) - middle) <= tolerance + 1e-14 * max(1, abs(middle)):
                return weight * share, note
        return 0, ""

    def ticks(chosen):
        right = sum(a[0] for a in answers if a[0] > 0) if kind == "MULTIRESPONSE" else 1
        total = sum(answers[i][0] / (right if answers[i][0] > 0 else 1) for i in chosen)
        return weight * max(0, total), " ".join(answers[i][2] for i in chosen)

    if kind == "NUMERICAL":
        return Gap(weight, number)
    return Gap(weight, ticks, [answer for _, answer, _ in answers])


def read_moodle(path):
    gap, groups = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.S), []
    for question in parse_as_moodle(path.read_bytes()):
        if question.get("type") == "category":
            groups.append([])
            continue
        text = question.findtext("questiontext/text")
        gaps = [cloze_gap(int(w), kind, rest) for w, kind, rest in gap.findall(text)]
        if question.get("type") == "essay":
            gaps = [Gap(float(question.findtext("defaultgrade")))]
        held = {f.get("name"): b64decode(f.text) for f in question.findall("questiontext/file")}
        files = {n: held[n] for n in map(unquote, re.findall(r'@@PLUGINFILE@@/([^"]+)', text))}
        name, solution = (question.findtext(f"{tag}/text") for tag in ("name", "generalfeedback"))
        groups[-1].append(Read(name, gap.sub("", text), solution, gaps, files))
    return groups


def canvas_html(element):
    """Canvas sheds bare outer tags. If no tag is left, it shows the source, entities and all."""
    source = element.findtext(".//mattext")
    inside = re.sub(r"\A<(p|div|span)>([^<]*)</\1>\Z", r"\2", source)
    return source if "<" in inside else html.escape(inside)


def canvas_gap(item, points):
    """Every listed number earns everything, whatever score is set beside it."""
    labels = item.findall(".//render_choice/response_label")
    conditions = item.findall(".//respcondition")
    notes = {each.get("ident"): canvas_html(each) for each in item.iter("itemfeedback")}

    def number(typed):
        bounds = [[c.findtext(f".//{tag}") for tag in ("vargte", "varlte")] for c in conditions]
        return points * any(a and Decimal(a) <= Decimal(typed) <= Decimal(b) for a, b in bounds), ""

    def choice(chosen):
        (ident,) = (labels[i].get("ident") for i in chosen)
        right = [c.findtext(".//varequal") for c in conditions if c.find("setvar") is not None]
        return points * (ident in right), notes.get(f"{ident}_fb", "")

    graders = {"numerical": number, "multiple_choice": choice, "essay": None}
    mark = graders[item.findtext(".//fieldentry").removesuffix("_question")]
    return Gap(points, mark, list(map(canvas_html, labels)))


def packaged(path):
    """The manifest and each file that it lists, which must be all that there are."""
    with zipfile.ZipFile(path) as archive:
        manifest = parse(archive.read("imsmanifest.xml"))
        names = {unquote(file.get("href")) for file in manifest.iter("file")}
        assert {*names, "imsmanifest.xml"} == set(archive.namelist())
        return manifest, {name: archive.read(name) for name in names}


def linked(text, files, base=""):
    paths = map(unquote, re.findall(rf'<(?:img src|a href)="{base}([^"]+)', text))
    return {path.rpartition("/")[2]: files[path] for path in paths}


def read_canvas(path):
    manifest, files = packaged(path)
    quiz = parse(files[manifest.find(".//resource[@type='imsqti_xmlv1p2']/file").get("href")])
    groups = []
    for section in quiz.findall("assessment/section/section"):
        assert section.findtext(".//selection_number") == "1"
        groups.append([])
        for item in section.findall("item"):
            text = item.findtext("presentation/material/mattext")
            solution = item.findtext("itemfeedback[@ident='general_fb']//mattext")
            gap = canvas_gap(item, float(section.findtext(".//points_per_item")))
            held = linked(text, files, "%24IMS-CC-FILEBASE%24/")
            groups[-1].append(Read(item.get("title"), text, solution, [gap], held))
    return groups


def qti_value(node, state):
    """An expression of the standard. A comparison with NULL is NULL."""
    if node.tag == "baseValue":
        return float(node.text) if node.get("baseType") == "float" else node.text
    if node.tag in ("variable", "correct"):
        return state.get((node.tag, node.get("identifier")))
    values = [qti_value(child, state) for child in node]
    if node.tag == "isNull":
        return values[0] is None
    if node.tag == "multiple":
        return {x for v in values if v for x in (v if isinstance(v, set) else [v])}
    if None in values:
        return None
    if node.tag in ("and", "sum", "not"):
        return {"and": all, "sum": sum, "not": lambda v: not v[0]}[node.tag](values)
    a, b = values
    tests = {"gte": "__ge__", "lte": "__le__", "match": "__eq__"}
    return a in b if node.tag == "member" else getattr(a, tests[node.tag])(b)


def qti_run(rules, state):
    for rule in rules:
        if rule.tag == "setOutcomeValue":
            state["variable", rule.get("identifier")] = qti_value(rule[0], state)
        elif branch := next((list(b) for b in rule if qti_value(b[0], state)), None):
            qti_run(branch[1:], state)


def inner(element):
    return ElementTree.tostring(element, encoding="unicode")


def qti_gap(item, declared):
    name = declared.get("identifier")
    options = item.findall(f".//choiceInteraction[@responseIdentifier='{name}']/simpleChoice")
    right = {value.text for value in declared.iter("value")}
    if item.find("responseProcessing") is None:
        return Gap(float(item.findtext("outcomeDeclaration[@identifier='MAXSCORE']//value")))

    def respond(response):
        state = {("variable", name): response, ("correct", name): right}
        qti_run(item.find("responseProcessing"), state)
        shown = state["variable", "FEEDBACK"] - {"SOLUTION"}
        notes = [inner(n) for n in item.iter("modalFeedback") if n.get("identifier") in shown]
        return state["variable", "SCORE"], " ".join(notes)

    def mark(typed):
        if not options:
            return respond(float(typed))
        chosen = {options[i].get("identifier") for i in typed}
        return respond(chosen if declared.get("cardinality") == "multiple" else chosen.pop())

    key = {i for i, o in enumerate(options) if o.get("identifier") in right} or min(right)
    return Gap(mark(key)[0], mark, list(map(inner, options)))


def read_qti(path):
    manifest, files = packaged(path)
    test = parse(files[manifest.find(".//resource[@type='imsqti_test_xmlv2p1']").get("href")])
    groups = []
    for section in test.iter("assessmentSection"):
        assert section.find("selection").get("select") == "1"
        groups.append([])
        for reference in section.iter("assessmentItemRef"):
            item = parse(files[reference.get("href")])
            text = inner(item.find("itemBody/div"))
            key = item.findall("modalFeedback[@identifier='SOLUTION']") + item.findall(
                "*/rubricBlock"
            )
            gaps = [qti_gap(item, declared) for declared in item.iter("responseDeclaration")]
            read = Read(item.get("title"), text, inner(key[0]), gaps, linked(text, files))
            groups[-1].append(read)
    return groups


READERS = {"moodle": read_moodle, "canvas": read_canvas, "qti": read_qti}


@dataclass
class Bank:
    path: object
    notes: str
    pools: list
    variants: dict  # by the name that its items begin with

    def each_variant(self):
        """A variant, and the gaps of each of its parts."""
        items = [item for pool in self.pools for item in pool]
        for name, variant in self.variants.items():
            gaps = [g for i in items if f"{i.name} ".startswith(f"{name} ") for g in i.gaps]
            essays, marked = [g for g in gaps if not g.mark], [g for g in gaps if g.mark]
            if gaps:
                parts = [
                    (a, [(essays if a.kind == "written" else marked).pop(0) for _ in range(count)])
                    for a in variant.asked
                    for count in [2 if a.kind == "interval" else 1]
                ]
                assert not essays and not marked
                yield variant, parts


@pytest.fixture(params=READERS)
def target(request):
    return request.param


@pytest.fixture
def exported(tmp_path, monkeypatch):
    """Exports problems, named by their ids or given as text, and reads the file back."""
    variants, items_of = {}, pools.items_of

    def spy(variant, *rest):
        variants[rest[-1]] = variant
        return items_of(variant, *rest)

    def export(target, *problems, count=2, settings="", each=""):
        (tmp_path / "mine").mkdir(exist_ok=True)
        lines = ['id = "quiz"', "seed = 1", 'banks = ["mine"]', settings]
        for number, problem in enumerate(problems):
            if problem.startswith("#"):
                (tmp_path / f"mine/p{number}.md").write_text(problem, "utf-8")
                problem = f"p{number}"
            line = problem if problem.startswith("pick") else f'problem = "{problem}"'
            lines += ["[[question]]", line, each]
        (tmp_path / "quiz.toml").write_text("\n".join(lines), "utf-8")
        variants.clear()
        done = psgen.export_quiz(target, tmp_path / "quiz.toml", tmp_path / target, count)
        return Bank(done.path, "\n".join(done.notes), READERS[target](done.path), dict(variants))

    monkeypatch.setattr(pools, "items_of", spy)
    return export
