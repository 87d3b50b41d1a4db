"""Styled text, from a workbook or from HTML, becomes card markup."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

_FIGURES = "0123456789+-"
_SHIFTED = {
    "^": str.maketrans(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "~": str.maketrans(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋"),
}


class StyledRun(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    # `^` if it is raised, and `~` if it is lowered.
    shift: str = ""

    @property
    def marks(self) -> str:
        return self.shift or "**" * self.bold + "*" * self.italic


def cell_markup(runs: list[StyledRun]) -> str:
    """A style that a whole cell has is the sheet's look, and not emphasis."""
    if len({run.marks for run in runs if run.text.strip()}) < 2:
        runs = [StyledRun(run.text) for run in runs]
    # Line breaks pasted from other programs, which XML cannot hold as they are.
    return re.sub(r"(_x000D_|\r)\n?|_x000B_", "\n", as_markup(runs))


def as_markup(runs: Iterable[StyledRun]) -> str:
    groups = [
        (marks, "".join(run.text for run in group))
        for marks, group in groupby((run for run in runs if run.text), lambda run: run.marks)
    ]
    parts = [""]
    for index, (marks, words) in enumerate(groups, 1):
        after = groups[index][1][0] if index < len(groups) and not groups[index][0] else ""
        parts.append(_marked(words, marks, parts[-1][-1:], after))
    return unicodedata.normalize("NFC", "".join(parts))


def _marked(words: str, marks: str, before: str, after: str) -> str:
    """Markup is not read everywhere, and marks that are not read would print."""
    if marks in _SHIFTED:
        if after.isdigit() and not words[-1].isalpha():
            return words.translate(_SHIFTED[marks])
        return re.sub(r"\S+", rf"{marks}\g<0>{marks}", words)
    if (before + words[0]).isdigit() and before:
        return words
    if (words[-1] + after).isdigit() and after:
        return words
    if marks in ("*", "***") and (before.isalnum() or before == ")") and words[0].strip():
        marks = marks[1:]
    return re.sub(r"\S(?:.*\S)?", rf"{marks}\g<0>{marks}", words) if marks else words
