"""Trace words that cannot be set to where someone wrote them, on a card, a sheet or a page."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from deckgen.diagnostics import Diagnostic, Place
from deckgen.messages import Catalogue, Message
from deckgen.typeset.errors import BadFormula, DoesNotFit, MissingGlyph, TooManyMarks
from deckgen.typeset.markup import parse_markup, plain_text

_QUOTED = 30


class TextFault(NamedTuple):
    """`place` is None if the words were not traced."""

    code: str
    message: str
    place: Place | None
    mend: str
    is_translated: bool = False

    def diagnostic(self, otherwise: Place) -> Diagnostic:
        return Diagnostic("error", self.code, self.message, self.place or otherwise, self.mend)


def trace(
    failure: DoesNotFit | MissingGlyph,
    markup: str,
    where: str,
    catalogue: Catalogue,
    message: Message | None = None,
    suspects: Iterable[Message] | None = None,
) -> list[TextFault]:
    """At least one fault: at the translation to blame, or else at the `message` that was said.

    `where` is such as "in the booklet". Words that were put together from many texts give those as
    `suspects`, and get a fault at each one that has the missing letter.
    """
    what = f"{_quoted(_plain(markup))} {where}"
    letter = _culprit(failure)
    is_own = message is not None and _is_authors_own(message, markup, letter, catalogue)
    translation = None if is_own else catalogue.origin(markup, letter, message)
    place = translation or (message.place if message else None)
    if isinstance(failure, DoesNotFit):
        said = f"{what} does not fit, even at {failure.min_size:g} pt"
        mend = f"{cut_advice(failure, markup) or 'shorten it'}."
        return [TextFault("does-not-fit", said, place, mend, translation is not None)]
    if isinstance(failure, BadFormula):
        code, said = "formula", f"{failure.reason}, in the formula {_quoted(letter)} {where}"
        place = place and place.at_word(letter)
    else:
        is_piled_up = isinstance(failure, TooManyMarks)
        why = (
            "a letter has too many marks" if is_piled_up else f"no font has “{failure.characters}”"
        )
        code, said = "missing-glyph", f"{why} (U+{ord(letter):04X}), in {what}"
    fault = TextFault(code, said, place, failure.advice, translation is not None)
    if translation or suspects is None:
        return [fault]
    return list(_at_each_use(fault, letter, catalogue, suspects)) or [fault]


def too_wide(formulas: Iterable[str]) -> BadFormula:
    """For running text that overflows its column at any size. The longest formula is blamed."""
    reason = "a part that cannot be broken is too wide"
    return BadFormula(reason, "split it into smaller formulas.", max(formulas, key=len))


def cut_advice(failure: DoesNotFit, markup: str) -> str:
    """Empty if not even a letter fits."""
    length = len(_plain(markup))
    if any(span.maths for span in parse_markup(markup)):
        return "shorten it, or split its formula into several"
    fitting = int(length * failure.fitting_share)
    return f"cut it from {length} characters to about {fitting}" if fitting else ""


def _culprit(failure: DoesNotFit | MissingGlyph) -> str:
    """The letter or the formula to look for."""
    if isinstance(failure, DoesNotFit):
        return ""
    return failure.characters if isinstance(failure, BadFormula) else failure.characters[0]


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= _QUOTED else text[: _QUOTED - 1] + '…'}”"


def _is_authors_own(message: Message, markup: str, letter: str, catalogue: Catalogue) -> bool:
    """Whether the fault is in untranslated words, though a translation may happen to match some."""
    if message.place is None or catalogue.find(message):
        return False
    return letter in message.text if letter else 2 * len(message.text) > len(markup)


def _plain(markup: str) -> str:
    return " ".join(plain_text(markup).split())


def _at_each_use(
    fault: TextFault, letter: str, catalogue: Catalogue, suspects: Iterable[Message]
) -> Iterator[TextFault]:
    for key, translated in catalogue.translations.items():
        if letter in "".join(translated.forms):
            said = f"{fault.message}, from the {catalogue.language} translation of `{key}`"
            yield fault._replace(message=said, place=translated.place, is_translated=True)
            return
    for each in suspects:
        if each.place and letter in f"{each.text}{each.plural or ''}":
            yield fault._replace(place=_at_letter(letter, each.place))


def _at_letter(letter: str, start: Place) -> Place:
    """A text may run over many lines of its file."""
    lines = enumerate(start.file.text.split("\n")[start.line - 1 :], start.line)
    number = next((n for n, line in lines if letter in line), start.line)
    return (start if number == start.line else Place(start.file, number)).at_word(letter)
