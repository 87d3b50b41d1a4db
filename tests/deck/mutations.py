"""Damage a file in the ways that people, editors and accidents do."""

import re
from random import Random

from tests.source.workbooks import rewritten

AWKWARD = [
    *("", " ", "\t", "\n", "no", "010", "-1", "0", "1", "1e9", "999999999", "9" * 5000, "²", "٣"),
    *("[]", "{}", "[[]]", "[a, b]", "{a: b}", "{one: a}", "''", '"', "'", "#x", "*a", "&a", "!x"),
    *("{title}", "'{title}'", "'{a.b.c}'", "'{{'", "'{me.²}'", "<<", "- ", ": ", ",", ";", "|"),
    *("me", "it", "all", "card", "kind", "player", "box", "nothing", "deck", "text", "self"),
    *("me.hand", "players", "top(deck)", "1 / 0", "1 // 0", "x[", "x[0]", "-me", "not", "'x'"),
    *("../x.png", "con", "é", "\u202e", "\x00", "\x85", "😀", "خلية", '"\\0"', "\\"),
]
_WORD = re.compile(r"[\w.-]+")


def mutate_text(text: str, random: Random) -> str:
    lines = text.split("\n")
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        at, other = random.randrange(len(lines)), random.choice(lines)
        line = lines[at]
        new = random.choice([random.choice(AWKWARD), random.choice(_WORD.findall(other) or [""])])
        key, colon, _value = line.partition(":")
        match random.randrange(10):
            case 0:
                lines[at] = ""
            case 1:
                lines.insert(at, other)
            case 2:
                lines[at] = " " * _indent(line) + other.lstrip()
            case 3:
                lines[at] = random.choice([" ", "  ", ""]) + line.removeprefix("  ")
            case 4:
                cut = random.randrange(len(line) + 1)
                lines[at] = line[:cut] + new + line[cut + random.randrange(3) :]
            case 5 | 6 if colon:
                # The whole value goes, with the lines under it, so that the YAML stays sound.
                end = at + 1
                while end < len(lines) and _indent(lines[end]) > len(key) - len(key.lstrip(" -")):
                    end += 1
                value = random.choice([new, other.partition(":")[2]])
                lines[at:end] = [f"{key}: {value}"]
            case _:
                if words := list(_WORD.finditer(line)):
                    word = random.choice(words)
                    lines[at] = line[: word.start()] + new + line[word.end() :]
    return "\n".join(lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" ")) if line.strip() else 99


def mutate_bytes(data: bytes, random: Random) -> bytes:
    at = random.randrange(len(data))
    noise = random.randbytes(random.randrange(3))
    return random.choice([data[:at], data[:at] + noise + data[at + 1 :]])


def mutate_workbook(data: bytes, random: Random) -> bytes:
    def change(xml: bytes) -> bytes:
        value = random.choice(list(re.finditer(rb'(?<=>)[^<>]+(?=<)|(?<==")[^"]*(?=")', xml)))
        words = [*AWKWARD, "A1", "C9", "A1:C3", "s", "d", "e", "b", "nan", "0%", "yyyy", "# ?/?"]
        return xml[: value.start()] + random.choice(words).encode() + xml[value.end() :]

    parts = [*["xl/worksheets/sheet1.xml"] * 4, "xl/styles.xml", "xl/workbook.xml"]
    return rewritten(data, change, random.choice(parts))
