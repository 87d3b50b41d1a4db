"""SVG path data as PDF path operators. https://www.w3.org/TR/SVG11/paths.html"""

import re
from functools import lru_cache
from math import atan2, ceil, cos, hypot, pi, radians, sin, sqrt, tan

from deckgen.faces.art.svg_document import NUMBER

_COMMAND = re.compile(r"([MmLlHhVvCcSsQqTtAaZz])([^MmLlHhVvCcSsQqTtAaZz]*)")
_NOT_PATH_DATA = re.compile(r"[^MmLlHhVvCcSsQqTtAaZz\d\s.,eE+-]|\d{40}")
# An arc's two flags are single digits, which need nothing between them.
_ARC = re.compile(
    r"[\s,]*".join(
        [f"((?>{NUMBER.pattern}))"] * 3 + ["([01])"] * 2 + [f"((?>{NUMBER.pattern}))"] * 2
    )
)
_OPERANDS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_CURVE = "%.3f %.3f %.3f %.3f %.3f %.3f c"

Curve = tuple[float, float, float, float, float, float]


@lru_cache(maxsize=1024)
def path_operators(data: str) -> str:
    """Raises ValueError if the data is not a path."""
    if data and (data[0] not in "Mm" or _NOT_PATH_DATA.search(data)):
        raise ValueError(data)
    operators = []
    x = y = start_x = start_y = handle_x = handle_y = 0.0
    previous = ""
    for letter, operands in _COMMAND.findall(data):
        command = letter.upper()
        if command == "Z":
            operators.append("h")
            x, y, previous = start_x, start_y, command
            continue
        numbers, count = _numbers(command, operands), _OPERANDS[command]
        for index in range(0, len(numbers), count):
            n = numbers[index : index + count]
            dx, dy = (0.0, 0.0) if letter < "a" else (x, y)
            if command in "ML":
                x, y = n[0] + dx, n[1] + dy
                if command == "M" and not index:
                    start_x, start_y = x, y
                operators.append(f"{x:.3f} {y:.3f} {'l' if index or command == 'L' else 'm'}")
            elif command in "HV":
                x, y = (n[0] + dx, y) if command == "H" else (x, n[0] + dy)
                operators.append(f"{x:.3f} {y:.3f} l")
            elif command == "A":
                end = n[5] + dx, n[6] + dy
                operators += [_CURVE % curve for curve in _arc((x, y), end, *n[:5])]
                x, y = end
            else:
                if command in "ST":
                    is_smooth = previous in (("C", "S") if command == "S" else ("Q", "T"))
                    first = (2 * x - handle_x, 2 * y - handle_y) if is_smooth else (x, y)
                else:
                    first = n[0] + dx, n[1] + dy
                end = n[-2] + dx, n[-1] + dy
                if command in "CS":
                    handle_x, handle_y = second = n[-4] + dx, n[-3] + dy
                else:
                    handle_x, handle_y = first
                    first = (x + 2 * handle_x) / 3, (y + 2 * handle_y) / 3
                    second = (end[0] + 2 * handle_x) / 3, (end[1] + 2 * handle_y) / 3
                operators.append(_CURVE % (*first, *second, *end))
                x, y = end
            previous = command
    return " ".join(operators)


def _numbers(command: str, operands: str) -> list[float]:
    if command == "A":
        written = [number for arc in _ARC.findall(operands) for number in arc]
    else:
        written = NUMBER.findall(operands)
    numbers = list(map(float, written))
    if not numbers or len(numbers) % _OPERANDS[command] or max(map(abs, numbers)) > 1e7:
        raise ValueError(operands)
    return numbers


def _arc(start: tuple[float, float], end: tuple[float, float], *shape: float) -> list[Curve]:
    """https://www.w3.org/TR/SVG11/implnote.html#ArcImplementationNotes"""
    rx, ry, degrees, large, sweep = abs(shape[0]), abs(shape[1]), *shape[2:]
    if min(rx, ry) < 1e-6 or hypot(end[0] - start[0], end[1] - start[1]) < 1e-6:
        return [(*start, *end, *end)]
    c, s = cos(radians(degrees)), sin(radians(degrees))
    half_x, half_y = (start[0] - end[0]) / 2, (start[1] - end[1]) / 2
    # From here on the ellipse is a unit circle, with the chord's middle at the origin.
    u, v = (c * half_x + s * half_y) / rx, (c * half_y - s * half_x) / ry
    if (chord := hypot(u, v)) > 1:
        rx, ry, u, v, chord = rx * chord, ry * chord, u / chord, v / chord, 1
    offset = sqrt(max(0, 1 / chord**2 - 1)) * (-1 if large == sweep else 1)
    centre_u, centre_v = offset * v, -offset * u
    first = atan2(v - centre_v, u - centre_u)
    turn = (atan2(-v - centre_v, -u - centre_u) - first) % (2 * pi) - (0 if sweep else 2 * pi)
    pieces = max(1, ceil(abs(turn) / (pi / 2) - 1e-9))
    step = turn / pieces
    handle = 4 / 3 * tan(step / 4)

    def point(angle: float, along: float) -> tuple[float, float]:
        across = rx * (centre_u + cos(angle) - along * sin(angle))
        down = ry * (centre_v + sin(angle) + along * cos(angle))
        return end[0] + half_x + c * across - s * down, end[1] + half_y + s * across + c * down

    angles = (first + piece * step for piece in range(pieces))
    return [(*point(a, handle), *point(a + step, -handle), *point(a + step, 0)) for a in angles]
