"""All that a running studio remembers."""

from pathlib import Path

from deckgen.faces.faces import Ink
from deckgen.studio.decks import ListedDeck, decks_in, require_writable
from deckgen.studio.editions import Edition
from deckgen.studio.jobs import BackgroundJobs
from deckgen.studio.pictures import RENDER_LOCK, PreviewCaches
from deckgen.studio.previews import DocumentPreview, Preview
from deckgen.studio.watching import stamp_of
from deckgen.translation.editor import CatalogueEditor

MOST_PREVIEWS = 40


class StudioState:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.pictures, self.jobs = PreviewCaches(), BackgroundJobs()
        # What the Author page last showed without errors. A preview keeps its pictures alive.
        self.good_cards: dict[Edition, Preview] = {}
        self.good_booklets: dict[Edition, tuple[Preview, list[DocumentPreview]]] = {}
        self._previews: dict[tuple[Edition, Ink], Preview] = {}
        self._editors: dict[tuple[Edition, str], CatalogueEditor] = {}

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
                preview = Preview(edition, ink, stamp, self.pictures.new("preview"))
            self._previews[edition, ink] = preview
            if len(self._previews) > MOST_PREVIEWS:
                del self._previews[next(iter(self._previews))]
            return preview

    def editor(self, edition: Edition, language: str) -> CatalogueEditor:
        """Only the editor in use is kept. Raises DeckError or UsageError."""
        edition = Edition(edition.deck, None, language)
        with RENDER_LOCK:
            key = edition, stamp_of(edition.deck.folder)
            if key not in self._editors:
                self._editors = {key: CatalogueEditor(edition.load(), language, self.folder)}
            require_writable(self._editors[key].path, self.folder)
            return self._editors[key]

    def close(self) -> None:
        self.jobs.stop_all()
