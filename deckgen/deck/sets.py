"""Group cards into sets. A set's name is that of its PDF, so it must be safe as a file's name."""

from deckgen.deck.cards import MAIN_SET
from deckgen.deck.fields import title_for
from deckgen.deck.model import Card, CardSet
from deckgen.deck.schema import SIZES_MM, DeckFile, SetEntry
from deckgen.diagnostics import Place, Problems
from deckgen.files import as_disks_see, is_safe_name

MAX_SETS = 100

_KIT_FILES = ("rules", "guide", "reference", "box")


def card_sets(file: DeckFile, cards: tuple[Card, ...], problems: Problems) -> tuple[CardSet, ...]:
    if len(file.sets) > MAX_SETS:
        message = f"the deck has more than the limit of {MAX_SETS} sets"
        problems.error("limit", message, list(file.sets)[MAX_SETS].place, "merge some of them.")
        return ()
    sets = []
    taken = set(_KIT_FILES)
    entries: dict[str, SetEntry | None] = {MAIN_SET: None}
    entries.update(file.sets.items())
    for name, entry in entries.items():
        place = (entry or file).place
        _claim_file_name(name, taken, place, problems)
        title = title_for(entry.title if entry else None, f"sets.{name}.title", name)
        members = tuple(card for card in cards if card.set == name and card.copies)
        if members:
            size = (entry and entry.size) or file.size or SIZES_MM["poker"]
            flip = (entry.flip if entry else None) or file.flip or "long"
            is_handout = bool(entry and entry.handout)
            sets.append(CardSet(str(name), place, title, size, flip, members, is_handout))
    return tuple(sets)


def _claim_file_name(name: str, taken: set[str], place: Place, problems: Problems) -> None:
    # Turkish kır and kir are two words, and two files, though both are KIR in capitals.
    plain = "ı".join(map(as_disks_see, name.split("ı")))
    mend = "give this set another name."
    if plain in taken:
        problems.error("duplicate", f"the kit already has a file called {name}.pdf", place, mend)
    elif not is_safe_name(name):
        problems.error("invalid", f"not every computer can have a file {name}.pdf", place, mend)
    taken.add(plain)
