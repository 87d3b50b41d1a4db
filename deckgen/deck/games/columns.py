"""Give each column of a sheet its part in a game: by the options, its heading or its place."""

from collections.abc import Sequence
from statistics import mean

from deckgen.deck.games.schema import GameFile, Preference
from deckgen.deck.spreadsheet.columns import ColumnChooser
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.heading_row import is_figure, mostly
from deckgen.deck.spreadsheet.headings import folded, is_among, is_note
from deckgen.deck.spreadsheet.reading import NOTE, TableColumn
from deckgen.diagnostics import Problems, UsageError, failure, suggest
from deckgen.source.cells import TableRow, Worksheet, column_letters
from deckgen.source.values import Text

ID = "id"
# After the name of a part: the column has its pictures.
PICTURE = ".image"
# Characters in the average cell. It takes more to overrule headings such as `Answer`.
_PHRASE, _LONG = 12, 30


class GameColumns(ColumnChooser):
    def __init__(
        self,
        game: GameFile,
        sheet: Worksheet,
        header: TableRow | None,
        rows: Sequence[TableRow],
        context: TableContext,
        problems: Problems,
    ) -> None:
        super().__init__(sheet, header, rows, context, problems)
        self.game, self.parts = game, {str(name): part for name, part in game.columns.items()}
        self._rows = rows
        self.singles = [name for name, part in self.parts.items() if not part.many]

    def choose(self) -> tuple[tuple[TableColumn, ...], bool]:
        self.uses = self._chosen()
        is_chosen = any(use in self.parts for use in self.uses.values())
        for number in self.headings:
            if number not in self.uses and (use := self._set_aside(number)):
                self.uses[number] = use
        is_finished = not is_chosen and self._take_finished()
        self._take_by_heading()
        is_named = any(use in self.parts for use in self.uses.values())
        if is_named or not self._take_as_groups():
            self._take_by_place()
            if not (is_chosen or is_finished):
                self._swap_if_preferred(_LONG if is_named else _PHRASE)
        self._report_split_cells()
        return tuple(TableColumn(n, self.headings[n], self.uses[n]) for n in self.headings), False

    @property
    def _free(self) -> list[int]:
        return [number for number in self.headings if number not in self.uses]

    @property
    def _open(self) -> list[str]:
        return [name for name in self.singles if not self._used_as(name)]

    def _chosen(self) -> dict[int, str]:
        options, chosen = self.context.options, {}
        known = [*self.parts, *(name + PICTURE for name in self.singles), ID, NOTE]
        for name, use in options.columns.items():
            if use not in known:
                message, mend = f"this game has no column `{use}`", suggest(use, known)
                raise failure("unknown-name", message, getattr(use, "place", self.game.place), mend)
            if number := self.find(name):
                chosen[number] = str(use)
        for part, given in zip(self.singles[:2], (options.front, options.back), strict=False):
            if given and (number := self.find(given)):
                if chosen.get(number) in self.parts:
                    raise _refusal("the front and the back are one column", given)
                chosen[number] = part
        return chosen

    def _set_aside(self, number: int) -> str | None:
        heading = self.headings[number]
        if number in self.sheet.note_columns:
            self.headings[number] = heading or self.sheet.note_columns[number]
        if is_note(heading) or number in self.sheet.note_columns or not self.cells[number]:
            return NOTE
        if folded(heading) == ID:
            return ID
        if number in self.sheet.hidden_columns:
            return self._leave_out(number, "is hidden", "unhide it")
        if not self._could_be_side(number):
            self._leave_unheaded(number)
            return NOTE
        return None

    def _take_finished(self) -> bool:
        if finished := self.game.finished:
            answer = self._headed(finished.answer_headings)
            question = self._headed(finished.question_headings)
            if answer and question:
                self.uses |= {answer[0]: str(finished.answer), question[0]: str(finished.question)}
                return True
        return False

    def _headed(self, headings: Sequence[str]) -> list[int]:
        listed = ",".join(headings)
        return [n for n in self._free if listed and is_among(self.headings[n] or "-", listed)]

    def _take_by_heading(self) -> None:
        for name in self._open:
            # The first of the game's headings that the table has is the surest.
            found = (n for word in self.parts[name].headings for n in self._headed([word]))
            if number := next(found, None):
                self.uses[number] = str(name)

    def _take_as_groups(self) -> bool:
        """Each column may list a group under its name, as with `Solid`, `Liquid` and `Gas`."""
        group = next((name for name, part in self.parts.items() if part.heads in self.singles), "")
        lists = [n for n in self._free if not self._is_remark(n)]
        if not group or len(lists) < 2 or not all(map(self._is_plain_list, lists)):
            return False
        self.uses |= dict.fromkeys(lists, str(self.parts[group].heads))
        self._leave_the_rest()
        if not self.context.options.headings:
            message = f"each column is taken for a {group}, which its heading names"
            mend = (
                f"if one column has each row's {group}, name it, as in "
                f"`--back {column_letters(lists[1])}`. If not, `--headings yes` ends this warning."
            )
            self.problems.warn("guess", message, self._place(lists[0]), mend)
        return True

    def _is_plain_list(self, number: int) -> bool:
        """Under a heading of the teacher's own, with hardly a repeat, and no gap before its end."""
        heading, cells = self.headings[number], self.cells[number]
        has_gap = any(number not in row.cells for row in self._rows[: len(cells)])
        is_own = bool(heading) and not self.context.headings.key(heading)
        return is_own and not has_gap and 10 * len(set(cells)) >= 9 * len(cells)

    def _take_by_place(self) -> None:
        many = next((name for name, part in self.parts.items() if part.many), None)
        least = self.parts[many].least if many else 0
        pictures = [n for n in self._free if self._holds_pictures(n)]
        texts = [n for n in self._free if n not in pictures]
        parts = [name for name in self._open if not self.parts[name].optional]
        wants_numbers = many and "numbers" in self.parts[many].prefers
        for number in [n for n in texts if self._is_remark(n)][::-1]:
            is_wanted = (
                wants_numbers and self._has_figures(number) and not self._counts_rows(number)
            )
            if len(texts) + len(pictures) > len(parts) + least and not is_wanted:
                texts.remove(number)
        # A picture stands for a side if there are too few columns of words.
        sides = sorted(texts + pictures[: max(0, len(parts) + least - len(texts))])
        if len(sides) < len(parts) + least:
            parts = [name for name in parts if not self.parts[name].same_as]
        order = list(self.parts)
        for name in (n for n in parts if not many or order.index(n) < order.index(many)):
            self.uses |= {sides.pop(0): str(name)} if sides else {}
        for name in (n for n in parts[::-1] if many and order.index(n) > order.index(many)):
            self.uses |= {sides.pop(): str(name)} if sides else {}
        if many:
            # Beside `Option 1` and `Option 2`, a column `Time limit` is no third option.
            alike = [n for n in sides if self._is_one_of(self.parts[many].headings, n)]
            taken = alike if len(alike) > 1 else sides
            self.uses |= dict.fromkeys(taken[: self.parts[many].most], str(many))
        self._attach_pictures([n for n in pictures if n not in self.uses])
        self._leave_the_rest()

    def _is_one_of(self, words: Sequence[str], number: int) -> bool:
        """Whether it is headed as one of a series: by a letter, or by one of these words."""
        heading = folded(self.headings[number])
        return bool(words) and (len(heading) == 1 or heading.startswith(tuple(map(folded, words))))

    def _has_figures(self, number: int) -> bool:
        return mostly(is_figure, self.cells[number])

    def _is_remark(self, number: int) -> bool:
        is_copies = self.context.headings.key(self.headings[number]) in ("copies", "qr", "color")
        # Numbers from 1 with no heading may be answers, unless they come first.
        is_late = not self.headings[number] and number > min(self.headings)
        return is_copies or (self._is_aside(number) and not is_late)

    def _attach_pictures(self, pictures: list[int]) -> None:
        owners = [name for name in self.singles if self._used_as(name)]
        if len(pictures) == 1:
            owners.sort(key=lambda name: not self.parts[name].pictured)
        self.uses |= {n: name + PICTURE for n, name in zip(pictures, owners, strict=False)}

    def _leave_the_rest(self) -> None:
        for number in self._free:
            if self._counts_rows(number):
                self.uses[number] = NOTE
            else:
                letter = column_letters(number)
                mend = f"name it with `--front {letter}` or `--back {letter}` to play with it"
                self.uses[number] = self._leave_out(number, "has no part in this game", mend)

    def _leave_out(self, number: int, why: str, mend: str) -> str:
        message = f"{self._named(number)} {why}, so it is not printed"
        mend += f", or add `--leave-out {column_letters(number)}` to end this warning."
        self.problems.warn("ignored", message, self._place(number), mend)
        return NOTE

    def _swap_if_preferred(self, long: int) -> None:
        """A part with little room takes the words, say, and leaves definitions to the other."""
        found = [n for name in self.singles for n in self._used_as(name)]
        if len(found) != 2:
            return
        for own, other in (found, found[::-1]):
            prefers = self.parts[self.uses[own]].prefers
            if any(self._has_more(quality, other, own, long) for quality in prefers):
                self.uses[own], self.uses[other] = self.uses[other], self.uses[own]
                return

    def _has_more(self, quality: Preference, one: int, other: int, long: int) -> bool:
        """Whether the first column plainly has this quality, and the other has not."""
        cells: tuple[Sequence[str], ...] = self.cells[one] or [""], self.cells[other] or [""]
        match quality:
            case "short":
                lengths = [mean(map(len, each)) for each in cells]
                return lengths[1] > max(long, 2 * lengths[0]) and not self._holds_pictures(other)
            case "pictures":
                return self._holds_pictures(one) and not self._holds_pictures(other)
            case "numbers":
                has_digits = [mostly(lambda c: any(map(str.isdecimal, c)), each) for each in cells]
                return has_digits == [True, False]
            case "repeats":
                return 3 * len(set(cells[0])) <= 2 * len(set(cells[1]))
            case "words":
                return False


def _refusal(message: str, given: str) -> Exception:
    if isinstance(given, Text):
        return failure("invalid", message, given.place, "change one.")
    return UsageError(f"{message.capitalize()}: change one.")
