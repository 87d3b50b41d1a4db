"""Which decks a site shows, and in which languages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike

from deckgen.deck.locate import is_bare_table, locate
from deckgen.deck.model import Deck
from deckgen.deck.spreadsheet.reading import TableOptions
from deckgen.diagnostics import UsageError
from deckgen.files import as_disks_see, free_name
from deckgen.publish.pictures import ASSETS
from deckgen.translation.languages import ENGLISH, fallbacks, name_of, read_code
from deckgen.translation.lookup import Translation, load_translation, translation_for
from deckgen.translation.paths import deck_catalogues, languages_of, table_file


@dataclass(frozen=True)
class Title:
    """A deck in each of the languages that it is published in, and its folder in the site."""

    folder: str
    translations: tuple[Translation, ...]

    @property
    def deck(self) -> Deck:
        return self.translations[0].wording.deck


def choose_titles(
    decks: Sequence[str | PathLike[str]],
    languages: Sequence[str],
    variant: str | None,
    strict: bool,
    reading: tuple[TableOptions, Mapping[str, str]],
    note: Callable[[str], None],
) -> list[Title]:
    """With no `languages`, all that each deck has. Raises DeckError or UsageError."""
    codes = list(dict.fromkeys(map(read_code, languages)))
    titles, taken, offered = list[Title](), {as_disks_see(ASSETS)}, set[str]()
    for name in {locate(each).resolve(): each for each in decks}.values():
        deck = load_translation(
            name, variant, _written_in(name, codes), False, *reading
        ).wording.deck
        own = languages_of(deck)
        chosen = [code for code in codes if set(fallbacks(code)) & set(own)] if codes else own
        offered.update(chosen)
        if lacking := [name_of(code) for code in codes if code not in chosen]:
            instead = "" if chosen else f", so it is published in {name_of(deck.language)}"
            note(f"{deck.name} has no translation into {' or '.join(lacking)}{instead}.")
        folder = free_name(deck.name, "deck", lambda each: as_disks_see(each) in taken)
        taken.add(as_disks_see(folder))
        translations = (translation_for(deck, code, strict) for code in chosen or own[:1])
        titles.append(Title(folder, tuple(translations)))
    if missing := [code for code in codes if code not in offered]:
        raise UsageError(
            f"No deck here has a translation into {name_of(missing[0])}. "
            f"To start one, run `deckgen translate DECK {missing[0]}`."
        )
    return titles


def _written_in(deck: str | PathLike[str], codes: Sequence[str]) -> str | None:
    """As in a build, a table is in the language that is asked for, unless it has one of them."""
    path = locate(deck)
    if not (codes and is_bare_table(path)):
        return None
    general = [each for code in codes for each in fallbacks(code)]
    has_one = any(deck_catalogues([table_file(path)], code, None) for code in general)
    return None if has_one or ENGLISH in codes else codes[0]
