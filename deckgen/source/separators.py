"""Work out what stands between the cells and between the rows of a text file."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from deckgen.diagnostics import DeckError, Place, Problems, SourceFile
from deckgen.source.cells import MAX_COLUMNS, TableRow, Worksheet
from deckgen.source.delimited import declared_separator, quoted_rows, split_rows

_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "colon": ":", "space": " "}
_USUAL = (",", ";", "\t", "|")
# Signs that people put between a term and its definition. Alone, most need spaces around them.
_SIGN = re.compile(r"[-–—=:;|/#~_@+<>%&]{2,}(?<!://)|[ \xa0][-–—/~>][ \xa0]|: |[=→]|\*{3,}")
_BARE_SIGN = re.compile(r"(?<=[^\W\d])[-–—:/#~@] ?(?=\w)")
_SAMPLE_ROWS = 30
_SAMPLE_LETTERS = 20_000


def named_separator(written: str) -> str:
    """The sign that `tab`, `\\n` or the like stands for. Anything else stands for itself."""
    named = (_NAMES | {"newline": "\n"}).get(written.strip().lower())
    return named or written.replace("\\t", "\t").replace("\\n", "\n")


@dataclass(frozen=True)
class _Sample:
    """The first rows, as one separator cuts them."""

    separator: str
    rows: list[TableRow]

    @property
    def share_cut(self) -> float:
        return sum(max(row.cells) > 1 for row in self.rows) / max(1, len(self.rows))

    @property
    def is_even(self) -> bool:
        return len({max(row.cells) for row in self.rows}) == 1

    @property
    def is_grid(self) -> bool:
        """Whether it cuts several rows alike, and is not the punctuation of their sentences."""
        text = self.rows[0].place.file.text[:_SAMPLE_LETTERS] if self.rows else ""
        is_prose = self.separator in ",;" and f"{self.separator} " in text
        return len(self.rows) > 1 and self.share_cut == 1 and self.is_even and not is_prose

    def fit(self, is_heading: Callable[[str], bool]) -> tuple[int, int]:
        """How many headings it brings out, and how many rows it cuts to one width."""
        found = [(sum(map(is_heading, row.cells.values())), len(row.cells)) for row in self.rows]
        headings, width = max(found, default=(0, 0))
        if headings and width == 1:
            return headings, 0
        widths = Counter(max(row.cells) for row in self.rows if max(row.cells) > 1)
        return headings, max(widths.values(), default=0)


class TextTable:
    """CSV, TSV, or a list with signs of its own, such as Quizlet exports."""

    def __init__(
        self, file: SourceFile, problems: Problems, is_heading: Callable[[str], bool]
    ) -> None:
        self.file, self.problems, self.is_heading = file, problems, is_heading
        self.is_csv = file.path.suffix.lower() == ".csv"
        self.opening = file.text[:_SAMPLE_LETTERS].strip()

    def read(self, separator: str | None, between_rows: str | None) -> Worksheet:
        if declared := declared_separator(self.file):
            # A spreadsheet hides the `sep=` line, so it is a line but not a row.
            separator = separator or declared[0]
            if len(separator) == 1:
                rows = tuple(quoted_rows(self.file, separator, declared[1]))
                return Worksheet("", rows, separator=separator)
        if separator and separator not in self.file.text and separator not in _USUAL:
            message = f"the separator {_shown(separator)} is nowhere in this file"
            self._warn(message, "give --separator the sign that stands between the cells.")
        if not between_rows and not self.is_csv and (run_on := self._run_on(separator)):
            separator, between_rows = run_on
            message = f"{_shown(separator)} was taken to stand between the cells"
            message += f", and {_shown(between_rows)} between the rows"
            mend = f"if so, say it with {_option('separator', separator)} "
            mend += f"{_option('row-separator', between_rows)}; if not, give the right signs."
            self._warn(message, mend)
        separator = separator or self._guess()
        found = self._rows(separator, between_rows or "\n")
        return Worksheet("", tuple(found), separator=separator)

    def best_usual(self, position: int = 0) -> str:
        """The likeliest of comma, semicolon, tab and bar."""
        first = "," if self.is_csv else "\t"
        separators = [first, *(s for s in _USUAL if s != first and s in self.file.text)]
        samples = [self._sample(separator, position) for separator in separators]
        best = max(samples, key=lambda sample: sample.fit(self.is_heading))
        # A definition such as "name, title" can pass for headings.
        if best.share_cut < 0.5 or (first == "\t" and samples[0].share_cut == 1):
            best = next((sample for sample in samples if sample.share_cut == 1), best)
        if best.separator == "," and not self._has_headings(best):
            # Commas are common inside cells, as in 1,5;2,5.
            best = next((s for s in samples if s is not best and s.is_grid), best)
        if best.share_cut < 0.5 and not self._has_headings(best):
            return first
        return best.separator

    def _sample(self, separator: str, position: int = 0) -> _Sample:
        rows: list[TableRow] = []
        with suppress(DeckError):
            rows.extend(islice(quoted_rows(self.file, separator, position), _SAMPLE_ROWS))
        return _Sample(separator, rows)

    def _has_headings(self, sample: _Sample) -> bool:
        return sample.fit(self.is_heading)[0] > 0

    def _guess(self) -> str:
        usual = self._sample(self.best_usual())
        separator = usual.separator
        if self._has_headings(usual) or (
            usual.share_cut >= 0.5 and (self.is_csv or separator == "\t")
        ):
            return separator
        is_prose = separator != "|" and f"{separator} " in self.opening
        if usual.share_cut == 1 and usual.is_even and not is_prose:
            return separator
        lines = [line for line in self.opening.split("\n") if line.strip()][:_SAMPLE_ROWS]
        signs = Counter(sign for line in lines for sign in dict.fromkeys(_SIGN.findall(line)))
        if not signs and not self.is_csv and len(lines) > 1:
            signs.update(found[0] for found in map(_BARE_SIGN.findall, lines) if found)
        sign, count = signs.most_common(1)[0] if signs else ("", 0)
        if count >= max(0.75 * len(lines), 1):
            if self.is_csv:
                message = f"this file was read as one column, but its rows have {_shown(sign)}"
                mend = f"to cut them there, add {_option('separator', sign)}; "
                self._warn(message, mend + "to keep them whole, --separator comma.")
                return separator
            separator = sign
        elif usual.share_cut < 0.5:
            return separator
        mend = f"if so, say it with {_option('separator', separator)}; if not, give the right sign"
        message = f"{_shown(separator)} was taken to stand between the cells"
        self._warn(message, f"{mend}, or --separator tab to keep the lines whole.")
        return separator

    def _run_on(self, separator: str | None) -> tuple[str, str] | None:
        """The two signs of a list whose rows do not each have a line."""
        text, usual = self.opening, self._sample(self.best_usual())
        if usual.is_grid or (len(usual.rows) > 1 and self._has_headings(usual)):
            return None
        blocks = re.split("\n\n+", text)
        is_in_twos = len(blocks) > 2 and all(block.count("\n") == 1 for block in blocks)
        if is_in_twos and not separator and usual.share_cut < 0.5:
            return "\n", "\n\n"
        signs = [s for s in ("\t", ",", "|", ";") if s in text]
        signs[1:1] = [sign for sign, _ in Counter(_SIGN.findall(text)).most_common(3)]
        for within in [separator] if separator else signs:
            count = text.count(within)
            is_paired = all(block.partition("\n")[0].count(within) == 1 for block in blocks)
            has_long_blocks = any("\n" in block for block in blocks)
            if is_paired and 2 < count == len(blocks) and has_long_blocks and '"' not in text:
                return within, "\n\n"
            if count < 2 or 2 * text.count("\n") >= count - 1:
                continue
            # In a run of pairs, the sign between rows stands between each two of the other.
            gaps = text.split(within)[1:-1]
            for between in (s for s in reversed(signs) if s not in (within, "\t")):
                pieces = [piece for piece in text.split(between) if piece.strip()]
                share = sum(between in gap for gap in gaps) / len(gaps)
                is_enough = share == 1 or (within == "," and between == ";" and len(pieces) > 2)
                if is_enough and within in pieces[0] and within in pieces[-1]:
                    return within, between
        return None

    def _rows(self, separator: str, between_rows: str) -> list[TableRow]:
        if between_rows == "\n" and separator in _USUAL:
            sample = self._sample(separator)
            is_quoted = re.search(rf'(?m)(^|{re.escape(separator)})"', self.opening)
            is_table = self.is_csv or separator == "\t" or is_quoted or self._has_headings(sample)
            if is_table or sample.is_even:
                try:
                    return list(quoted_rows(self.file, separator))
                except DeckError:
                    # Quizlet writes a quote as it is, even one that is never closed.
                    if self.file.path.suffix.lower() != ".txt" or self._has_headings(sample):
                        raise
        elif between_rows == "\n" and len(separator) == 1 and self.is_csv:
            return list(quoted_rows(self.file, separator))
        rows = split_rows(self.file, separator, between_rows, MAX_COLUMNS + 1)
        sample = _Sample(separator, rows)
        if sample.is_even or self._has_headings(_Sample(separator, rows[:1])):
            return rows
        # Uneven rows are pairs whose definitions have the separator in them.
        return split_rows(self.file, separator, between_rows, 2)

    def _warn(self, message: str, mend: str) -> None:
        self.problems.warn("separator", message, Place(self.file), mend)


def _name(sign: str) -> str:
    names = {value: name for name, value in _NAMES.items()}
    return names.get(sign) or sign.replace("\n", "\\n").replace("\t", "\\t")


def _shown(sign: str) -> str:
    return f"a {_name(sign)}" if sign in _NAMES.values() else f"`{_name(sign)}`"


def _option(name: str, sign: str) -> str:
    """As it can be typed in any shell."""
    return f"--{name} {_name(sign)}" if sign in _NAMES.values() else f'--{name}="{_name(sign)}"'
