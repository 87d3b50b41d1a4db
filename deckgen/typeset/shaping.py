"""Turning characters into positioned glyphs, with HarfBuzz."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import uharfbuzz as hb  # type: ignore[import-untyped]

from deckgen.pdf.glyphs import Cluster, Glyph, bounds, join_glyphs
from deckgen.pdf.typeface import Font
from deckgen.typeset.characters import MIXED_NUMBER_GAP, without_break_hints

# In ems. With a heavy face's own narrow space, 1 1/4 would be read as 11/4.
_BEFORE_A_FRACTION = 0.42


@dataclass(frozen=True)
class Shaped:
    """Glyphs from left to right. Fitting discards most lines, so details wait until asked for."""

    text: str
    font: Font
    glyphs: tuple[Glyph, ...]
    starts: tuple[int, ...]  # Where in the text each glyph's cluster starts.
    width: float  # In ems.

    @cached_property
    def ink(self) -> tuple[float, float]:
        """The lowest and highest points, in ems from the baseline."""
        ink = self.font.ink
        heights = [edge + g.y_offset for g in set(self.glyphs) for edge in ink(g.number)] or [0]
        return min(heights) / self.font.units_per_em, max(heights) / self.font.units_per_em

    @cached_property
    def clusters(self) -> tuple[Cluster, ...]:
        if self.starts == tuple(range(len(self.text))):  # A glyph for each letter, as is usual.
            return tuple(map(_cluster, self.text, zip(self.glyphs)))
        ends = dict(pairwise([*sorted(set(self.starts)), len(self.text)]))
        members: dict[int, tuple[Glyph, ...]] = {}
        for start, glyph in zip(self.starts, self.glyphs, strict=True):
            members[start] = (*members.get(start, ()), glyph)
        return tuple(_cluster(self.text[at : ends[at]], glyphs) for at, glyphs in members.items())

    def sprawling_cluster(self) -> Cluster | None:
        """A letter whose many marks pile up sideways, over whatever stands beside it."""
        for cluster in self.clusters:
            if len(cluster.glyphs) > 4:
                composite, _ = join_glyphs(self.font, cluster.glyphs, 0)
                left, _, right, _ = bounds(self.font, composite)
                if max(-left, right - composite.advance) > 0.75 * self.font.units_per_em:
                    return cluster
        return None


@lru_cache(maxsize=8192)
def _cluster(text: str, glyphs: tuple[Glyph, ...]) -> Cluster:
    return Cluster(without_break_hints(text), glyphs)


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

    infos = buffer.glyph_infos
    positions = [position.position for position in buffer.glyph_positions or ()]
    glyphs = tuple(map(_glyph, [info.codepoint for info in infos], positions))
    starts = tuple([info.cluster - len(before) for info in infos])
    if "/" in text:
        gaps = {gap.start() for gap in MIXED_NUMBER_GAP.finditer(text)}
        wide = round(_BEFORE_A_FRACTION * font.units_per_em)
        glyphs = tuple(
            glyph._replace(advance=wide) if start in gaps else glyph
            for start, glyph in zip(starts, glyphs, strict=True)
        )
    width = sum([glyph.advance for glyph in glyphs]) / font.units_per_em
    return Shaped(text, font, glyphs, starts, width)


@lru_cache(maxsize=8192)
def _glyph(number: int, position: tuple[int, int, int, int]) -> Glyph:
    """Shared between lines, or glyphs would be most of a large deck's memory."""
    return Glyph(number, *position[:3])
