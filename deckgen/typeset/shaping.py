"""Turning characters into positioned glyphs, with HarfBuzz. Lengths are in ems."""

from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from .characters import without_break_hints
from .font import Font


class Glyph(NamedTuple):
    id: int
    advance: float
    x_offset: float
    y_offset: float


class Cluster(NamedTuple):
    """Characters and the glyphs that draw them, which cannot be told apart any further."""

    start: int
    text: str
    glyphs: tuple[Glyph, ...]
    advance: float


class Shaped(NamedTuple):
    """Clusters from left to right, and how far their ink reaches from the baseline."""

    clusters: tuple[Cluster, ...]
    width: float
    bottom: float
    top: float


@cache
def script_of(character: str) -> str:
    """An ISO 15924 code, or nothing for the digits, marks and punctuation that scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or ""


@lru_cache(maxsize=8192)
def shape(
    text: str,
    font: Font,
    script: str,
    language: str,
    right_to_left: bool,
    context: tuple[str, str],
) -> Shaped:
    """`context` is the text on either side, to which Arabic letters join."""
    before, after = context
    buffer = hb.Buffer()
    buffer.add_str(before + text + after, len(before), len(text))
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.script = script or "Latn"
    buffer.language = language or "und"
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(font.shaper, buffer)

    em = font.units_per_em
    starts = [info.cluster - len(before) for info in buffer.glyph_infos]
    glyphs = [
        Glyph(info.codepoint, at.x_advance / em, at.x_offset / em, at.y_offset / em)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)
    ]
    heights = [edge + glyph.y_offset for glyph in glyphs for edge in font.ink(glyph.id)] or [0]
    width = sum(glyph.advance for glyph in glyphs)
    return Shaped(_clusters(text, starts, glyphs), width, min(heights), max(heights))


def _clusters(text: str, starts: list[int], glyphs: list[Glyph]) -> tuple[Cluster, ...]:
    ends = dict(pairwise([*sorted(set(starts)), len(text)]))
    clusters = []
    for start, members in groupby(zip(starts, glyphs, strict=True), key=lambda pair: pair[0]):
        own = tuple(glyph for _, glyph in members)
        characters = without_break_hints(text[start : ends[start]])
        clusters.append(Cluster(start, characters, own, sum(glyph.advance for glyph in own)))
    return tuple(clusters)
