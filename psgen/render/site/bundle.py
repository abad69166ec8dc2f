"""What the browser needs to run psgen: Pyodide, and one archive of Python."""

import io
import json
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from psgen.errors import InputError
from psgen.files.text import read_bytes, read_text
from psgen.resources import PACKAGE, TEMPLATES

PYODIDE_VERSION = "314.0.8"  # package.json has the same, for the tests
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_PYODIDE_NOTICE = (
    f"Pyodide {PYODIDE_VERSION}, unchanged, under the Mozilla Public License 2.0.\n"
    "Its source and licence are at https://github.com/pyodide/pyodide\n"
)
# Each distribution's package. All are pure Python, or work without their compiled part.
_PACKAGES = {
    "jinja2": "jinja2",
    "lark": "lark",
    "latex2mathml": "latex2mathml",
    "markdown-it-py": "markdown_it",
    "markupsafe": "markupsafe",
    "mdit-py-plugins": "mdit_py_plugins",
    "mdurl": "mdurl",
    "mpmath": "mpmath",
}
_UNUSED = {
    "api",
    "authoring",
    "banks",
    "classroom",
    "cli",
    "export",
    "pdf",
    "quiz",
    "templates",
    "tests",
}


def python_archive(catalogue: str) -> bytes:
    """psgen, its templates, the packages that it imports with their licences, and the catalogue.
    The same input gives the same bytes."""
    files = {name: path.read_bytes() for name, path in _sources()}
    files["catalogue.json"] = catalogue.encode()
    files["psgen/__init__.py"] = b""  # Pyodide's Python 3.14 cannot read its lazy imports
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
    return content.getvalue()


def pyodide_files(folder: Path) -> dict[str, bytes]:
    """From an unpacked npm package or release, which must be of the pinned version."""
    remedy = f"Run `npm install pyodide@{PYODIDE_VERSION}` and give node_modules/pyodide."
    if missing := [name for name in _PYODIDE_FILES if not (folder / name).is_file()]:
        raise InputError(f"{folder}: there is no {missing[0]} here. {remedy}")
    if json.dumps(PYODIDE_VERSION) not in read_text(folder / "pyodide.mjs"):
        raise InputError(f"{folder}: this is not Pyodide {PYODIDE_VERSION}. {remedy}")
    files = {name: read_bytes(folder / name) for name in _PYODIDE_FILES}
    return files | {"NOTICE.txt": _PYODIDE_NOTICE.encode()}


def _sources() -> Iterator[tuple[str, Path]]:
    yield from _files_in(PACKAGE, "psgen", (".py",))
    yield from _files_in(TEMPLATES, "templates", (".html",))
    for name, package in _PACKAGES.items():
        spec = find_spec(package)
        assert spec and spec.origin
        yield from _files_in(Path(spec.origin).parent, package, (".py", ".txt"))
        for file in distribution(name).files or ():
            is_notice = file.name.upper().startswith(("METADATA", "LICEN", "COPYING"))
            if is_notice and file.parts[0].endswith(".dist-info"):
                yield file.as_posix(), Path(file.locate())


def _files_in(folder: Path, top: str, suffixes: tuple[str, ...]) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        inner = path.relative_to(folder)
        if path.suffix in suffixes and _UNUSED.isdisjoint(inner.parts[:-1]):
            yield f"{top}/{inner.as_posix()}", path
