"""Pair each sheet's front with its back, as pages of the PDFs that will be printed."""

from dataclasses import dataclass
from functools import lru_cache, partial
from io import BytesIO

from deckgen.faces.faces import Faces
from deckgen.sheets.plan import SheetFile
from deckgen.sheets.write import write_sheets
from deckgen.studio.pictures import RENDER_LOCK, PreviewCache


@dataclass(frozen=True)
class SheetStack:
    """One set's sheets. `file` has its fronts; `backs` is empty if nothing is printed behind."""

    file: SheetFile
    fronts: list[str]
    backs: list[str]


def sheet_pictures(files: list[SheetFile], faces: Faces, cache: PreviewCache) -> list[SheetStack]:
    stacks: dict[str, SheetStack] = {}
    for number, file in enumerate(files):
        if file.role != "backs-reversed":
            stack = stacks.setdefault(file.card_set.id, SheetStack(file, [], []))
            pdf = lru_cache(partial(_pdf, file, faces))
            for index, (_, side) in enumerate(file.pages):
                pictures = stack.fronts if side == "front" else stack.backs
                pictures.append(cache.page(f"{number}-{index}", pdf, index))
    return list(stacks.values())


def _pdf(file: SheetFile, faces: Faces) -> bytes:
    stream = BytesIO()
    with RENDER_LOCK:
        write_sheets(file, faces, stream)
    return stream.getvalue()
