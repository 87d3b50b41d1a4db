"""A Plural-Forms header: which of a text's forms goes with each number."""

import gettext
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

MAX_FORMS = 6

# Rules look at no more than a number's last two digits, bar a few for thousands and millions.
_TRIED = range(200)
_HEADER = re.compile(r"\s*nplurals\s*=\s*([0-9]{1,3})\s*;\s*plural\s*=([^;]+);?\s*")


@dataclass(frozen=True)
class Plurals:
    """`numbers` holds, for each form, the first numbers that take it."""

    numbers: tuple[tuple[int, ...], ...]
    header: str
    _rule: Callable[[int], int]

    @property
    def count(self) -> int:
        return len(self.numbers)

    def form(self, number: int) -> int:
        """Safe for any number, though the rule was tried only on small ones."""
        try:
            return min(max(self._rule(abs(number)), 0), self.count - 1)
        except ArithmeticError:
            return self.count - 1

    def is_for_one_number(self, form: int) -> bool:
        """Such a form can spell its number out, as in “a card”. Zero is seldom printed."""
        return sum(number > 0 for number in self.numbers[form]) <= 1

    def examples(self, form: int) -> str:
        numbers = self.numbers[form]
        return ", ".join(map(str, numbers[:4])) + ("…" if len(numbers) > 4 else "") or "millions"

    def converted(self, forms: Sequence[str], written_for: "Plurals") -> tuple[str, ...]:
        """Forms that follow another rule, in the order of this one."""
        samples = (numbers[-1] if numbers else 10**6 for numbers in self.numbers)
        return tuple(forms[written_for.form(number)] for number in samples)


@lru_cache(maxsize=64)
def read_plurals(header: str) -> Plurals | None:
    """None if the header cannot be used. gettext accepts only arithmetic, of a bounded length."""
    parts = _HEADER.fullmatch(header)
    if not parts or not 1 <= int(parts[1]) <= MAX_FORMS:
        return None
    try:
        rule = gettext.c2py(parts[2])
        chosen = [rule(number) for number in _TRIED]
    except (ValueError, ArithmeticError, SyntaxError, RecursionError, MemoryError):
        return None
    forms = range(int(parts[1]))
    if not set(chosen) <= set(forms):
        return None
    numbers = tuple(tuple(n for n in _TRIED if chosen[n] == form) for form in forms)
    return Plurals(numbers, header, rule)
