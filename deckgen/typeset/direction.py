"""Mixed left-to-right and right-to-left text: https://www.unicode.org/reports/tr9/."""

import re
from collections.abc import Sequence
from itertools import groupby
from unicodedata import bidirectional

from bidi import get_display  # type: ignore[import-untyped]

_RIGHT_TO_LEFT = {"R", "AL"}
_CAN_REORDER = _RIGHT_TO_LEFT | {"AN", "RLE", "RLO", "RLI"}


def embedding_levels(text: str, prefer_right_to_left: bool) -> tuple[int, list[int]]:
    """The level of a paragraph and of each of its characters. Odd levels run right to left."""
    classes = set(map(bidirectional, text))
    base = _base_level(classes, prefer_right_to_left)
    if base == 0 and not classes & _CAN_REORDER:
        return 0, [0] * len(text)
    return base, _flatten(_resolve(text, base), base)


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indices of a line's runs from left to right (rule L2)."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        groups = groupby(order, key=[own >= level for own in levels].__getitem__)
        order = [index for deep, group in groups for index in list(group)[:: -1 if deep else 1]]
    return order


def _base_level(classes: set[str], prefer_right_to_left: bool) -> int:
    # An untranslated English sentence in an Arabic kit keeps its full stop on the right.
    has_left, has_right = "L" in classes, bool(classes & _RIGHT_TO_LEFT)
    return int(prefer_right_to_left if has_left == has_right else has_right)


def _resolve(text: str, base: int) -> list[int]:
    # python-bidi's documented way to get levels is `debug`, which reports one for each byte of
    # UTF-8. Nothing promises the report's form, so the version is pinned and a test watches it.
    # Its pure-Python algorithm has no isolates, and the ICU and FriBidi bindings need a compiler.
    report = get_display(text, base_dir="R" if base else "L", debug=True)
    by_byte = re.findall(r"\d+", report[report.rindex("levels: [") : report.rindex("paragraphs:")])
    starts = (byte & 0xC0 != 0x80 for byte in text.encode())
    return [int(level) for level, is_start in zip(by_byte, starts, strict=True) if is_start]


def _flatten(levels: list[int], base: int) -> list[int]:
    """Undo embeddings that reorder nothing, so that kerning reaches across a placeholder."""
    flat: list[int] = []
    for _, group in groupby(levels, key=lambda level: level > base):
        stretch = list(group)
        reorders = any((level - base) % 2 for level in stretch)
        flat += stretch if reorders else [base] * len(stretch)
    return flat
