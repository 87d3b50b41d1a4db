"""Prove that a cost is above all the currency that could pay it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from deckgen.diagnostics import Place
from deckgen.playtest.findings import Finding, place_of, value_at
from deckgen.playtest.proofs.bounds import FALSE, TRUE, Bounds
from deckgen.playtest.proofs.outline import scripts_of
from deckgen.rules import steps
from deckgen.rules.lowering.facts import worth_table
from deckgen.rules.terms import Term

# For each name of a card, the designs that it is sure to stand for at some time.
Subjects: TypeAlias = Mapping[str, frozenset[int]]


def costs(bounds: Bounds) -> Iterator[Finding]:
    """A cost that several steps charge, perhaps in different currencies, needs only one to work."""
    outline, section = bounds.outline, bounds.outline.spec
    routines = [each.do for name, each in section.routines.items() if name in outline.routines]
    scripts = [*section.main_scripts, *routines]
    roots: list[tuple[steps.Script, Subjects]] = [(script, {}) for script in scripts]
    owners: dict[int, set[int]] = defaultdict(set)
    card_scripts = {}
    for number, design in enumerate(bounds.rules.designs):
        for script in scripts_of(design) if bounds.copies[number] else ():
            owners[id(script)].add(number)
            card_scripts[id(script)] = script
    roots += [(script, {"card": frozenset(owners[key])}) for key, script in card_scripts.items()]

    charges: dict[tuple[float, Place], list[str | None]] = defaultdict(list)
    for root in roots:
        for step, subjects in _payments(*root, bounds):
            most, words = _purse(step, bounds)
            for cost, place in _amounts(step, subjects, bounds):
                charges[cost, place].append(words if cost > most else None)
    for (cost, place), shortfalls in charges.items():
        if all(shortfalls):
            message = f"a cost of {cost:g} can never be paid: {bounds.at_count}, {shortfalls[0]}"
            mend = "lower the cost, or add cards that pay it."
            yield Finding("error", "unpayable", message, place, mend)


def _payments(
    script: steps.Script, subjects: Subjects, bounds: Bounds
) -> Iterator[tuple[steps.Pay, Subjects]]:
    """Those that are not ruled out at this player count."""
    terms = bounds.outline.terms
    for step in script:
        inner = [getattr(step, name, None) or () for name in ("do", "may", "otherwise")]
        if isinstance(
            step, steps.EachPlayer | steps.EachTeam | steps.Turns | steps.Tricks | steps.Attempt
        ):
            inner = steps.scripts_in(step)
        inner += [move.do for move in steps.moves_of(step).values()]
        match step:
            case steps.Pay():
                yield step, subjects
            case steps.Require():
                if bounds.of(terms[step.require]) == FALSE:
                    return
                subjects = _untested(subjects, terms[step.require])
            case steps.If():
                test = bounds.of(terms[step.if_])
                for branch, ruled_out in ((step.then, FALSE), (step.else_, TRUE)):
                    if test != ruled_out:
                        yield from _payments(branch, _untested(subjects, terms[step.if_]), bounds)
            case steps.Choose():
                subjects = {**subjects, step.choose: _offered(step, bounds)}
        for each in inner:
            yield from _payments(each, subjects, bounds)


def _untested(subjects: Subjects, test: Term) -> Subjects:
    """A test of a card may be just what keeps the dear ones away."""
    tested = {part.name for part in test.walk() if part.op == "variable"}
    return {name: designs for name, designs in subjects.items() if name not in tested}


def _offered(step: steps.Choose, bounds: Bounds) -> frozenset[int]:
    outline = bounds.outline
    among, where = outline.terms[step.among], step.where and outline.terms[step.where]
    if among.op != "contents":
        return frozenset()
    piles = among.args[0].type.piles
    # Cards that start in a pile are what it is for, whatever else may end up there.
    starts = [design.behaviour.first_pile for design in bounds.rules.designs]
    return frozenset(
        number
        for number, start in enumerate(starts)
        if (start in piles or not piles & set(starts))
        and (not where or bounds.of(where, number) == TRUE)
    )


def _purse(step: steps.Pay, bounds: Bounds) -> tuple[int, str]:
    """The most that a step could collect, and that in words."""
    worth = zip(worth_table(step.with_, bounds.rules), bounds.copies, strict=True)
    cards = sorted((each for each, copies in worth for _ in range(copies)), reverse=True)
    held = int(min(len(cards), bounds.size(bounds.outline.terms[step.from_]).high))
    most = sum(cards[:held])
    whose = "all the cards together" if most == sum(cards) else f"the best {held} cards"
    return most, f"{whose} are worth {most} `{step.with_}`"


def _amounts(step: steps.Pay, subjects: Subjects, bounds: Bounds) -> Iterator[tuple[float, Place]]:
    """Each cost that a step is written to charge, and where it is written."""
    deck, term = bounds.outline.deck, bounds.outline.terms[step.pay]
    field = term.args[0] if term.op == "item" else term
    if field.op != "field":
        number = value_at(deck.source, "numbers", term.name) if term.op == "constant" else None
        yield bounds.of(term).low, step.place if number is None else number.place
        return
    # A card that has no name is one in a pile, such as a player's role, and may be any.
    names = [p.name for p in field.walk() if p.op == "variable" and p.type.base != "player"]
    for index, design in enumerate(bounds.rules.designs):
        is_charged = bounds.copies[index] and all(index in subjects.get(n, ()) for n in names)
        fact = design.facts.get(field.name) if is_charged else None
        if isinstance(fact, int):
            yield fact, place_of(deck, design.id, field.name)
        for entry, cost in enumerate(fact if isinstance(fact, tuple) else ()):
            yield int(str(cost)), place_of(deck, design.id, field.name, entry)
