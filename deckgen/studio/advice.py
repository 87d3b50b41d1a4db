"""The library's advice names options and commands. Here it names the studio's controls instead."""

import re
from dataclasses import replace
from typing import TypeVar

from deckgen.diagnostics import Diagnostic

_Found = TypeVar("_Found", bound=Diagnostic)

_READING = "under “How the list is read” on the Author page"
_WAYS = {
    "long": "“Both sides, flipping on the long edge”",
    "short": "“Both sides, flipping on the short edge”",
    "fold": "“Only thin paper”",
    "none": "“Fronts only”",
}
# The first that fits a part of the text rewrites it.
_REWORDED = {
    r"if it is (a card|headings), add `--headings.*": rf"say which it is, {_READING}.",
    r"to print it as it is typed, add --html.*": f"say whether that is right, {_READING}.",
    r".*--(row-)?separator.*": f"give the signs between the cells and rows, {_READING}.",
    r"if that is right, add .*--front.*": "choose what each column is, from the menu above it.",
    r"name it with `--front .*": "choose its part, or “Left out”, from the menu above it.",
    r"add `--leave-out \w+` to end": "pick “Left out” in the menu above it to end",
    r"name them with `--front` and `--back`": "choose them from the menus above the columns",
    r"name the column of numbers with `--back COLUMN`": "choose the numbers from the menus",
    r": `deckgen list --games` shows them": "",
    r"add `--leave-out COLUMN` for": "pick “Left out” in the menu above",
    r",? as with `--size \w+`": "",
    r"use `--size .*`": "choose a larger size of card",
    r"(print with|use|or) `--paper (\w+)`": lambda m: f"{m[1]} {m[2].capitalize()} paper",
    r"( or |, or print with )`--(bleed|margin) \d+`": "",
    r"add `--duplex \w+`, or measure this flip too.*": "measure the printer this way too.",
    r"add `--duplex long` or `--duplex short`.*": "choose the way of printing that you measured.",
    r"`--duplex (long|short|fold|none)`": lambda m: _WAYS[m[1]],
    r"`--manual`": "“One side”",
    r"widen `--margin` until this warning goes": "choose larger paper or smaller cards",
    r"Use `--tables (\d+)`": r"Choose \1 tables",
    r"Use `--dpi (\d+)`": r"Choose \1 dots an inch",
    r"`--only` asks": "That asks",
    r"(with )?`--pupils (\w+)`": r"by giving \2 as the number of pupils",
    r"run `deckgen translate` for this deck.*": "translate them on the Translate page.",
    r"run `deckgen translate` again.*": "correct it on the Translate page.",
    r"run `deckgen translate DECK [\w-]+`(,| to add).*": "translate it on the Translate page.",
    r"run `deckgen translate DECK [\w-]+`": "open the Translate page",
    r"Name another language with --with.*": "Choose another as the second language.",
    r"; `deckgen balance` can search[^.]*": "",
    r"run `deckgen calibrate` again": "measure the printer again",
    r"measure it with `deckgen calibrate`": "measure it",
    r"`deckgen calibrate` shows": "the test sheet shows",
    r"`deckgen check`": "the Check page",
}
_COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]{2,}|`deckgen [a-z]|DECKGEN_CONFIG")


def in_studio_terms(advice: str) -> str:
    """Whatever still speaks of the command line is left out, a clause at a time."""
    if not _COMMAND_LINE.search(advice):
        return advice
    for pattern, words in _REWORDED.items():
        advice = re.sub(pattern, words, advice)  # type: ignore[call-overload]
    clauses = re.split(r"(?<=[.;]) |(?<=,) (?=or |as )", advice)
    kept = " ".join(clause for clause in clauses if not _COMMAND_LINE.search(clause))
    return re.sub(r"[,;]$", ".", re.sub(r"^or ", "", kept))


def advised(found: _Found) -> _Found:
    """A message may quote a user's text, so nothing is left out of that."""
    message = re.sub(r"`--duplex (long|short|fold|none)`", lambda m: _WAYS[m[1]], found.message)
    return replace(found, message=message, mend=in_studio_terms(found.mend))


def sizes_advised(diagnostics: tuple[Diagnostic, ...]) -> list[str]:
    """The sizes at which two languages fit, as `build` takes them, if a diagnostic names any."""
    named = (re.search(r"use `--size (.*)`", each.mend) for each in diagnostics)
    return next((found[1].split(" --size ") for found in named if found), [])
