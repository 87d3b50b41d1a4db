"""Where the bundled decks and templates are: inside the wheel, or beside the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

DECKS = _ROOT / "decks"
TEMPLATES = _ROOT / "templates"


def bundled_decks() -> dict[str, Path]:
    """Each bundled deck's name and its YAML file."""
    return {path.parent.name: path for path in sorted(DECKS.glob("*/deck.yaml"))}
