"""Where the templates and the built-in bank are: in the installed package, or a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE if (PACKAGE / "banks").is_dir() else PACKAGE.parent

BANK = _ROOT / "banks"
TEMPLATES = _ROOT / "templates"
