"""What flash-card programs write inside a cell: HTML, clozes, pictures and sounds."""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from deckgen.diagnostics import Problems
from deckgen.source.cells import (
    MAX_CELLS,
    Cell,
    CellPlace,
    PastedPicture,
    TableRow,
    Worksheet,
    too_many_cells,
    warn_of_cells,
)
from deckgen.source.cloze import Cloze, has_cloze
from deckgen.source.files import MAX_FILE_BYTES, find_beside
from deckgen.source.html_text import has_html, read_html, with_inline_maths
from deckgen.source.values import Text

_MAY_NEED_READING = re.compile(r"[<&]|\{\{c|\[sound:")
_SOUND = re.compile(r" ?\[sound:[^\[\]]*\]")
_ANKI_WRAPPER = re.compile(r"\[/?latex\]|\[anki:tts[^\[\]]*\]|\[/anki:tts\]")
_DATA_ADDRESS = re.compile(r"data:image/(\w+)[\w+]*;base64,((?:[\w+/]{4})*[\w+/=]{4})", re.ASCII)
_WARNINGS = {
    "html": (
        "HTML such as <b> or &amp; was read as formatting",
        "to print it as it is typed, add --html no; to keep it so, --html yes.",
    ),
    "sound": ("a sound cannot be printed, so it is left out", "delete its [sound:…] tag."),
    "struck": ("words that are struck out print as plain words", "delete them, or reword it."),
    "missing": (
        "a picture is left out, as its file is not beside this one",
        "copy it here. Anki keeps its pictures in the folder collection.media.",
    ),
    "several": (
        "only the first picture in a cell is printed",
        "join the pictures into one, or give each a row.",
    ),
    "hidden": ("a picture inside a cloze is left out", "move it to a column of its own."),
    "unclosed": ("a cloze is not closed, so it prints as typed", "end it with }}."),
    "occlusion": (
        "an image occlusion cannot be printed, so its row is left out",
        "save a picture with the parts covered, and use that.",
    ),
}


class NoteReader:
    """`html` is None where nobody has said, so that reading it is a guess."""

    def __init__(self, html: bool | None, is_anki: bool = False) -> None:
        self.html, self.is_anki = html, is_anki
        self.found: dict[str, list[CellPlace]] = defaultdict(list)
        self.cells = self.letters = 0

    def read(self, sheet: Worksheet, problems: Problems) -> Worksheet:
        rows = [card for row in sheet.rows for card in self._rows(row, sheet) if card.cells]
        for kind, (message, mend) in _WARNINGS.items():
            code = "html" if kind == "html" else "ignored"
            warn_of_cells(problems, code, message, self.found.pop(kind, []), mend)
        return replace(sheet, rows=tuple(rows))

    def _rows(self, row: TableRow, sheet: Worksheet) -> Iterator[TableRow]:
        """The row, once for each number that its clozes have."""
        fields = {n: cell for n, cell in row.cells.items() if n not in sheet.note_columns}
        if not self.is_anki and not any(map(_MAY_NEED_READING.search, fields.values())):
            yield row
            return
        if any("::image-occlusion:" in cell for cell in fields.values()):
            self.found["occlusion"].append(row.place)
            return
        clozes = {n: Cloze(cell) for n, cell in fields.items() if has_cloze(cell)}
        self.found["unclosed"] += [fields[n].place for n in clozes if not clozes[n].numbers]
        for number in sorted({n for cloze in clozes.values() for n in cloze.numbers}) or [0]:
            self.cells += len(fields)
            self.letters += sum(map(len, fields.values()))
            if self.cells > MAX_CELLS or self.letters > MAX_FILE_BYTES:
                raise too_many_cells(row.place)
            read = {n: self._cell(cell, clozes.get(n), number) for n, cell in fields.items()}
            cells = {**row.cells, **read}.items()
            yield replace(row, cells={n: c for n, c in cells if c.strip() or c.picture or c.doubt})

    def _cell(self, cell: Cell, cloze: Cloze | None, number: int) -> Cell:
        front = self._markup(cell, cloze.front(number) if cloze else cell)
        if cloze and number in cloze.numbers:
            emphasis = ("<b>", "</b>") if self.html and self.is_anki else ("", "")
            back = self._markup(cell, cloze.back(number, emphasis))
            front.revealed = str(back)
            if back.picture and not front.picture:
                self.found["hidden"].append(cell.place)
        return front

    def _markup(self, cell: Cell, text: str) -> Cell:
        if self.is_anki or self.html is not False:
            text, sounds = _SOUND.subn("", text)
            self.found["sound"] += [cell.place] * bool(sounds)
        if self.is_anki:
            text = _ANKI_WRAPPER.sub("", text)
        is_all_html = self.is_anki and bool(self.html)
        if not is_all_html and (self.html is False or not has_html(text)):
            return cell.reworded(with_inline_maths(text) if self.is_anki else text)
        read = read_html(text, is_all_html)
        if self.html is None:
            # A tag that stands alone is what the card is about.
            if not read.markup and not read.pictures and "&nbsp;" not in text:
                return cell.reworded(text)
            self.found["html"].append(cell.place)
        self.found["struck"] += [cell.place] * read.has_struck_words
        self.found["several"] += [cell.place] * (len(read.pictures) > 1)
        result = cell.reworded(read.markup)
        if read.pictures:
            result.picture = self._picture(read.pictures[0], cell.place)
        return result

    def _picture(self, address: str, place: CellPlace) -> Text | None:
        if inline := _DATA_ADDRESS.fullmatch(address):
            with suppress(ValueError):
                return PastedPicture.of(base64.b64decode(inline[2]), f".{inline[1]}", place)
        for folder in ("", "collection.media/"):
            for name in (address, unquote(address)):
                if find_beside(found := Text(folder + name, place), Problems()):
                    return found
        self.found["missing"].append(place)
        return None
