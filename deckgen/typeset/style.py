"""How text should look."""

from dataclasses import dataclass
from typing import Literal

Family = Literal["body", "display"]
Shift = Literal["none", "sub", "super"]


@dataclass(frozen=True)
class Span:
    """A stretch of text with one look. If it names an icon, that is drawn instead of the text.

    The text of `maths` is LaTeX.
    """

    text: str
    bold: bool = False
    italic: bool = False
    shift: Shift = "none"
    icon: str | None = None
    color: str | None = None
    maths: Literal["inline", "display"] | None = None


@dataclass(frozen=True)
class TextStyle:
    """The look of a whole block. `leading` is the height of a line, as a multiple of `size`."""

    size: float
    font: Family = "body"
    bold: bool = False
    italic: bool = False
    color: str = "#000000"
    align: Literal["start", "center", "end"] = "start"
    leading: float = 1.25
