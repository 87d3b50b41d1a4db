"""The check that finds each row's answer among its options."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from deckgen.deck.games.pieces import Batch
from deckgen.deck.games.rows import Row, Side
from deckgen.deck.games.schema import Phrases
from deckgen.deck.spreadsheet.headings import folded
from deckgen.source.schema import Id, Model

# With fewer rows, it may be chance that every answer is in the same place.
_TELLING_ROWS = 6
_LETTER = re.compile(r"(?i)(?:option |answer )?\(?([^\W\d])(?:[).:]\s*(.*))?", re.DOTALL)
_ARABIC_LETTERS = "أبجدهو"

_Finder = Callable[[Side, list[Side]], int | None]


class Among(Model):
    """An `answer` is one of the `options`, by its words, its letter or its number.

    Options under one of the headings in `wrong` are the wrong ones, and the answer joins them.
    """

    answer: Id
    options: Id
    wrong: Phrases = ()


def check_answers(batch: Batch, among: Among) -> None:
    """Gives each row its `choices` as panels, the `right` one, and that one's `letter`."""
    answer, name = batch.column(among.answer), batch.column(among.options)
    for row in batch.rows:
        row.values |= {"choices": [], "right": row.sides[answer], "letter": None}
    rows = [row for row in batch.rows if row.lists[name]]
    if not rows:
        return
    wrong = tuple(map(folded, among.wrong))
    are_wrong = all(folded(side.heading or "").startswith(wrong) for side in rows[0].lists[name])
    if are_wrong:
        for row in rows:
            row.lists[name].insert(0, row.sides[answer])
    first = min(side.place.cell for row in rows for side in row.lists[name])
    # `2` may be an option, or the second one. Where it is often the first, a miss is a slip.
    in_words = sum(_by_words(row.sides[answer], row.lists[name]) is not None for row in rows)
    finders = [_by_words, _by_letter(first)]
    if 2 * in_words < len(rows):
        finders = [_by_letter(first), _by_number(first), _by_words]
    places = {}
    for row in rows:
        _check_options(batch, row.lists[name])
        found = (find(row.sides[answer], row.lists[name]) for find in finders)
        if (place := next((each for each in found if each is not None), None)) is None:
            _report_missing(batch, row.sides[answer], row.lists[name])
        else:
            places[row] = place
    is_same = len(places) >= _TELLING_ROWS and len(set(places.values())) == 1
    is_jumbled = are_wrong or (is_same and finders[0] is _by_words)
    if is_same and not is_jumbled:
        side = rows[0].sides[answer]
        mend = "write each answer in words, and its options will be jumbled."
        batch.problems.warn("gives-away", f"every answer is {side.quoted}", side.place, mend)
    for row, place in places.items():
        order = list(range(len(row.lists[name])))
        if is_jumbled:
            batch.random(row.id).shuffle(order)
        _set_choices(row, [row.lists[name][n] for n in order], order.index(place))


def _set_choices(row: Row, options: list[Side], right: int) -> None:
    headings = [side.heading or "" for side in sorted(options, key=lambda side: side.place.cell)]
    # Options that the teacher lettered keep their letters, in whatever alphabet.
    is_lettered = all(len(heading) == 1 for heading in headings)
    letters = headings if is_lettered else list(ascii_uppercase)
    choices = [side.as_panel(label=str(letters[n])) for n, side in enumerate(options)]
    row.values |= {"choices": choices, "right": options[right], "letter": str(letters[right])}


def _by_words(answer: Side, options: list[Side]) -> int | None:
    exact = (n for n, side in enumerate(options) if side.look == answer.look)
    loose = (n for n, side in enumerate(options) if side.loose_look == answer.loose_look)
    return next(exact, next(loose, None))


def _by_letter(first_column: int) -> _Finder:
    def find(answer: Side, options: list[Side]) -> int | None:
        text = answer.text or ""
        for number, side in enumerate(options):
            if side.heading and side.heading.casefold() == text.casefold():
                return number
        if not (found := _LETTER.fullmatch(text)):
            return None
        position = max(each.find(found[1].upper()) for each in (ascii_uppercase, _ARABIC_LETTERS))
        place = _in_column(options, first_column + position)
        # In `B) Newton`, the words must agree with the letter.
        if place is not None and found[2] and folded(found[2]) != folded(options[place].text or ""):
            return None
        return place

    return find


def _by_number(first_column: int) -> _Finder:
    def find(answer: Side, options: list[Side]) -> int | None:
        text = answer.text or ""
        if not re.fullmatch("[1-9]", text):
            return None
        return _in_column(options, first_column + int(text) - 1)

    return find


def _in_column(options: list[Side], column: int) -> int | None:
    return next((n for n, side in enumerate(options) if side.place.cell == column), None)


def _check_options(batch: Batch, options: list[Side]) -> None:
    for number, side in enumerate(options):
        if any(side.look == other.look for other in options[:number]):
            message = f"{side.quoted} is among this row's options twice"
            batch.problems.warn("same-answer", message, side.place, "change one, or delete it.")
    if len(options) == 1:
        message = "this row has only one option, which gives its answer away"
        batch.problems.warn("gives-away", message, options[0].place, "add more, or delete it.")


def _report_missing(batch: Batch, answer: Side, options: list[Side]) -> None:
    message = f"the answer {answer.quoted} is not among this row's options"
    mend = (
        f"write it just as its option is, such as {options[0].quoted}, or give that one's letter."
    )
    batch.problems.error("not-an-option", message, answer.place, mend)
