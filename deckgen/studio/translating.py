"""How each text of a translation stands, by all that a build would hold against it."""

from dataclasses import dataclass

from deckgen.diagnostics import Diagnostic, Problems
from deckgen.faces.faces import Faces, typesetter_of
from deckgen.studio.editions import Edition
from deckgen.translation.editor import CatalogueEditor, Item
from deckgen.translation.layers import State
from deckgen.translation.review import missing_glyphs, sheet_faults

# More changed texts than this are judged by laying out the whole deck once.
_MOST_TRIED_SINGLY = 5


@dataclass(frozen=True)
class Standing:
    item: Item
    problems: tuple[Diagnostic, ...]

    @property
    def state(self) -> State:
        return "broken" if self.problems else self.item.state


class Translating:
    """Keep one for as long as the deck is unchanged. Raises DeckError or UsageError."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self.editor = CatalogueEditor(edition.load(), edition.language or "", edition.deck.home)
        self._faults: dict[tuple[str, tuple[str, ...]], tuple[Diagnostic, ...]] = {}

    def standings(self) -> list[Standing]:
        items = self.editor.items()
        unknown = [i for i in items if i.state == "translated" and _key(i) not in self._faults]
        found = self._all_faults() if len(unknown) > _MOST_TRIED_SINGLY else None
        for item in unknown:
            if found is None or item.variant:
                faults = self.editor.try_draft(item.id, item.repeated or item.forms).problems
            else:
                faults = (found[item.key],) if item.key in found else ()
            self._faults[_key(item)] = faults
        return [Standing(item, self._problems(item)) for item in items]

    def _problems(self, item: Item) -> tuple[Diagnostic, ...]:
        if item.problem:
            return (item.problem,)
        return self._faults[_key(item)] if item.state == "translated" else ()

    def _all_faults(self) -> dict[str, Diagnostic]:
        """By key. Until there is a catalogue, only deckgen's own words are translated."""
        if not self.editor.has_catalogue:
            return {}
        wording = self._edition.translation().wording
        faces, texts = (
            Faces(wording, typesetter_of(wording), Problems()),
            wording.catalogue.translations,
        )
        uses = faces.text_uses()
        misfits = {key: use.fault for key, each in uses.items() for use in each if use.fault}
        glyphs = {
            k: f for k, text in texts.items() for f in missing_glyphs([text], faces.typesetter)
        }
        own = {
            t.place: k
            for k, t in texts.items()
            if t.place and t.place.file.path == self.editor.path
        }
        if any(key.startswith("sheets.") for key in own.values()):
            faults = sheet_faults(faces, [each.place for each in glyphs.values()])
            misfits |= {own[each.place]: each for each in faults if each.place in own}
        return misfits | glyphs


def _key(item: Item) -> tuple[str, tuple[str, ...]]:
    return item.id, item.repeated or item.forms
