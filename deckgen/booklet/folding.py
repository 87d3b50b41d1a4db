"""Saddle stitching: where each half-size page goes on a portrait sheet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PagePlacement:
    """Page `index` is drawn with its origin at `x`, `y`, turned anticlockwise by `angle`."""

    index: int
    x: float = 0
    y: float = 0
    angle: int = 0


def folded_sides(
    pages: int, paper: tuple[float, float], flip: str, right_to_left: bool
) -> list[list[PagePlacement]]:
    """The front and back of each sheet, from the outermost in. Blank pages get no slot."""
    width, height = paper
    last = -(-pages // 4) * 4 - 1
    sides = []
    for side in range((last + 1) // 2):
        is_back = side % 2 == 1
        left, right = (side, last - side) if is_back != right_to_left else (last - side, side)
        # The heads of the pages lie along one long edge, which a long-edge flip takes across.
        if is_back and flip == "long":
            slots = [PagePlacement(left, 0, height, -90), PagePlacement(right, 0, height / 2, -90)]
        else:
            slots = [PagePlacement(left, width, 0, 90), PagePlacement(right, width, height / 2, 90)]
        sides.append([slot for slot in slots if slot.index < pages])
    return sides
