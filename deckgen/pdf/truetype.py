"""Cutting a TrueType font down to a document's composites.

https://learn.microsoft.com/typography/opentype/spec/otff
"""

import struct
from collections.abc import Sequence
from itertools import accumulate, pairwise

import uharfbuzz as hb  # type: ignore[import-untyped]

from deckgen.pdf.glyphs import Composite, bounds
from deckgen.pdf.typeface import BadFont, Font

_KEPT_TABLES = ("OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post")
_WORD_OFFSETS, _MORE_PARTS = 0x0003, 0x0020
_MOST_PARTS = 32


def can_hold(font: Font, composite: Composite) -> bool:
    """Whether TrueType's 16-bit lengths and counts are enough for this glyph."""
    if not font.is_static_truetype or composite.is_plain_glyph:
        return font.is_static_truetype
    offsets = (offset for part in composite.parts for offset in (part.x, part.y))
    lengths = composite.advance, *bounds(font, composite), *offsets
    return len(composite.parts) <= _MOST_PARTS and max(map(abs, lengths)) <= 0x7FFF


def font_program(font: Font, composites: Sequence[Composite]) -> tuple[bytes, list[int]]:
    """A font file, and the number of the glyph in it that draws each composite."""
    face, new_ids = _subset(
        font, {part.glyph for composite in composites for part in composite.parts}
    )
    tables = {tag: face.reference_table(tag).data for tag in _KEPT_TABLES if tag in face.table_tags}
    outlines, metrics = _outlines(tables), _metrics(tables, face.glyph_count)
    numbers = []
    for composite in composites:
        if composite.is_plain_glyph:
            numbers.append(new_ids[composite.parts[0].glyph])
            continue
        numbers.append(len(outlines))
        box = bounds(font, composite)
        outlines.append(_composite(composite, box, new_ids))
        metrics.append(struct.pack(">Hh", composite.advance, box[0]))
    _replace_glyphs(
        tables, outlines, metrics, max(len(composite.parts) for composite in composites)
    )
    return _assemble(tables), numbers


def _subset(font: Font, glyphs: set[int]) -> tuple[hb.Face, dict[int, int]]:
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(sorted(glyphs))
    unwanted = [tag for tag in font.face.table_tags if tag not in _KEPT_TABLES]
    wanted.drop_table_tag_set.update([int.from_bytes(tag.encode()) for tag in unwanted])
    wanted.flags = hb.SubsetFlags.NO_HINTING
    try:
        plan = hb.SubsetPlan(font.face, wanted)
        face = hb.Face(plan.execute().blob)
    except (RuntimeError, MemoryError) as error:
        raise BadFont(font.path, "it is damaged, and cannot be embedded") from error
    new_ids = plan.old_to_new_glyph_mapping
    return face, {glyph: new_ids[glyph] for glyph in glyphs}


def _outlines(tables: dict[str, bytes]) -> list[bytes]:
    long_offsets = tables["head"][51]
    layout, unit = (">I", 1) if long_offsets else (">H", 2)
    offsets = [offset * unit for (offset,) in struct.iter_unpack(layout, tables["loca"])]
    return [tables["glyf"][start:end] for start, end in pairwise(offsets)]


def _metrics(tables: dict[str, bytes], count: int) -> list[bytes]:
    """Each glyph's advance and left bearing. The last glyphs may share one advance."""
    table, full = tables["hmtx"], int.from_bytes(tables["hhea"][34:36])
    metrics = [table[4 * index : 4 * index + 4] for index in range(full)]
    bearings = range(4 * full, 4 * full + 2 * (count - full), 2)
    return metrics + [metrics[-1][:2] + table[at : at + 2] for at in bearings]


def _composite(composite: Composite, box: tuple[int, ...], new_ids: dict[int, int]) -> bytes:
    if not any(box):
        return b""
    data = struct.pack(">5h", -1, *box)
    for count, part in enumerate(composite.parts, 1):
        flags = _WORD_OFFSETS | (_MORE_PARTS if count < len(composite.parts) else 0)
        data += struct.pack(">HHhh", flags, new_ids[part.glyph], part.x, part.y)
    return data


def _replace_glyphs(
    tables: dict[str, bytes], outlines: list[bytes], metrics: list[bytes], most_parts: int
) -> None:
    def patch(tag: str, offset: int, *values: int) -> None:
        data = b"".join(min(value, 0xFFFF).to_bytes(2) for value in values)
        tables[tag] = tables[tag][:offset] + data + tables[tag][offset + len(data) :]

    outlines = [_padded(outline) for outline in outlines]
    tables["glyf"] = b"".join(outlines)
    tables["loca"] = b"".join(at.to_bytes(4) for at in accumulate(map(len, outlines), initial=0))
    tables["hmtx"] = b"".join(metrics)
    patch("head", 8, 0, 0)  # The checksum, which _assemble fills in.
    patch("head", 50, 1)  # Long offsets.
    patch("hhea", 34, len(outlines))
    patch("maxp", 4, len(outlines))
    # Printers set aside memory for composite glyphs by these limits.
    points, contours, joined_points, joined_contours = struct.unpack_from(">4H", tables["maxp"], 6)
    parts, depth = struct.unpack_from(">2H", tables["maxp"], 28)
    points, contours = max(points, joined_points), max(contours, joined_contours)
    patch("maxp", 10, most_parts * points, most_parts * contours)
    patch("maxp", 28, max(parts, most_parts), depth + 1)


def _assemble(tables: dict[str, bytes]) -> bytes:
    count = len(tables)
    power = count.bit_length() - 1
    directory = struct.pack(">I4H", 0x10000, count, 16 << power, power, 16 * count - (16 << power))
    body = b""
    starts = {}
    for tag, data in sorted(tables.items()):
        starts[tag] = 12 + 16 * count + len(body)
        directory += struct.pack(">4s3I", tag.encode(), _checksum(data), starts[tag], len(data))
        body += _padded(data)
    file = bytearray(directory + body)
    struct.pack_into(">I", file, starts["head"] + 8, (0xB1B0AFBA - _checksum(bytes(file))) % 2**32)
    return bytes(file)


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _checksum(data: bytes) -> int:
    total: int = sum(struct.unpack(f">{(len(data) + 3) // 4}I", _padded(data)))
    return total % 2**32
