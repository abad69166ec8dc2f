import csv
import json
from pathlib import Path

import pytest

from psgen.cli import main
from psgen.files.delimited import csv_text
from psgen.quiz.issue import issue
from psgen.quiz.key import read_key, write_key
from psgen.quiz.settings import load_quiz

# Invented students.
ROSTER = """id,name,email
001,Ann A,ann@example.edu
002,Ben B,ben@example.edu
003,<b>Cy</b> C,cy@example.edu
004,=Di D,di@example.edu
"""
LINE = 'problem = "slr/coefficients-from-sums"'
PROOF = """# A sum and a proof

```r
u <- sample(100:900, 1)
given(u)
twice <- 2 * u + 1
```

Take $u = `r u`$.

## twice: Find $2u + 1$. [1 mark]
## proof: Show that it is odd. [3 marks, written]

- [1] States what odd means.
- [2] Concludes.
"""


class Course:
    """A quiz in the current folder, graded through the command line."""

    def __init__(self, capsys):
        self._capsys = capsys
        Path("roster.csv").write_text(ROSTER)
        Path("bank").mkdir()
        Path("bank/proof.md").write_text(PROOF)

    def describe(self, settings="", questions=(LINE,), who='roster = "roster.csv"', tail=""):
        listed = "".join(f"[[question]]\n{each}\n" for each in questions)
        head = f'id = "q"\ntitle = "Problem Set 1"\nseed = 1\nbanks = ["bank"]\n{who}\n'
        Path("quiz.toml").write_text(f"{head}{settings}\n{listed}{tail}")

    def build(self, *args, update=False, **kwargs):
        self.describe(*args, **kwargs)
        path = Path("q.key.json")
        old = read_key(path) if path.exists() else None
        self.key, _ = issue(load_quiz("quiz.toml"), old, update)
        write_key(self.key, path)

    def sheet(self, student, sitting=""):
        return next(s for s in self.key.sheets if (s.student, s.sitting) == (student, sitting))

    def right(self, student, sitting=""):
        questions = self.sheet(student, sitting).questions
        return {str(number): dict(each.answers) for number, each in enumerate(questions, 1)}

    def paper(self, student, **fields):
        """A submission with every answer right."""
        return {"quiz": "q", "student": student, "answers": self.right(student)} | fields

    def save(self, name, content):
        Path(name).parent.mkdir(exist_ok=True)
        text = csv_text(content) if name.endswith(".csv") else json.dumps(content)
        Path(name).write_bytes(text.encode())
        return name

    def run(self, *words):
        status = main(words)
        return status, *self._capsys.readouterr()

    def grade(self, *words):
        status, out, err = self.run("grade", *words, "--json", "--jobs", "1")
        assert status == 0, err
        return json.loads(out)

    def mark(self, *papers):
        return self.grade(self.save("answers.json", papers))

    def refusal(self, *words):
        status, out, err = self.run("grade", *words)
        assert (status, out, err.count("\n")) == (2, "", 1), err
        return err

    def counted(self, record):
        return {each["student"]: each["marks"] for each in record["results"] if each["counts"]}

    def table(self, name):
        with open(name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Course(capsys)
