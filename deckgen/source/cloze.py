"""Anki's cloze deletions: `Bees make {{c1::honey::a food}}` has a gap, with a hint."""

import re
from dataclasses import dataclass, field

_OPENING = r"\{\{c(\d{1,4}(?:,\d{1,4})*)::"
_TOKEN = re.compile(rf"{_OPENING}|::|\\[{{}}()\[\]]|\[/?\$\$?\]|[{{}}]")
_MAX_DEPTH = 10


@dataclass
class _Gap:
    numbers: set[int]
    is_in_maths: bool = False
    parts: list["str | _Gap"] = field(default_factory=list)
    hint: list["str | _Gap"] | None = None
    open_braces: int = 0


class Cloze:
    """A cell's text. `numbers` is empty if it has no gaps, or if one is never closed."""

    def __init__(self, text: str) -> None:
        # Anki ends a gap at the first }}, which would cut \frac{1}{2} short.
        whole = _parse(text, pair_braces=True) or _parse(text, pair_braces=False)
        self.numbers = whole.numbers if whole else set()
        self._parts: list[str | _Gap] = whole.parts if whole else [text]

    def front(self, number: int) -> str:
        return _written(self._parts, number, None)

    def back(self, number: int, emphasis: tuple[str, str]) -> str:
        return _written(self._parts, number, emphasis)


def has_cloze(text: str) -> bool:
    return "{{c" in text and bool(re.search(_OPENING, text))


def _parse(text: str, pair_braces: bool) -> _Gap | None:
    stack = [_Gap(set())]
    position, is_in_maths = 0, False
    while found := _TOKEN.search(text, position):
        gap, token = stack[-1], found[0]
        parts = gap.parts if gap.hint is None else gap.hint
        parts.append(text[position : found.start()])
        position = found.end()
        if found[1] and len(stack) <= _MAX_DEPTH:
            stack.append(_Gap({int(number) for number in found[1].split(",")}, is_in_maths))
            stack[0].numbers |= stack[-1].numbers
            parts.append(stack[-1])
        elif len(stack) > 1 and token == "::" and gap.hint is None:
            gap.hint = []
        elif len(stack) > 1 and not gap.open_braces and text.startswith("}}", found.start()):
            stack.pop()
            position += 1
        else:
            parts.append(token)
            if token in ("{", "}"):
                gap.open_braces = max(0, gap.open_braces + (pair_braces if token == "{" else -1))
            elif token in ("\\(", "\\[", "[$]", "[$$]"):
                is_in_maths = True
            elif token in ("\\)", "\\]", "[/$]", "[/$$]"):
                is_in_maths = False
    stack[0].parts.append(text[position:])
    return stack[0] if len(stack) == 1 else None


def _written(parts: list[str | _Gap], number: int, emphasis: tuple[str, str] | None) -> str:
    return "".join(p if isinstance(p, str) else _filled(p, number, emphasis) for p in parts)


def _filled(gap: _Gap, number: int, emphasis: tuple[str, str] | None) -> str:
    if number not in gap.numbers:
        return _written(gap.parts, number, emphasis)
    if emphasis is None:
        hint = _written(gap.hint or [], number, None).strip()
        if gap.is_in_maths:
            return rf"[\text{{{hint}}}]" if hint else r"[\ldots]"
        return f"[{hint or '…'}]"
    words = _written(gap.parts, number, ("", ""))
    return words if gap.is_in_maths else f"{emphasis[0]}{words}{emphasis[1]}"
