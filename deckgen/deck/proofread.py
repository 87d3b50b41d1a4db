"""Check a deck's text: each placeholder must have a value, and each number agree with its rule."""

import re
from collections.abc import Iterable, Iterator

from deckgen.deck.limits import MAX_DECK_TEXT, MAX_ERRORS
from deckgen.deck.model import Card, Deck
from deckgen.deck.wording import Wording, prose_in
from deckgen.diagnostics import Problems, failure
from deckgen.messages import Message
from deckgen.rules import steps
from deckgen.rules.checks import CheckedRules
from deckgen.source.schema import Invalid, Model

_NUMBER_WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def proofread(deck: Deck, misread: set[str], problems: Problems, rules_lost: bool = False) -> None:
    """`misread` holds the cards' keys that have errors; their placeholders are not blamed too."""
    wording = Wording(deck)
    excused = misread | ({"players"} if rules_lost else set())
    for message, card in authored_messages(deck, wording):
        if wording.spent > MAX_DECK_TEXT:
            fault = f"the deck's texts come to more than the limit of {MAX_DECK_TEXT:,} characters"
            raise failure("limit", fault, message.place or deck.place, "shorten or split the deck.")
        if excused and excused & {p for name in message.placeholders for p in name.split(".")}:
            continue
        try:
            wording.say(message, card)
        except Invalid as invalid:
            place = message.place or deck.place
            if named := re.search(r"`(\{.+\})`$", invalid.message):
                place = place.at_word(named[1])
            problems.error("placeholder", invalid.message, place, invalid.mend)
    if deck.rules and not problems.has_errors:
        _check_numbers(deck, deck.rules, wording, problems)
        problems.extend(wording.hard_to_read())


def authored_messages(deck: Deck, wording: Wording) -> Iterator[tuple[Message, Card | None]]:
    """Each text of the deck, once for each card whose values it is printed with."""
    groups = [*deck.kinds.values(), *(g for trait in deck.traits.values() for g in trait.values())]
    parts = [deck, *groups, *deck.sets, *deck.fields.values(), *deck.rulings, *deck.variants]
    for part in filter(None, (*parts, deck.guide)):
        yield from ((message, None) for message in _among(list(vars(part).values())))
    for card in deck.cards:
        faces = (card.front, card.back)
        own = [
            m for f in faces for m in f.messages if m is not f.corner or wording.has_corner(card, f)
        ]
        yield from ((m, card) for m in (*own, *card.texts.values(), card.about) if m)
    if deck.rules:
        rules = deck.rules.rules
        owners = [(rules.spec, None), *((d.behaviour, deck.by_id[d.id]) for d in rules.designs)]
        for model, owner in owners:
            yield from ((wording.rule_messages[id(p)], owner) for _, p in prose_in(model))


def _among(values: Iterable[object]) -> Iterator[Message]:
    for value in values:
        if isinstance(value, Message):
            yield value
        elif isinstance(value, tuple):
            yield from _among(value)


def _check_numbers(deck: Deck, checked: CheckedRules, wording: Wording, problems: Problems) -> None:
    """Warn of a number in an author's text that is not the one in its rule."""
    units = {
        wording.say(field.title).casefold(): field.id
        for field in deck.fields.values()
        if field.type == "number"
    }
    warned = 0
    for design in checked.rules.designs:
        if warned >= MAX_ERRORS:
            break
        card = deck.by_id[design.id]
        own = {name: fact for name, fact in card.facts.items() if isinstance(fact, int)}
        in_rule = _numbers_in(design.behaviour, checked, own)
        for message in filter(None, (card.front.text, card.front.title)):
            for written, number, unit in _quantities(message.text):
                field = units.get(unit, "")
                right = in_rule | {own[field]} if field in own else in_rule
                is_counted = field in own or (unit in ("card", "cards") and number > 1)
                if is_counted and right and number not in right:
                    _warn(message, written, right, field if field in own else None, problems)
                    warned += 1
    section = checked.rules.spec
    all_steps = [step for script in section.main_scripts for step in steps.walk(script)]
    moves = [move for step in all_steps for move in steps.moves_of(step).values()]
    parts: list[steps.Step | steps.Titled] = [*all_steps, *moves, *section.routines.values()]
    for part in parts:
        right = _numbers_in(part, checked, {})
        if part.text and right:
            message = wording.rule_messages[id(part.text)]
            for written, number, unit in _quantities(message.text):
                if unit in (*units, "cards") and number not in right:
                    _warn(message, written, right, None, problems)


def _quantities(text: str) -> Iterator[tuple[str, int, str]]:
    """Each number that is written out, its value, and the word that it counts."""
    pattern = rf"(?<![\w{{.-])(\d{{1,9}}|{'|'.join(_NUMBER_WORDS)})\**(?: more| new)? \**(\w+)"
    for found in re.finditer(pattern, text, re.IGNORECASE):
        word = found[1].lower()
        number = int(word) if word.isdigit() else _NUMBER_WORDS.index(word) + 2
        yield f"{found[1]} {found[2]}", number, found[2].casefold()


def _numbers_in(rule: object, checked: CheckedRules, own: dict[str, int]) -> set[int]:
    terms = (part for formula in _formulas(rule) for part in checked.terms[formula].walk())
    return {
        abs(own[term.name] if term.op == "field" else term.number)
        for term in terms
        if term.op in ("number", "constant") or (term.op == "field" and term.name in own)
    }


def _formulas(value: object) -> Iterator[steps.Formula]:
    if isinstance(value, steps.Formula) and value.place and value.text != "all":
        yield value
    elif isinstance(value, Model | dict | tuple):
        fields = vars(value) if isinstance(value, Model) else value
        for item in fields.values() if isinstance(fields, dict) else fields:
            yield from _formulas(item)


def _warn(
    message: Message, written: str, right: Iterable[int], field: str | None, problems: Problems
) -> None:
    assert message.place
    rule = " or ".join(map(str, sorted(right)))
    mend = f"write {{{field}}} in place of the number." if field else "correct one of them."
    said = f"the text says “{written}”, but the rule has {rule}"
    problems.warn("contradiction", said, message.place.at_word(written.split()[0]), mend)
