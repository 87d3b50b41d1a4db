"""All that a running studio remembers."""

from pathlib import Path

from deckgen.faces.faces import Ink
from deckgen.studio.decks import Shelved, decks_in
from deckgen.studio.editions import Edition
from deckgen.studio.jobs import Jobs
from deckgen.studio.pictures import PRESS, Albums
from deckgen.studio.previews import Document, Preview
from deckgen.studio.watching import stamp_of

MOST_PREVIEWS = 40


class Workshop:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.albums, self.jobs = Albums(), Jobs()
        # What the Author page last showed without errors. A preview keeps its pictures alive.
        self.good_cards: dict[Edition, Preview] = {}
        self.good_booklets: dict[Edition, tuple[Preview, list[Document]]] = {}
        self._previews: dict[tuple[Edition, Ink], Preview] = {}

    def decks(self) -> dict[str, Shelved]:
        return decks_in(self.folder)

    def stamp(self, edition: Edition) -> str:
        return stamp_of(edition.deck.folder)

    def preview(self, edition: Edition, ink: Ink = "color") -> Preview:
        """Of the files as they are now. Raises DeckError or UsageError."""
        with PRESS:
            # Taken before the files are read, so that a save meanwhile is noticed next time.
            stamp = self.stamp(edition)
            preview = self._previews.pop((edition, ink), None)
            if preview is None or preview.stamp != stamp:
                preview = Preview(edition, ink, stamp, self.albums.new())
            self._previews[edition, ink] = preview
            if len(self._previews) > MOST_PREVIEWS:
                del self._previews[next(iter(self._previews))]
            return preview

    def close(self) -> None:
        self.jobs.stop_all()
