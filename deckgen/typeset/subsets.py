"""The glyphs that a document uses, as PDF font dictionaries (ISO 32000-1, sections 9.6 to 9.10)."""

import zlib
from abc import ABC, abstractmethod

import uharfbuzz as hb  # type: ignore[import-untyped]

from .errors import BadFont
from .font import Font
from .operators import number, numbers, utf16_hex
from .outlines import glyph_box, glyph_path

_SHAPING_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"MATH", b"BASE", b"STAT", b"kern")


class Subset(ABC):
    """Each code stands for a glyph and its text, since one glyph can mean different things."""

    code_bytes: int

    def __init__(self, font: Font) -> None:
        self.font = font
        self.glyphs: list[int] = []  # Code n is at index n - 1: code 0 means "not defined".
        self._texts: list[str] = []

    @property
    def is_full(self) -> bool:
        return len(self.glyphs) + 1 == 1 << 8 * self.code_bytes

    def add(self, glyph: int, text: str) -> str:
        self.glyphs.append(glyph)
        self._texts.append(text)
        return self._hex(len(self.glyphs))

    @abstractmethod
    def dictionary(self) -> dict[str, object]: ...

    def _hex(self, code: int) -> str:
        return code.to_bytes(self.code_bytes).hex()

    def _name(self) -> str:
        """The font's name, after the six capitals that tell one subset from another."""
        digest = zlib.crc32(repr((self.glyphs, self._texts)).encode())
        tag = "".join(chr(ord("A") + digest // 26**place % 26) for place in range(6))
        return f"/{tag}+{self.font.postscript_name}"

    def _widths(self) -> list[str]:
        return [number(1000 * self.font.advance(glyph)) for glyph in self.glyphs]

    def _box(self) -> list[int]:
        left, bottom, right, top = zip(*(glyph_box(self.font, g) for g in self.glyphs), strict=True)
        return [min(left), min(bottom), max(right), max(top)]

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
        program, new_ids = self._cut_down()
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

    def _cut_down(self) -> tuple[bytes, list[int]]:
        wanted = hb.SubsetInput()
        wanted.glyph_set.update(self.glyphs)
        wanted.drop_table_tag_set.update([int.from_bytes(tag) for tag in _SHAPING_TABLES])
        wanted.flags = hb.SubsetFlags.NO_LAYOUT_CLOSURE
        try:
            plan = hb.SubsetPlan(self.font.face, wanted)
            program = plan.execute().blob.data
        except (RuntimeError, MemoryError) as error:
            raise BadFont(self.font.path, "it is damaged, and cannot be embedded") from error
        new_ids = plan.old_to_new_glyph_mapping
        return program, [new_ids[glyph] for glyph in self.glyphs]


class OutlineSubset(Subset):
    """A Type 3 font, whose glyphs are drawings. It serves for CFF and variable fonts."""

    code_bytes = 1

    def dictionary(self) -> dict[str, object]:
        return {
            "Type": "/Font",
            "Subtype": "/Type3",
            "Name": self._name(),
            "FontDescriptor": self._descriptor(),
            "FontBBox": self._box(),
            "FontMatrix": "[0.001 0 0 0.001 0 0]",
            "FirstChar": 1,
            "LastChar": len(self.glyphs),
            "Widths": self._widths(),
            "Encoding": {"Differences": [1, *(f"/g{glyph}" for glyph in self.glyphs)]},
            "CharProcs": {f"g{glyph}": self._drawing(glyph) for glyph in self.glyphs},
            "Resources": {},
            "ToUnicode": self._to_unicode(),
        }

    def _drawing(self, glyph: int) -> bytes:
        metrics = numbers(1000 * self.font.advance(glyph), 0, *glyph_box(self.font, glyph))
        return f"{metrics} d1\n{glyph_path(self.font, glyph)}".encode()
