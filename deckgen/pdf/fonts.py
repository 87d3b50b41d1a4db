"""The glyphs that a document uses, embedded as font subsets (ISO 32000-1, sections 9.6 to 9.10)."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from deckgen.pdf.glyphs import Cluster, Composite, bounds, join_glyphs, outline
from deckgen.pdf.operators import number, numbers, utf16_hex
from deckgen.pdf.truetype import can_hold, font_program
from deckgen.pdf.typeface import Font

# Gives a font resource's name, the string that draws a cluster, and the kerning to add after it.
Encoder = Callable[[Cluster], tuple[str, str, int]]


class EmbeddedFonts:
    """Hands out character codes as a document is drawn, and embeds their glyphs on saving."""

    def __init__(self) -> None:
        self._subsets: dict[str, Subset] = {}
        self._open: dict[tuple[Font, type[Subset]], str] = {}
        self._codes: dict[tuple[Font, Composite, str], tuple[str, str]] = {}
        self.encoder = cache(self._encoder)

    def _encoder(self, font: Font, rise: int, right_to_left: bool) -> Encoder:
        """It is called for every letter of a document, so it remembers its answers."""

        @cache
        def encode(cluster: Cluster) -> tuple[str, str, int]:
            composite, kerning = join_glyphs(font, cluster.glyphs, rise)
            # Readers take the characters of a line as left to right, and then turn words round.
            text = cluster.text[::-1] if right_to_left else cluster.text
            name, code = self._code(font, composite, text or " ")
            return name, f"<{code}>", kerning

        return encode

    def _code(self, font: Font, composite: Composite, text: str) -> tuple[str, str]:
        """A font resource's name, and the hex code that draws `composite` and reads as `text`."""
        key = font, composite, text
        if key not in self._codes:
            kind = TrueTypeSubset if can_hold(font, composite) else OutlineSubset
            name = self._subset_with_room(font, kind)
            self._codes[key] = name, self._subsets[name].add(composite, text)
        return self._codes[key]

    def _subset_with_room(self, font: Font, kind: "type[Subset]") -> str:
        name = self._open.get((font, kind))
        if name is None or self._subsets[name].is_full:
            name = self._open[font, kind] = f"T{len(self._subsets) + 1}"
            self._subsets[name] = kind(font)
        return name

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


class Subset(ABC):
    """Each code stands for a composite and its text, since one can mean different things."""

    code_bytes: int
    capacity: int

    def __init__(self, font: Font) -> None:
        self.font = font
        self.composites: list[
            Composite
        ] = []  # Code n is at index n - 1: code 0 means "not defined".
        self._texts: list[str] = []

    @property
    def is_full(self) -> bool:
        return len(self.composites) == self.capacity

    def add(self, composite: Composite, text: str) -> str:
        self.composites.append(composite)
        self._texts.append(text[:128])  # A code may stand for 512 bytes of UTF-16 at most.
        return self._hex(len(self.composites))

    @abstractmethod
    def dictionary(self) -> dict[str, object]: ...

    def _hex(self, code: int) -> str:
        return code.to_bytes(self.code_bytes).hex()

    def _name(self) -> str:
        """The font's name, after the six capitals that tell one subset from another."""
        # Spelt as every version has hashed it, so that a deck keeps giving the same bytes.
        glyphs = repr(self.composites).replace("Composite", "Figure").replace("Component", "Part")
        digest = zlib.crc32(f"({glyphs}, {self._texts})".encode())
        tag = "".join(chr(ord("A") + digest // 26**place % 26) for place in range(6))
        return f"/{tag}+{self.font.postscript_name}"

    def _thousandths(self, *lengths: int) -> list[float]:
        return [1000 * length / self.font.units_per_em for length in lengths]

    def _widths(self) -> list[str]:
        return [number(width) for width in self._thousandths(*(c.advance for c in self.composites))]

    def _box(self) -> str:
        left, bottom, right, top = zip(
            *(bounds(self.font, c) for c in self.composites), strict=True
        )
        return f"[{numbers(*self._thousandths(min(left), min(bottom), max(right), max(top)))}]"

    def _descriptor(self) -> dict[str, object]:
        return {
            "Type": "/FontDescriptor",
            "FontName": self._name(),
            "Flags": 4,  # Symbolic: no standard encoding applies.
            "FontBBox": self._box(),
            "ItalicAngle": -12 if self.font.italic else 0,
            # Readers use these only to highlight text, which styles best at one height.
            "Ascent": 900,
            "Descent": -250,
            "CapHeight": 710,
            "StemV": 80,
        }

    def _to_unicode(self) -> bytes:
        pairs = [f"<{self._hex(n)}> <{utf16_hex(text)}>" for n, text in enumerate(self._texts, 1)]
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange",
            f"<{'00' * self.code_bytes}> <{'ff' * self.code_bytes}>",
            "endcodespacerange",
        ]
        for start in range(0, len(pairs), 100):  # The most that one section may hold.
            section = pairs[start : start + 100]
            lines += [f"{len(section)} beginbfchar", *section, "endbfchar"]
        lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
        return "\n".join(lines).encode()


class TrueTypeSubset(Subset):
    """A Type 0 font that holds a cut-down TrueType file."""

    code_bytes = 2
    capacity = 0x4000  # The components need glyph numbers too, and there are only 65,535.

    def dictionary(self) -> dict[str, object]:
        program, new_ids = font_program(self.font, self.composites)
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": self._name(),
            "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            "FontDescriptor": self._descriptor() | {"FontFile2": program},
            "CIDToGIDMap": b"".join(glyph.to_bytes(2) for glyph in [0, *new_ids]),
            "W": [1, self._widths()],
        }
        return {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": self._name(),
            "Encoding": "/Identity-H",
            "DescendantFonts": [descendant],
            "ToUnicode": self._to_unicode(),
        }


class OutlineSubset(Subset):
    """A Type 3 font of drawings: for CFF and variable fonts, and what TrueType cannot hold."""

    code_bytes = 1
    capacity = 255

    def dictionary(self) -> dict[str, object]:
        drawings = {f"g{code}": self._drawing(c) for code, c in enumerate(self.composites, 1)}
        return {
            "Type": "/Font",
            "Subtype": "/Type3",
            "Name": self._name(),
            "FontDescriptor": self._descriptor(),
            "FontBBox": self._box(),
            "FontMatrix": "[0.001 0 0 0.001 0 0]",
            "FirstChar": 1,
            "LastChar": len(self.composites),
            "Widths": self._widths(),
            "Encoding": {"Differences": [1, *(f"/{name}" for name in drawings)]},
            "CharProcs": drawings,
            "Resources": {},
            "ToUnicode": self._to_unicode(),
        }

    def _drawing(self, composite: Composite) -> bytes:
        metrics = numbers(*self._thousandths(composite.advance, 0, *bounds(self.font, composite)))
        return f"{metrics} d1\n{outline(self.font, composite)}".encode()
