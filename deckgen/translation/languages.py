"""Language codes: their names, and what each falls back to."""

from functools import cache
from pathlib import Path

from deckgen.diagnostics import UsageError
from deckgen.language import Language, standard_spelling

# deckgen's own words are written in this language.
ENGLISH = "en"

_TABLE = Path(__file__).parent / "data" / "languages.tsv"
# Falling back from these to `zh` would change the script.
_TRADITIONAL_CHINESE = ("zh-TW", "zh-HK", "zh-MO")


def read_code(typed: str) -> str:
    """Raises UsageError."""
    if code := standard_spelling(typed.strip()):
        return code
    named = [code for code, (name, _) in _table().items() if name.lower() == typed.strip().lower()]
    mend = f"For {name_of(named[0])}, use `{named[0]}`" if named else "Use one like `de` or `pt-BR`"
    raise UsageError(f"`{typed}` is not a language code. {mend}.")


def fallbacks(code: str) -> list[str]:
    """The code, then each more general one that is written in the same script."""
    if code in _TRADITIONAL_CHINESE:
        return [code, "zh-Hant"]
    language, parts = Language.parse(code), code.split("-")
    has_script = language.script not in ("", "Hans")
    found = ["-".join(parts[:length]) for length in range(len(parts), int(has_script), -1)]
    return [*found, "no"] if language.code == "nb" else found


def known_codes() -> list[str]:
    return list(_table())


def is_known(code: str) -> bool:
    return Language.parse(code).code in _table()


def name_of(code: str) -> str:
    """In English."""
    table, language = _table(), Language.parse(code).code
    if code in table:
        return table[code][0]
    return f"{table[language][0]} ({code})" if language in table else f"`{code}`"


def usual_plural_forms(code: str) -> str:
    """A Plural-Forms header. A language whose rule is not known gets that of English."""
    codes = (code, Language.parse(code).code, ENGLISH)
    return next(rule for each in codes if (rule := _table().get(each, ("", ""))[1]))


@cache
def _table() -> dict[str, tuple[str, str]]:
    rows = ([*line.split("\t"), ""] for line in _TABLE.read_text(encoding="utf-8").splitlines())
    return {row[0]: (row[1], row[2]) for row in rows}
