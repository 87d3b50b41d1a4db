"""Prove that the cards do not add up to what the rules ask of them."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from deckgen.diagnostics import suggest
from deckgen.playtest.findings import Finding, place_of
from deckgen.playtest.proofs.bounds import Bounds
from deckgen.playtest.proofs.outline import Outline, formulas_of
from deckgen.rules.terms import Term


def totals(outline: Outline) -> Iterator[Finding]:
    rules = outline.rules
    counts = {
        n: sum(rules.designs[d].copies for d in members) for n, members in rules.labels.items()
    }
    counts |= {card_set.id: card_set.count for card_set in outline.deck.sets}
    for name, total in outline.spec.totals.items():
        if name not in counts:
            message = f"there is no set, kind or card `{name}`"
            yield Finding("error", "unknown-name", message, name.place, suggest(name, counts))
        elif counts[name] != total:
            message = f"the total for `{name}` is declared as {total}, but there are {counts[name]}"
            mend = "correct this total, or the cards' `copies`."
            yield Finding("error", "wrong-total", message, name.place, mend)


def needs(bounds: Bounds) -> Iterator[Finding]:
    outline = bounds.outline
    formulas = [formula for step in outline.steps for _, formula in formulas_of(step)]
    formulas += [condition.when for condition in (outline.spec.win, outline.spec.end) if condition]
    terms = (part for f in formulas if f in outline.terms for part in outline.terms[f].walk())
    uses: dict[str, list[list[Finding]]] = {}
    for term in terms:
        if term.op in ("covers", "missing") and term.args[1].op == "field":
            field = term.args[1].name
            uses.setdefault(field, []).append(list(_unmet(term.args[0], field, bounds)))
    # Needs that are too many for one pile may be meant for another.
    for first, *others in uses.values():
        yield from (f for f in first if all(f.place in {g.place for g in more} for more in others))


def _unmet(held: Term, field: str, bounds: Bounds) -> Iterator[Finding]:
    rules, missing = bounds.rules, bounds.outline.engine.needs.missing
    pile = held.args[0].name if held.op == "contents" and held.args[0].op == "pile" else None
    limits = bounds.limits(pile) if pile else []
    numbers = {design.id: number for number, design in enumerate(rules.designs)}
    supply = [design for design, copies in enumerate(bounds.copies) for _ in range(copies)]
    allowed = [
        design
        for design, copies in enumerate(bounds.copies)
        for _ in range(int(min([copies, *(room for among, room in limits if design in among)])))
    ]
    for design, copies in zip(rules.designs, bounds.copies, strict=True):
        names = design.facts.get(field)
        wanted = (
            [numbers[str(name)] for name in names] if copies and isinstance(names, tuple) else []
        )
        if not wanted:
            continue
        # At best, a limit's every place holds something that is needed.
        beyond = (
            missing([each for each in allowed if each not in among], wanted) - room
            for among, room in limits
            if room < inf
        )
        if missing(supply, wanted):
            why, mend = "the deck has too few of", "need fewer, or add copies."
            short = _scarcest(wanted, supply)
        elif missing(allowed, wanted) or any(excess > 0 for excess in beyond):
            why, mend = (
                f"`{pile}` has too little room for",
                "need fewer, or raise the pile's limit.",
            )
            short = _scarcest(wanted, allowed)
        else:
            continue
        what = ", ".join(f"`{rules.designs[each].id}`" for each in short) or "all that it needs"
        message = f"`{design.id}` can never be completed: {why} {what}"
        place = place_of(bounds.outline.deck, design.id, field)
        yield Finding("error", "unmeetable-needs", message, place, mend)


def _scarcest(wanted: list[int], available: list[int]) -> list[int]:
    return list(Counter(wanted) - Counter(available))
