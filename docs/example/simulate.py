"""Play a class: print an answers.json for a key file, with about a third of the answers wrong.

python simulate.py quiz1.key.json > answers.json
"""

import json
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

from psgen.expressions.numbers import multiply
from psgen.expressions.values import broadcast
from psgen.problems.answers import brief, typed_key
from psgen.problems.telltales import telltales
from psgen.problems.variant import Asked, Variant
from psgen.quiz.key import read_key


def answer(variant: Variant, asked: Asked, rng: Random) -> str | list[str]:
    """The key, the result of a known mistake, or a slip of the pen."""
    right = rng.random() < 2 / 3
    if not asked.is_numeric:
        return typed_key(asked) if right or not asked.order else rng.choice("AB")
    if right:
        return brief(asked, asked.key)
    if rng.random() < 1 / 2 and (known := list(telltales(variant, asked))):
        return brief(asked, rng.choice(known).value)
    return brief(asked, broadcast(multiply, asked.key, Fraction(rng.randint(50, 190), 100)))


if __name__ == "__main__":
    key, rng = read_key(Path(sys.argv[1])), Random(1)
    submissions = [
        {
            "quiz": key.quiz,
            "student": sheet.student,
            "answers": {
                number: {
                    a.name: answer(variant, a, rng) for a in variant.asked if a.kind != "written"
                }
                for number, variant in enumerate(key.variants(sheet), 1)
            },
        }
        for sheet in key.sheets
    ]
    print(json.dumps(submissions, indent=1))
