"""All that a running studio remembers."""

from functools import partial
from pathlib import Path

from deckgen.engine.engine import Engine
from deckgen.faces.faces import Ink
from deckgen.studio.decks import ListedDeck, decks_in, require_writable
from deckgen.studio.editing.grid import Grid
from deckgen.studio.editing.opening import open_grid
from deckgen.studio.editions import Edition
from deckgen.studio.jobs import BackgroundJobs
from deckgen.studio.match import Match, Seating
from deckgen.studio.pictures import RENDER_LOCK, PreviewCache, PreviewCaches
from deckgen.studio.previews import DocumentPreview, Preview
from deckgen.studio.translating import Translating
from deckgen.studio.uploads import Uploads
from deckgen.studio.watching import stamp_of

MOST_PREVIEWS = 40
MOST_EDITORS = 4


class StudioState:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.pictures, self.jobs, self.uploads = PreviewCaches(), BackgroundJobs(), Uploads()
        # What the Author page last showed without errors. A preview keeps its pictures alive.
        self.good_cards: dict[Edition, Preview] = {}
        self.good_booklets: dict[Edition, tuple[Preview, list[DocumentPreview]]] = {}
        self.matches: dict[tuple[Engine, Seating], Match] = {}
        self._grid: tuple[str, Grid] | None = None
        self._previews: dict[tuple[Edition, Ink], Preview] = {}
        self._editors: dict[tuple[Edition, str], Translating] = {}

    def decks(self) -> dict[str, ListedDeck]:
        return decks_in(self.folder)

    def stamp(self, edition: Edition) -> str:
        folder = edition.deck.folder
        return stamp_of(folder, folder / "locales", self.folder / "locales")

    def preview(self, edition: Edition, ink: Ink = "color") -> Preview:
        """Of the files as they are now. Raises DeckError or UsageError."""
        with RENDER_LOCK:
            # Taken before the files are read, so that a save meanwhile is noticed next time.
            stamp = self.stamp(edition)
            preview = self._previews.pop((edition, ink), None)
            if preview is None or preview.stamp != stamp:
                refill = partial(_all_faces, edition, ink)
                preview = Preview(edition, ink, stamp, self.pictures.new("preview", refill))
            self._previews[edition, ink] = preview
            if len(self._previews) > MOST_PREVIEWS:
                del self._previews[next(iter(self._previews))]
            return preview

    def preview_or_original(self, edition: Edition) -> Preview:
        """Links carry the language that is being translated, which may have no catalogue yet."""
        original = self.preview(Edition(edition.deck))
        return self.preview(edition) if edition.language in original.languages else original

    def grid(self, deck: ListedDeck) -> Grid:
        """To read, and not to change. Raises DeckError."""
        stamp, kept = stamp_of(deck.folder), self._grid
        if kept is None or kept[0] != stamp:
            self._grid = kept = stamp, open_grid(deck)
        return kept[1]

    def translating(self, deck: ListedDeck, language: str) -> Translating:
        """Raises DeckError or UsageError."""
        edition = Edition(deck, None, language)
        with RENDER_LOCK:
            key = edition, stamp_of(deck.folder, *deck.own_fonts)
            found = self._editors.pop(key, None) or Translating(edition)
            self._editors[key] = found
            if len(self._editors) > MOST_EDITORS:
                del self._editors[next(iter(self._editors))]
            require_writable(found.editor.path, self.folder)
            return found

    def close(self) -> None:
        self.jobs.stop_all()
        self.uploads.close()


def _all_faces(edition: Edition, ink: Ink, cache: PreviewCache) -> None:
    preview = Preview(edition, ink, "", cache)
    for card in preview.deck.cards:
        preview.front(card)
        preview.back(card)
