"""The fonts of one PDF. All use of reportlab's internals for fonts is here."""

from collections.abc import Callable
from functools import cache
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from deckgen.typeset.figures import Figure, join_glyphs
from deckgen.typeset.font import Font
from deckgen.typeset.shaping import Cluster
from deckgen.typeset.subsets import OutlineSubset, Subset, TrueTypeSubset

# Gives a font resource's name, the string that draws a cluster, and the kerning to add after it.
Encoder = Callable[[Cluster], tuple[str, str, int]]


class EmbeddedFonts:
    """Hands out character codes as a document is drawn, and embeds their glyphs on saving."""

    def __init__(self) -> None:
        self._subsets: dict[str, Subset] = {}
        self._open: dict[Font, str] = {}
        self._codes: dict[tuple[Font, Figure, str], tuple[str, str]] = {}
        self.encoder = cache(self._encoder)

    def _encoder(self, font: Font, rise: int, right_to_left: bool) -> Encoder:
        """It is called for every letter of a document, so it remembers its answers."""

        @cache
        def encode(cluster: Cluster) -> tuple[str, str, int]:
            figure, kerning = join_glyphs(font, cluster.glyphs, rise)
            # Readers take the characters of a line as left to right, and then turn words round.
            text = cluster.text[::-1] if right_to_left else cluster.text
            name, code = self._code(font, figure, text or " ")
            return name, f"<{code}>", kerning

        return encode

    def _code(self, font: Font, figure: Figure, text: str) -> tuple[str, str]:
        """A font resource's name, and the code in hex that draws `figure` and reads as `text`."""
        key = font, figure, text
        if key not in self._codes:
            name = self._subset_with_room(font)
            self._codes[key] = name, self._subsets[name].add(figure, text)
        return self._codes[key]

    def _subset_with_room(self, font: Font) -> str:
        if font not in self._open or self._subsets[self._open[font]].is_full:
            name = self._open[font] = f"T{len(self._subsets) + 1}"
            kind = TrueTypeSubset if font.is_static_truetype else OutlineSubset
            self._subsets[name] = kind(font)
        return self._open[font]

    def addObjects(self, document: Any) -> None:
        """Called by reportlab. Pages and forms all share the dictionary of basic fonts."""
        resources = document.idToObject[pdfdoc.BasicFonts].dict
        for name, subset in self._subsets.items():
            resources[name] = _convert(subset.dictionary(), document)


def fonts_of(canvas: Canvas) -> EmbeddedFonts:
    delayed = canvas._doc.delayedFonts  # type: ignore[attr-defined]
    fonts = next((entry for entry in delayed if isinstance(entry, EmbeddedFonts)), None)
    if fonts is None:
        fonts = EmbeddedFonts()
        delayed.append(fonts)
    return fonts


def _convert(value: object, document: Any) -> Any:
    """Turn plain values into reportlab's: bytes are a stream, and a str is PDF syntax."""
    if isinstance(value, dict):
        converted = {key: _convert(item, document) for key, item in value.items()}
        dictionary = pdfdoc.PDFDictionary(converted)
        return document.Reference(dictionary) if "Type" in value else dictionary
    if isinstance(value, list):
        return pdfdoc.PDFArray([_convert(item, document) for item in value])
    if isinstance(value, bytes):
        is_font_program = value.startswith(b"\0\1\0\0")
        header = pdfdoc.PDFDictionary({"Length1": len(value)} if is_font_program else {})
        return document.Reference(pdfdoc.PDFStream(header, value, [pdfdoc.PDFZCompress]))
    return value
