"""Give each column of a sheet its use: by the options, by its heading, or by its place."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from deckgen.deck.model import is_emoji
from deckgen.deck.spreadsheet import vocabulary
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.heading_row import is_figure, mostly
from deckgen.deck.spreadsheet.headings import folded, is_among, is_note
from deckgen.deck.spreadsheet.reading import (
    BACK,
    BACK_ROW,
    FRONT,
    FRONT_ROW,
    FRONTS,
    NOTE,
    TableColumn,
)
from deckgen.diagnostics import Place, Problems, UsageError, failure, suggest
from deckgen.source.cells import Cell, TableRow, Worksheet, column_letters
from deckgen.source.files import find_beside
from deckgen.source.schema import Invalid, read_color
from deckgen.source.values import Text

# Above these, an `Amount` is questioned, and then no longer taken for copies.
USUAL_COPIES, MOST_AMOUNT = 20, 99

_OWN = "row"
_FILE_NAME = re.compile(r"(?i).*\.[a-z][a-z0-9]{2,3}", re.DOTALL)
_PICTURE_NAME = re.compile(r"(?i).+\.(png|jpe?g|svg|webp|gif|heic|avif|tiff?)")
_ICON_NAME = re.compile(r"[a-z][a-z-]{2,}|[a-z]+-[\w-]+|x|at|pi")
_OPTION = re.compile(r"(option|choice|answer|opcion|choix)?[a-f]|(option|choice|answer|opcion)\d")


class ColumnChooser:
    def __init__(
        self,
        sheet: Worksheet,
        header: TableRow | None,
        rows: Sequence[TableRow],
        context: TableContext,
        problems: Problems,
    ) -> None:
        self.sheet, self.header, self.context, self.problems = sheet, header, context, problems
        self.row_count = len(rows)
        self.cells: dict[int, list[Cell]] = {n: [] for n in (header.cells if header else ())}
        for row in rows:
            for number, cell in row.cells.items():
                self.cells.setdefault(number, []).append(cell)
        self.headings = {
            n: header.cells.get(n, "").strip() if header else "" for n in sorted(self.cells)
        }
        self.uses: dict[int, str] = {}
        # Whether the back is made of labelled rows alone.
        self._lists_behind = False

    def find(self, name: str) -> int | None:
        """The column with this heading, or else with this letter."""
        tests: tuple[Callable[[int], object], ...] = (
            lambda n: self.headings[n] == name.strip(),
            lambda n: folded(name) and folded(self.headings[n]) == folded(name),
            lambda n: folded(name) and folded(self.headings[n].partition("(")[0]) == folded(name),
            lambda n: column_letters(n) == name.strip().upper(),
        )
        return next((n for test in tests for n in self.headings if test(n)), None)

    def unknown(self, name: str) -> Exception:
        known = [heading or column_letters(n) for n, heading in self.headings.items()]
        return _refusal(f"the table has no column `{name}`", name, suggest(name, known))

    def choose(self) -> tuple[tuple[TableColumn, ...], bool]:
        """The columns, and whether the backs are answers."""
        chosen = self._by_options()
        literal = [n for n, heading in self.headings.items() if folded(heading) in (FRONT, BACK)]
        self.uses = dict(chosen)
        for number in dict.fromkeys([*literal, *self.headings]):
            if number not in chosen:
                self.uses[number] = self._by_heading(number)
        self.uses = dict(sorted(self.uses.items()))
        self._choose_sides([n for n in self._used_as(_OWN) if n not in chosen])
        self._ensure_front(chosen)
        has_answers = self._has_answers(chosen)
        options = self._quiz_options() if self._used_as(BACK) else []
        for number in self._used_as(_OWN):
            if self.header and not self.headings[number] and number not in chosen:
                self._leave_unheaded(number)
            else:
                self.uses[number] = BACK_ROW if has_answers and number not in options else FRONT_ROW
        self._report_split_cells()
        return tuple(TableColumn(n, self.headings[n], u) for n, u in self.uses.items()), has_answers

    def _used_as(self, *uses: str) -> list[int]:
        return [number for number, use in self.uses.items() if use in uses]

    def _place(self, number: int) -> Place:
        heading = self.header.cells.get(number) if self.header else None
        return (self.cells[number][0] if heading is None else heading).place

    def _named(self, number: int) -> str:
        heading = self.headings[number]
        return f"the column `{heading}`" if heading else f"column {column_letters(number)}"

    def _by_options(self) -> dict[int, str]:
        options, chosen = self.context.options, {}
        for name, use in options.columns.items():
            key = (
                use if use in (_OWN, FRONT_ROW, BACK_ROW, NOTE) else self.context.headings.key(use)
            )
            if key is None:
                mend = "write `note`, `row`, or a heading such as `title`, `back` or `copies`."
                raise _refusal(f"a column cannot be read as `{use}`", use, mend)
            if number := self.find(name):
                chosen[number] = str(key)
        for side, given in ((FRONT, options.front), (BACK, options.back)):
            if given and (number := self.find(given)):
                if chosen.get(number) == FRONT != side:
                    raise _refusal("the front and the back are one column", given, "change one.")
                is_picture = self._holds_pictures(number)
                chosen[number] = (
                    ("image" if side == FRONT else "back.image") if is_picture else side
                )
        return chosen

    def _by_heading(self, number: int) -> str:
        heading, options = self.headings[number], self.context.options
        if is_note(heading):
            return NOTE
        if number in self.sheet.note_columns:
            self.headings[number] = heading or self.sheet.note_columns[number]
            return NOTE
        key = self.context.headings.key(heading)
        if number in self.sheet.hidden_columns and self.cells[number]:
            fate = "is used all the same" if key else "is not printed"
            mend = "unhide it to print it, or start its heading with # to keep it as a note."
            message = f"{self._named(number)} is hidden, and {fate}"
            self.problems.warn("hidden", message, self._place(number), mend)
            if not key:
                return NOTE
        if key is None:
            self._report_near_miss(number)
            key = "image" if self._holds_pictures(number) else _OWN
        elif key not in self.context.types and not self._suits(key, number):
            key = _OWN
        displaced = [*((FRONT, "title") if options.front else ()), *([BACK] * bool(options.back))]
        if key == "image" and key in self.uses.values():
            key = "back.image"
        if key in self.uses.values() or key in displaced:
            key = _OWN
        return NOTE if key == _OWN and not self.cells[number] else key

    def _report_near_miss(self, number: int) -> None:
        heading, headings = self.headings[number], self.context.headings
        close = headings.near_miss(heading)
        if close and headings.key(close) not in map(headings.key, self.headings.values()):
            message = f"`{heading}` is taken for a heading of your own, and its column is printed"
            mend = f"did you mean `{close}`? To leave the column out, start its heading with #."
            self.problems.warn("unknown-key", message, self._place(number), mend)

    def _holds_pictures(self, number: int) -> bool:
        cells = self.cells[number]
        if self.context.headings.key(self.headings[number]) in ("image", "back.image"):
            return self._suits("image", number)
        return bool(cells) and all(
            (cell.picture is not None and not cell.strip())
            or (
                _PICTURE_NAME.fullmatch(cell.strip())
                and find_beside(Text(cell.strip(), cell.place), Problems())
            )
            for cell in cells
        )

    def _suits(self, key: str, number: int) -> bool:
        """Whether the cells are what the heading asks for: `Symbol` may well head H, He and Li."""
        cells = self.cells[number]
        texts = [cell.strip() for cell in cells]
        if not cells:
            return True
        match key.removeprefix("back."):
            case "image":
                is_named = any(_FILE_NAME.fullmatch(text) or is_emoji(text) for text in texts)
                return is_named or any(cell.picture for cell in cells)
            case "id" if self.headings[number] != "id":
                return not any(re.search(r"[\s./:]", text) for text in texts)
            case "symbol":
                return not mostly(lambda text: not _ICON_NAME.fullmatch(text), texts, 0.3)
            case "color":
                return not mostly(lambda text: not _is_color(text), cells, 0.3) or any(
                    text.startswith("#") for text in texts
                )
            case "copies" if is_among(self.headings[number], vocabulary.AMOUNTS):
                return self.context.is_played or self._are_copies(number)
        return True

    def _are_copies(self, number: int) -> bool:
        # A total has no front, or says that it is one, so the last row is not held against it.
        cells, heading = self.cells[number], self.headings[number]
        whole = (re.fullmatch(r"(\d{1,9})([.,]0{1,2})?", c.digits or c.strip()) for c in cells)
        counts = [int(found[1]) for found in whole if found]
        if 3 * len(counts) < 2 * len(cells) or any(re.search("[$£€¥%]", cell) for cell in cells):
            return False
        if len(counts) > 2 and counts[-1] == sum(counts[:-1]):
            counts.pop()
        is_money = max(counts) > MOST_AMOUNT and folded(heading).startswith("amount")
        if is_money:
            message = f"`{heading}` has numbers too large for copies, so they are printed instead"
            mend = "head it Copies for that many cards, or Value to keep it as it is."
            self.problems.warn("guess", message, self._place(number), mend)
        elif max(counts) > (USUAL_COPIES if folded(heading).startswith("amount") else MOST_AMOUNT):
            message = f"`{heading}` is taken for copies, which makes {sum(counts):,} cards"
            mend = "head it Copies if that is right, or Value to print its numbers instead."
            self.problems.warn("guess", message, self._place(number), mend)
        return not is_money

    def _choose_sides(self, own: list[int]) -> None:
        """Where headings leave a side open, the first columns of the teacher's own fill it."""
        context, options, uses = self.context, self.context.options, set(self.uses.values())
        if context.gives_fronts(uses) and not options.front:
            return
        free = [n for n in own if self._could_be_side(n)]
        main = [n for n in free if not self._is_aside(n)]
        is_two_sided = not (context.is_played or options.back or {BACK, "text"} & uses)
        is_two_sided &= not any(use.startswith("back.") for use in uses)
        if options.back and not options.front and "title" in uses and FRONT not in uses:
            self.uses[self._used_as("title")[0]] = FRONT
            return
        if not ({FRONT, "title"} & uses or options.front):
            if is_two_sided and len(free) == 1 and (subject := self._subject()):
                free = main = [subject, *free]
            pictures = self._used_as("image")
            if is_two_sided and len(free) == 1 and pictures and pictures[0] < free[0]:
                self.uses[free[0]] = BACK
                return
            choices = main if len(main) >= 1 + is_two_sided else free
            if "text" in uses:
                choices = [n for n in main if n < self._used_as("text")[0]]
            if not choices:
                return
            self.uses[choices[0]] = FRONT
            self._report_passed_over(free[0], choices[0])
            main = choices[1:]
        elif "title" in uses:
            return
        elif len(self.uses) == 2:
            main = free
        if is_two_sided:
            self._choose_back([n for n in main if n not in self._quiz_options()])

    def _ensure_front(self, chosen: dict[int, str]) -> None:
        """A table with nothing else for a front has its first column of words there."""
        uses = set(self.uses.values())
        if uses.isdisjoint(FRONTS) and not self.context.gives_fronts(uses):
            words = self._used_as(_OWN, BACK, "kind", "subtitle", "label", "flavor")
            if number := next((n for n in words if n not in chosen and self.cells[n]), None):
                self.uses[number] = FRONT

    def _subject(self) -> int | None:
        """A first column such as `Colour` or `Type`, if it is what the list is a list of."""
        number, use = next(iter(self.uses.items()))
        is_distinct = len(set(self.cells[number])) == self.row_count > 1
        return number if use in ("color", "kind", "label", "set") and is_distinct else None

    def _choose_back(self, main: list[int]) -> None:
        lists = vocabulary.ANSWERS, vocabulary.LANGUAGES
        answers = [n for n in main if is_among(self.headings[n], *lists)]
        stems = Counter(folded(self.headings[n]).rstrip("0123456789") for n in main)
        if answers and (answers[0] == main[0] or len(answers) == 1):
            self.uses[answers[0]] = BACK
        elif main and not self.headings[main[0]]:
            self.uses[main[0]] = BACK
        elif main and (len(main) == 1 or len(stems) > 1):
            # One fact among several, or a figure with a unit, means nothing without its heading.
            has_unit = "(" in self.headings[main[0]] and mostly(is_figure, self.cells[main[0]])
            self._lists_behind = len(main) > 1 or has_unit
            if not self._lists_behind:
                self.uses[main[0]] = BACK

    def _could_be_side(self, number: int) -> bool:
        if not self.header or self.headings[number]:
            return True
        is_filled = 2 * len(self.cells[number]) > self.row_count
        return is_filled and not self._counts_rows(number) and not self._is_split(number)

    def _is_aside(self, number: int) -> bool:
        """Whether it numbers the rows, or says something about them, such as their topic."""
        heading, cells = self.headings[number], self.cells[number]
        if not heading:
            return self._counts_rows(number)
        if is_among(heading, vocabulary.NUMBERING):
            return self._counts_rows(number) or folded(heading).endswith("id")
        is_first = number == next(iter(self.headings))
        return is_among(heading, vocabulary.REMARKS) and not (
            is_first and len(set(cells)) == self.row_count
        )

    def _counts_rows(self, number: int) -> bool:
        texts = [cell.strip().rstrip(".)") for cell in self.cells[number]]
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 7]
        return len(numbers) == len(texts) and numbers == sorted(set(numbers)) and numbers[0] < 2

    def _report_passed_over(self, first: int, front: int) -> None:
        if first != front and is_among(self.headings[first], vocabulary.REMARKS):
            message = f"{self._named(front)} is taken for the front, not {self._named(first)}"
            option = self.context.option("front", column_letters(front))
            mend = f"if that is right, add {option}; if not, give another column's letter."
            self.problems.warn("guess", message, self._place(front), mend)

    def _quiz_options(self) -> list[int]:
        found = [n for n in self._used_as(_OWN) if _OPTION.fullmatch(folded(self.headings[n]))]
        return found if len(found) > 1 else []

    def _has_answers(self, chosen: dict[int, str]) -> bool:
        """Beside a `Title`, a `Back` that many cards share names their pile."""
        if self._lists_behind or {BACK, BACK_ROW, "back.image"} & set(chosen.values()):
            return True
        if BACK in self.context.types:
            return False
        for number in self._used_as(BACK):
            is_shared = 2 * len(set(self.cells[number])) <= self.row_count
            is_pile = self.context.is_played or (
                is_shared and folded(self.headings[number]) == BACK
            )
            return bool(self._used_as(FRONT)) or not is_pile
        return any(cell.revealed for n in self._used_as(FRONT, "text") for cell in self.cells[n])

    def _is_split(self, number: int) -> bool:
        """Whether its cells look like the ends of others, cut off at a comma."""
        cells = self.cells[number]
        is_beyond = not self.header or number > max(self.header.cells)
        return (
            self.sheet.separator == ","
            and is_beyond
            and number > min(self.cells)
            and (2 * len(cells) <= self.row_count or bool(self.header))
            and any(cell.startswith(" ") for cell in cells)
        )

    def _leave_unheaded(self, number: int) -> None:
        self.uses[number] = NOTE
        mend = "give the column a heading; one that starts with # is kept as a note."
        place, is_beyond = self._place(number), self.header and number > max(self.header.cells)
        if is_beyond and self.sheet.separator == ",":
            mend += ' If a comma has split one cell in two, put the cell in "quotes".'
            self.problems.error("invalid", "this cell has no heading", place, mend)
        else:
            message = "this column has no heading, so it is not printed"
            self.problems.warn("ignored", message, place, mend)

    def _report_split_cells(self) -> None:
        for number in filter(self._is_split, () if self.header else self.uses):
            for cell in self.cells[number]:
                message = "this row has more cells than most, so a comma may have split one in two"
                self.problems.warn("guess", message, cell.place, 'put that cell in "quotes".')


def _is_color(cell: str) -> bool:
    assert isinstance(cell, Cell)
    try:
        return bool(read_color(Text(cell.strip(), cell.place)))
    except Invalid:
        return False


def _refusal(message: str, given: str, mend: str) -> Exception:
    """An option from deck.yaml has a place, and one from the command line has none."""
    if isinstance(given, Text):
        return failure("unknown-name", message, given.place, mend)
    return UsageError(f"{message[0].upper()}{message[1:]}: {mend}")
