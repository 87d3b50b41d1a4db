"""The ways in which a rule can fail while it runs, and the bounds that stop a runaway."""

from typing import NoReturn

from deckgen.diagnostics import Place, failure

MAX_LAPS = 25_000
MAX_STEPS_PER_TURN = 1_000_000
# A unit of work is about one operation on one card or number. A game starts with MAX_WORK in
# hand, and each turn tops that up by WORK_PER_TURN, so no game is stopped for its length alone.
MAX_WORK = 100_000_000
WORK_PER_TURN = 300_000
MAX_DEPTH = 200
MAX_ITEMS = 100_000
MAX_VALUE = 10**9

_FAULTS = {
    "laps": (
        "runaway",
        f"this rule went round more than the limit of {MAX_LAPS:,} times",
        "make sure that each round brings it nearer to stopping.",
    ),
    "steps": (
        "runaway",
        f"one turn took more than the limit of {MAX_STEPS_PER_TURN:,} steps, and was stopped here",
        "look for a loop around this rule that never stops.",
    ),
    "work": (
        "runaway",
        f"this game took more than the limit of {MAX_WORK:,} units of work, and was stopped here",
        "make this rule, or a loop around it, go round less often or through fewer cards.",
    ),
    "depth": (
        "runaway",
        f"rules set each other off more than the limit of {MAX_DEPTH} deep",
        "break the chain, for example by discarding a card only after its draws.",
    ),
    "items": (
        "runaway",
        f"this list grew beyond the limit of {MAX_ITEMS:,} entries",
        "join fewer lists.",
    ),
    "range": (
        "runaway",
        f"this range has more than the limit of {MAX_ITEMS:,} numbers",
        "bring its ends closer together.",
    ),
    "groups": (
        "runaway",
        f"these cards can be grouped in more than the limit of {MAX_ITEMS:,} ways",
        "choose fewer, or say with `same(…)` what the cards must share.",
    ),
    "value": (
        "runaway",
        f"this number grew beyond the limit of {MAX_VALUE:,}",
        "give the counter a `max`, or use smaller numbers.",
    ),
    "zero": ("rule-failed", "this divides by zero", "test the number first, with `if`."),
    "item": (
        "rule-failed",
        "this asks for an entry that the list does not have",
        "count entries from 0, and test with `count(…)` that there are enough.",
    ),
    "nothing": (
        "rule-failed",
        "this needs a player or a value, and found nothing",
        "give it a value earlier, or test first that it is `!= nothing`.",
    ),
    "seat": (
        "rule-failed",
        "nobody sits in this seat",
        "count seats from 1, up to the number of players.",
    ),
}


def fault(kind: str, place: Place) -> NoReturn:
    code, message, mend = _FAULTS[kind]
    raise failure(code, message, place, mend)
