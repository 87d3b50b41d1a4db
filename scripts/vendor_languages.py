"""Write each language's English name and plural rule, from the CLDR data that Babel carries.

pip install babel
python scripts/vendor_languages.py

Babel itself takes 36 MB, and this table is all that deckgen needs of it.
"""

import re
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.plurals import PLURALS

TARGET = Path(__file__).parent.parent / "deckgen" / "translation" / "data" / "languages.tsv"
# Romance languages have a form for whole millions, which no deck counts to.
MILLIONS = re.compile(r" \? 0 : \(?n != 0 && n % 1000000 == 0\)? \? 1 : 2")


def plural_forms(code: str) -> str:
    """Babel's table for gettext is the more readable, but lags behind its CLDR data."""
    try:
        locale = Locale.parse(code)
    except UnknownLocaleError:
        locale = None
    if locale and "_" not in code and code != "und":
        singular = [n for n in range(200) if locale.plural_form(n) != "other"]
        listed = PLURALS.get(code)
        if singular == [0, 1] and locale.plural_form(0) == "one" and (not listed or listed[0] < 2):
            return "nplurals=2; plural=(n > 1);"
        # An older code, such as tl for fil, has the rule of the one that replaced it.
        code = code if listed else locale.language
    if code not in PLURALS:
        return ""
    count, rule = PLURALS[code]
    if MILLIONS.search(rule):
        count, rule = 2, "(n > 1)" if "n == 0" in rule or "n <= 1" in rule else "(n != 1)"
    return f"nplurals={count}; plural={rule};"


def main() -> None:
    names = Locale("en").languages
    rows = [
        f"{code.replace('_', '-')}\t{names[code]}\t{plural_forms(code)}".rstrip()
        for code in sorted(names)
    ]
    TARGET.write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
