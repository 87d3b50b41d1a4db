"""A workbook stores 0.25 and the code `0%` where its owner sees 25%."""

import locale
import operator
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

_TOKEN = re.compile(
    r'"[^"]*"?|\\.|\[[^\]]*\]|[_*].|General|AM/PM|A/P|上午/下午|E[+-]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARE |= {"=": operator.eq, "<>": operator.ne}
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.I)
_LOCALE = re.compile(r"\[\$([^\]-]*)(?:-([^\]]*))?\]")
_DATE_PART = re.compile(r"[ymdhs]+|\[(h+|m+|s+)\]", re.IGNORECASE)


class UnknownFormat(Exception):
    """The code asks for something that is not drawn here, such as another calendar."""


@dataclass(frozen=True)
class FormatSection:
    """One of the parts of a code that semicolons divide."""

    tokens: tuple[str, ...]
    condition: tuple[str, Decimal] | None
    # The language that it names, if any; "system" if it leaves its whole form to the computer.
    language: str

    @property
    def is_date(self) -> bool:
        return any(map(_DATE_PART.fullmatch, self.tokens))

    def suits(self, number: Decimal) -> bool:
        return self.condition is None or _COMPARE[self.condition[0]](number, self.condition[1])


@lru_cache(maxsize=1024)
def sections_of(code: str) -> tuple[FormatSection, ...]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:255] or "General"):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(map(_section, groups))


def _section(written: list[str]) -> FormatSection:
    tokens, condition, language = [], None, ""
    for token in written:
        if found := _CONDITION.fullmatch(token):
            condition = found[1], Decimal(found[2])
        elif (found := _LOCALE.fullmatch(token)) and found[1]:
            tokens.append(f'"{found[1]}"')
        elif found and (named := _language(found[2] or "0")) is not None:
            language = named
        elif not _COLOUR.fullmatch(token):
            tokens.append(token)
    return FormatSection(tuple(tokens), condition, language)


def _language(code: str) -> str | None:
    """None if the code also asks for another calendar or other digits."""
    if code.lower() in ("f800", "f400", "x-sysdate", "x-systime"):
        return "system"
    if not re.fullmatch(r"[0-9a-fA-F]{1,8}", code):
        return None if "," in code or "-x-" in code else code
    options, number = divmod(int(code, 16), 0x10000)
    if options & ~0x0101:
        return None
    return locale.windows_locale.get(number) if number else ""


def choose_section(code: str, number: Decimal) -> tuple[FormatSection, bool]:
    """The section for a number, and whether a minus sign goes before it."""
    sections = [section for section in sections_of(code)[:3] if "@" not in section.tokens]
    general = sections_of("General")[0]
    if not any(section.condition for section in sections):
        if number < 0 and len(sections) > 1:
            return sections[1], False
        index = 2 if number == 0 and len(sections) > 2 else 0
        return (sections[index] if sections else general), number < 0
    # Programs disagree on the sign of a negative number under a condition.
    if number < 0 or sections[0].condition is None:
        first = sections[0].condition
        if first and sections[0].suits(number) and first[0] in ("<", "<=") and not first[1]:
            return sections[0], False
        raise UnknownFormat
    if len(sections) == 3 and sections[1].condition is None:
        del sections[1]
    return next((section for section in sections if section.suits(number)), general), False


def show_text(text: str, code: str) -> str:
    """Text, with any words that the code puts around it."""
    sections = sections_of(code)
    tokens = sections[-1].tokens
    if "@" not in tokens and len(sections) < 4:
        return text
    try:
        shown = "".join(text if token == "@" else literal(token) for token in tokens)
    except UnknownFormat:
        return text
    return text if shown.strip() == text.strip() or tokens.count("@") > 3 else shown.strip()


def literal(token: str) -> str:
    """What a token prints that stands for no part of the value."""
    if token[0] in "_*":
        return " " if token[0] == "_" or token == "* " else ""
    if token[0] in '"\\':
        return token[1:] if token[0] == "\\" else token.strip('"')
    if len(token) > 1 or token.lower() in "abdeghmnqrswy@":
        raise UnknownFormat
    return token
