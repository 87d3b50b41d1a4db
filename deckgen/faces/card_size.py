"""Find the size of card on which two languages fit, by laying the cards out at larger sizes."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from deckgen.deck.model import CardSet, Deck
from deckgen.deck.schema import SIZES_MM
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Problems
from deckgen.faces.faces import Faces
from deckgen.source.values import Entries

_GROWTHS = (1.1, 1.2, 1.3, 1.4, 1.5, 1.75, 2, 2.5, 3, 4)
# What fits on both A4 and Letter with the usual margins, upright.
_LARGEST_MM = 180, 240

Size = tuple[float, float]


def refuse_misfits(faces: Faces) -> None:
    """Raises DeckError, with one error for all the texts that lack room."""
    found = faces.problems.diagnostics
    misfits = [each for each in found if each.code == "does-not-fit"]
    if misfits:
        first, more = misfits[0], len(misfits) - 1
        message = f"with two languages, {first.message}"
        if more:
            message += f". The same goes for {more:,} more text{'s' * (more > 1)}"
        one = replace(first, message=message, mend=_size_advice(faces))
        raise DeckError([*(each for each in found if each.code != "does-not-fit"), one])


def advise_on_misfits(faces: Faces) -> None:
    """Raises DeckError, with a size that is known to work in each mend.

    A ready-made game's cards have a shape to keep, which the usual advice would lose.
    """
    found = faces.problems.diagnostics
    if any(each.code == "does-not-fit" for each in found):
        options = _size_options(faces)
        mend = f"shorten it, or use larger cards: `{options}`." if options else "shorten it."
        raise DeckError(replace(d, mend=mend) if d.code == "does-not-fit" else d for d in found)


def _size_advice(faces: Faces) -> str:
    options = _size_options(faces)
    if options is None:
        return "shorten this card's texts, as no card that fits on a sheet has room for both."
    if not options:
        return "shorten this card's texts."
    return f"both languages fit on larger cards: use `{options}`."


def _size_options(faces: Faces) -> str | None:
    """The options with which every card fits, if there are any."""
    deck, options = faces.wording.deck, []
    for each in (each for each in deck.sets if not _fits(faces, each, each.size_mm)):
        name = next((name for name, size in _larger(each.size_mm) if _fits(faces, each, size)), "")
        if not name:
            return None
        is_alone = [other for other in deck.sets if not _has_own_size(deck, other)] == [each]
        options.append(f"--size {name}" if is_alone else f"--size {each.id}={name}")
    return " ".join(options)


def _fits(faces: Faces, card_set: CardSet, size: Size) -> bool:
    deck, problems = faces.wording.deck, Problems()
    sets = tuple(replace(each, size_mm=size) if each is card_set else each for each in deck.sets)
    wording = Wording(replace(deck, sets=sets), faces.wording.catalogue)
    trial = Faces(wording, faces.typesetter, problems, faces.ink)
    for card in card_set.cards:
        trial.front(card)
        trial.back(card)
        if problems.has_errors and any(d.code == "does-not-fit" for d in problems.diagnostics):
            return False
    return True


def _larger(size: Size) -> Iterator[tuple[str, Size]]:
    """Each as `--size` takes it, from the smallest up."""
    width, height = size
    sizes: dict[str, Size] = {} if width >= height else dict(SIZES_MM)
    for growth in _GROWTHS:
        grown = ceil(width * growth), ceil(height * growth)
        sizes[f"{grown[0]}x{grown[1]}mm"] = grown
    for name, each in sorted(sizes.items(), key=lambda item: item[1][0] * item[1][1]):
        is_larger = each != size and each[0] >= width and each[1] >= height
        if is_larger and min(each) <= _LARGEST_MM[0] and max(each) <= _LARGEST_MM[1]:
            yield name, each


def _has_own_size(deck: Deck, card_set: CardSet) -> bool:
    sets = deck.source.get("sets")
    written = sets.get(card_set.id) if isinstance(sets, Entries) else None
    return isinstance(written, Entries) and "size" in written
