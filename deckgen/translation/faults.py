"""What can be wrong with one translation, whatever room or fonts it is given."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.deck.limits import MAX_TEXT_LENGTH
from deckgen.messages import Message, fill, literal_pieces, placeholders_in
from deckgen.translation.plurals import Plurals
from deckgen.typeset import parse_markup, plain_text

# These keep a text that fills other texts from multiplying beyond the deck's limits.
_LONGEST, _MOST_GROWTH, _MOST_REPEATS = 2000, 4, 2


class Fault(NamedTuple):
    code: str
    message: str
    mend: str
    form: int = 0


def fault_in(message: Message, forms: Sequence[str], plurals: Plurals) -> Fault | None:
    """The first reason why these forms cannot be printed in place of the message."""
    if message.plural is None and len(forms) != 1:
        return Fault("plural-forms", "this text has no plural", "give it one translation.")
    if message.plural is not None and len(forms) != plurals.count:
        said = f"this has {len(forms)} plural forms, and the language has {plurals.count}"
        each = "; ".join(f"[{n}] for {plurals.examples(n)}" for n in range(plurals.count))
        return Fault("plural-forms", said, f"give these: {each}")
    for number, form in enumerate(forms):
        if not form.strip():
            said = f"the form for {plurals.examples(number)} is empty"
            return Fault("plural-forms", said, "fill in every form, even if it repeats.", number)
        is_single = message.plural is not None and plurals.is_for_one_number(number)
        for fault in _faults(message, form, is_single):
            return fault._replace(form=number)
    return None


def can_be_filled(message: Message, forms: Sequence[str]) -> bool:
    """Whether these forms are sound, though they may leave out a placeholder that is new."""
    for form in forms:
        used = " ".join(f"{{{n}}}" for n in message.placeholders if n in placeholders_in(form))
        if not form.strip() or any(_faults(Message(message.key, used), form, False)):
            return False
    return True


def _faults(message: Message, form: str, is_single: bool) -> Iterator[Fault]:
    sources = [message.text, message.plural or message.text]
    longest = min(max(_LONGEST, _MOST_GROWTH * max(map(len, sources))), MAX_TEXT_LENGTH)
    if len(form) > longest:
        said = f"this translation is longer than the limit of {longest:,} characters"
        yield Fault("limit", said, "shorten it.")
    yield from _placeholder_faults(message, form, is_single)
    yield from _markup_faults(sources, form)


def _placeholder_faults(message: Message, form: str, is_single: bool) -> Iterator[Fault]:
    used, singular = Counter(placeholders_in(form)), Counter(placeholders_in(message.text))
    plural = Counter(placeholders_in(message.plural or message.text))
    needed = [n for n in plural if not is_single or (n in singular and n != message.count)]
    absent = [name for name in needed if name not in used]
    known = ", ".join(f"{{{name}}}" for name in absent or message.placeholders)
    for name, times in used.items():
        if name not in message.placeholders:
            mend = f"leave the words in braces as they are: {known}." if known else "remove it."
            yield Fault("placeholder", f"the source has no `{{{name}}}`", mend)
        if times > max(singular[name], plural[name], 1) + _MOST_REPEATS:
            yield Fault("placeholder", f"this has `{{{name}}}` {times} times", "use it less often.")
    for name in absent:
        mend = f"put {{{name}}} back, exactly so: deckgen fills it in."
        yield Fault("placeholder", f"this translation leaves out `{{{name}}}`", mend)
    if _odd_braces(form) and not _odd_braces(f"{message.text} {message.plural}"):
        mend = "remove it, or write it twice to print it."
        yield Fault("placeholder", "this translation has a brace that belongs to nothing", mend)


def _odd_braces(text: str) -> bool:
    return any("{" in piece or "}" in piece for piece in literal_pieces(text))


def _markup_faults(sources: list[str], form: str) -> Iterator[Fault]:
    translated, *originals = map(_filled, (form, *sources))
    for icon in sorted(_icons(originals[0]) & _icons(originals[1]) - _icons(translated)):
        mend = f"put :{icon}: back, exactly so: it prints as a picture."
        yield Fault("markup", f"this translation leaves out the icon `:{icon}:`", mend)
    # A tilde is ordinary punctuation in some languages, unless the source uses it as markup.
    has_shifts = any(span.shift in ("sub", "super") for span in parse_markup(originals[0]))
    for mark in "*~^" if has_shifts else "*":
        if _unpaired(translated, mark) > max(_unpaired(each, mark) for each in originals):
            mend = f"put the same marks tight against both ends of the words, or write \\{mark}."
            yield Fault("markup", f"a `{mark}` here has no partner, and would be printed", mend)


def _filled(text: str) -> str:
    return fill(text, dict.fromkeys(placeholders_in(text), "x"))


def _icons(markup: str) -> set[str]:
    return {span.icon for span in parse_markup(markup) if span.icon} if ":" in markup else set()


def _unpaired(markup: str, mark: str) -> int:
    return plain_text(re.sub(r"\\.", "x", markup)).count(mark) if mark in markup else 0
