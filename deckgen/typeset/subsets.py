"""The glyphs that a document uses, as PDF font dictionaries (ISO 32000-1, sections 9.6 to 9.10)."""

import zlib
from abc import ABC, abstractmethod

from deckgen.pdf.operators import number, numbers, utf16_hex
from deckgen.typeset.figures import Figure, bounds
from deckgen.typeset.font import Font
from deckgen.typeset.outlines import figure_path
from deckgen.typeset.truetype import font_program


class Subset(ABC):
    """Each code stands for a figure and its text, since one figure can mean different things."""

    code_bytes: int

    def __init__(self, font: Font) -> None:
        self.font = font
        self.figures: list[Figure] = []  # Code n is at index n - 1: code 0 means "not defined".
        self._texts: list[str] = []

    @property
    def is_full(self) -> bool:
        return len(self.figures) + 1 == 1 << 8 * self.code_bytes

    def add(self, figure: Figure, text: str) -> str:
        self.figures.append(figure)
        self._texts.append(text)
        return self._hex(len(self.figures))

    @abstractmethod
    def dictionary(self) -> dict[str, object]: ...

    def _hex(self, code: int) -> str:
        return code.to_bytes(self.code_bytes).hex()

    def _name(self) -> str:
        """The font's name, after the six capitals that tell one subset from another."""
        digest = zlib.crc32(repr((self.figures, self._texts)).encode())
        tag = "".join(chr(ord("A") + digest // 26**place % 26) for place in range(6))
        return f"/{tag}+{self.font.postscript_name}"

    def _thousandths(self, *lengths: int) -> list[float]:
        return [1000 * length / self.font.units_per_em for length in lengths]

    def _widths(self) -> list[str]:
        return [number(width) for width in self._thousandths(*(f.advance for f in self.figures))]

    def _box(self) -> str:
        left, bottom, right, top = zip(*(bounds(self.font, f) for f in self.figures), strict=True)
        return f"[{numbers(*self._thousandths(min(left), min(bottom), max(right), max(top)))}]"

    def _descriptor(self) -> dict[str, object]:
        return {
            "Type": "/FontDescriptor",
            "FontName": self._name(),
            "Flags": 4,  # Symbolic: no standard encoding applies.
            "FontBBox": self._box(),
            "ItalicAngle": -12 if self.font.italic else 0,
            # Readers use these only to highlight text, which looks best at one height.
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

    def dictionary(self) -> dict[str, object]:
        program, new_ids = font_program(self.font, self.figures)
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
    """A Type 3 font, whose glyphs are drawings. It serves for CFF and variable fonts."""

    code_bytes = 1

    def dictionary(self) -> dict[str, object]:
        drawings = {f"g{code}": self._drawing(f) for code, f in enumerate(self.figures, 1)}
        return {
            "Type": "/Font",
            "Subtype": "/Type3",
            "Name": self._name(),
            "FontDescriptor": self._descriptor(),
            "FontBBox": self._box(),
            "FontMatrix": "[0.001 0 0 0.001 0 0]",
            "FirstChar": 1,
            "LastChar": len(self.figures),
            "Widths": self._widths(),
            "Encoding": {"Differences": [1, *(f"/{name}" for name in drawings)]},
            "CharProcs": drawings,
            "Resources": {},
            "ToUnicode": self._to_unicode(),
        }

    def _drawing(self, figure: Figure) -> bytes:
        metrics = numbers(*self._thousandths(figure.advance, 0, *bounds(self.font, figure)))
        return f"{metrics} d1\n{figure_path(self.font, figure)}".encode()
