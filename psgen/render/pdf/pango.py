"""Loading WeasyPrint, which needs the system's Pango library."""

import io
import platform
from contextlib import redirect_stdout, suppress
from importlib import import_module

from psgen.errors import InputError

# By `platform.system()`, or by a Linux distribution's id in os-release.
INSTALL = {
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add so:libgobject-2.0.so.0 so:libpango-1.0.so.0 so:libharfbuzz.so.0 "
    "so:libharfbuzz-subset.so.0 so:libfontconfig.so.1 so:libpangoft2-1.0.so.0",
    "Darwin": "brew install weasyprint",
    "Windows": "pacman -S mingw-w64-ucrt-x86_64-pango  (in the UCRT64 shell of www.msys2.org)",
}
GUIDE = "https://doc.courtbouillon.org/weasyprint/stable/first_steps.html"


def require_pango() -> None:
    """Import WeasyPrint, or say how to install what it lacks."""
    try:
        with redirect_stdout(io.StringIO()):  # it prints advice of its own before it raises
            import_module("weasyprint")
    except OSError as error:
        command = next((INSTALL[name] for name in _system_names() if name in INSTALL), None)
        fix = f"Install it with:\n  {command}\nSee" if command else "To install it, see"
        raise InputError(
            f"PDF output needs the Pango library, which could not be loaded. {fix} {GUIDE}\n"
            "HTML output (`--format html`) works without it."
        ) from error


def _system_names() -> list[str]:
    names = [platform.system()]
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        names += [release["ID"], *release.get("ID_LIKE", "").split()]
    return names
