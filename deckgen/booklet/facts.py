"""What a booklet says about its kit, beyond what the deck knows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deckgen.rules.sentences.voice import Outline
    from deckgen.sheets.options import PrintOptions
    from deckgen.sheets.plan import SheetFile


@dataclass(frozen=True)
class KitFacts:
    options: PrintOptions
    sheet_files: Sequence[SheetFile]
    # By player count: the median and 90th-percentile minutes of games between bots.
    minutes: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    example: Outline = ()
