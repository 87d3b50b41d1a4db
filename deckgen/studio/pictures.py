"""Pictures of cards and pages, rendered from their PDF when a browser first asks for them."""

import secrets
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from threading import RLock
from typing import TypeAlias
from weakref import WeakValueDictionary

from PIL.Image import Image

from deckgen.export.render import render_face
from deckgen.faces.faces import Drawing
from deckgen.pdf.pixels import render_page

# Held while anything is laid out or drawn: faces, fonts and wordings are for one thread at a time.
RENDER_LOCK = RLock()

CARD_PIXELS = 560
PAGE_DPI = 100
MOST_REFILLS = 5000


class PreviewCache:
    """Pictures that never change, so that a browser may keep them."""

    def __init__(self, cache_id: str = "") -> None:
        self.id = cache_id or secrets.token_hex(8)
        self._draw: dict[str, Callable[[], Image]] = {}
        self.png = lru_cache(maxsize=128)(self._png)

    def __contains__(self, name: str) -> bool:
        return name in self._draw

    def face(self, name: str, drawing: Callable[[], Drawing]) -> str:
        """Add a picture, and return its address."""

        def draw() -> Image:
            face = drawing()
            return render_face(face, CARD_PIXELS * 72 / max(face.width, face.height))

        return self._add(name, draw)

    def page(self, name: str, pdf: Callable[[], bytes], index: int) -> str:
        return self._add(name, lambda: render_page(pdf(), index, PAGE_DPI))

    def _add(self, name: str, draw: Callable[[], Image]) -> str:
        self._draw.setdefault(name, draw)
        return f"/pictures/{self.id}/{name}.png"

    def _png(self, name: str) -> bytes:
        with RENDER_LOCK:
            image = self._draw[name]()
        stream = BytesIO()
        # It has no distance to travel, so speed matters more than size.
        image.save(stream, "PNG", compress_level=1)
        return stream.getvalue()


# Adds a cache's pictures again, from the deck as it is now. It holds only a few plain values.
Refill: TypeAlias = Callable[[PreviewCache], object]


class PreviewCaches:
    """A cache lasts while something holds it, or while it is among the newest for its purpose.

    After that it is refilled on demand, so that a page left open in another tab keeps its pictures.
    """

    def __init__(self) -> None:
        self._by_id: WeakValueDictionary[str, PreviewCache] = WeakValueDictionary()
        self._newest: dict[str, deque[PreviewCache]] = {}
        self._refills: dict[str, Refill] = {}

    def new(self, purpose: str, refill: Refill | None = None) -> PreviewCache:
        with RENDER_LOCK:
            cache = self._keep(purpose, PreviewCache())
            if refill:
                self._refills[cache.id] = refill
            if len(self._refills) > MOST_REFILLS:
                del self._refills[next(iter(self._refills))]
            return cache

    def get(self, cache_id: str) -> PreviewCache | None:
        """Raises DeckError or UsageError if it must be refilled, and no longer can be."""
        with RENDER_LOCK:
            cache = self._by_id.get(cache_id)
            if cache is None and cache_id in self._refills:
                self._refills[cache_id](cache := PreviewCache(cache_id))
                self._keep("refilled", cache)
            return cache

    def _keep(self, purpose: str, cache: PreviewCache) -> PreviewCache:
        self._by_id[cache.id] = cache
        self._newest.setdefault(purpose, deque(maxlen=6)).append(cache)
        return cache
