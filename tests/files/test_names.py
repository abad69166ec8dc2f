import random
import re

from psgen.files.names import safe_name


def test_plain_ids_stay():
    ids = ["00123", "jnunez", "a.b@example.edu", "spare-1"]
    assert list(map(safe_name, ids)) == ids


def test_names_are_harmless_and_distinct_without_case():
    rng = random.Random(1)
    ids = {"".join(rng.choices("aA_./\\+ é:", k=rng.randrange(6))) for _ in range(2000)}
    ids |= {"con", "NUL.txt", "com1", "x" * 300, "x" * 301, "-rf", safe_name("A")}
    names = {safe_name(each).lower() for each in ids}
    assert len(names) == len(ids)
    for name in names:
        assert re.fullmatch(r"[\w+@][\w.@+-]{0,99}(?<!\.)", name, re.ASCII)
        assert name.split(".")[0] not in ("con", "nul", "com1")
