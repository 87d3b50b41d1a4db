"""Find a sheet's headings, and the key of a card that each one stands for."""

import difflib
import re
import unicodedata
from collections.abc import Mapping

from deckgen.deck.schema import Appearance, CardEntry
from deckgen.diagnostics import Problems
from deckgen.source.cells import TableRow, Worksheet, column_letters

# A whole side of a flash card, which is a title if it is short and otherwise text.
FRONT, BACK = "front", "back"
# Other words for each key, the commonest of several languages among them.
SYNONYMS = {
    "title": "name, card, card name, card title, titre, nom, título, titel, titolo",
    "text": "description, card text, effect, body, texte, texto, testo",
    "copies": "qty, quantity, count, amount, number of copies, quantité, cantidad, copias, anzahl",
    "image": "picture, art, illustration, photo, imagen, bild",
    "color": "colour",
    "flavor": "flavour, flavor text, flavour text",
    "symbol": "icon",
    "kind": "category, type",
    FRONT: "question, term, word, prompt, recto, pregunta, frage",
    BACK: "answer, definition, meaning, translation, verso, réponse, respuesta, antwort",
}

_SEARCHED_ROWS = 30


def folded(name: str) -> str:
    """Only a name's letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:200]).casefold()))


def is_note(name: str) -> bool:
    """Whether the author has marked a column or a sheet as not for printing."""
    return name.lstrip().startswith("#")


class Headings:
    def __init__(self, fields: Mapping[str, str]) -> None:
        """`fields` gives the field for each name or title of one that the deck declares."""
        names = {w: key for key, words in SYNONYMS.items() for w in (*words.split(", "), key)}
        for word, key in list(names.items()):
            if key in Appearance.names():
                names |= {f"front {word}": key, f"back {word}": f"back.{key}"}
        names |= {key: key for key in Appearance.names()}
        names |= {f"back {key}": f"back.{key}" for key in Appearance.names()}
        names |= dict(fields) | {key: key for key in CardEntry.names()}
        self.names = {"id": "id"} | names
        self._keys = {folded(name): key for name, key in self.names.items() if folded(name)}

    def key(self, heading: str) -> str | None:
        if is_note(heading):
            return None
        # A remark may follow, as in `Copies (optional)`.
        bare = folded(re.sub(r"\(.*\)", "", heading[:200]))
        spellings = folded(heading), bare, bare.removesuffix("s")
        return next((self._keys[each] for each in spellings if each in self._keys), None)

    def is_heading(self, cell: str) -> bool:
        return self.key(cell) is not None

    def find(self, sheet: Worksheet) -> TableRow | None:
        """The row of headings, which may have a title and notes above it."""
        best: TableRow | None = None
        for row in sheet.rows[:_SEARCHED_ROWS]:
            known = sum(self.is_heading(cell) for cell in row.cells.values())
            is_label = next(iter(row.cells.values())).rstrip().endswith(":")
            if known >= 2:
                return best if best and len(best.cells) >= len(row.cells) else row
            if known and not is_label and (best is None or len(best.cells) == 1 < len(row.cells)):
                best = row
        return best

    def columns(self, row: TableRow, problems: Problems) -> dict[int, str]:
        """The key for each column that prints. Any other column is reported."""
        columns: dict[str, int] = {}
        for column, cell in row.cells.items():
            key, heading = self.key(cell), cell.strip()
            if key in columns:
                message = f"`{heading}` gives the same as column {column_letters(columns[key])}"
                mend = "rename one of them, or start its heading with # to leave it out."
                problems.error("duplicate", message, cell.place, mend)
            elif key:
                columns[key] = column
            elif is_note(heading):
                continue
            elif close := self._misspelt(heading, row):
                message = f"`{heading}` is not a heading that cards have"
                mend = f"did you mean `{close}`? To leave the column out, start its heading with #."
                problems.error("unknown-key", message, cell.place, mend)
            else:
                mend = (
                    "to print it, head it Title, Subtitle, Text, Flavor, Label, Corner or Back, or "
                    "declare it under `fields:`. To keep it as a note, start its heading with #."
                )
                problems.warn("ignored", f"the column `{heading}` is not printed", cell.place, mend)
        return {column: key for key, column in columns.items()}

    def _misspelt(self, heading: str, row: TableRow) -> str | None:
        given = {self.key(cell) for cell in row.cells.values()}
        missing = {folded(name): name for name, key in self.names.items() if key not in given}
        close = difflib.get_close_matches(folded(heading), missing, n=1, cutoff=0.75)
        return missing[close[0]] if close else None
