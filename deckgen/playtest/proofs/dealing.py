"""Prove that the set-up runs out of cards."""

from collections.abc import Iterator
from math import inf

from deckgen.playtest.findings import Finding
from deckgen.playtest.proofs.bounds import Bounds
from deckgen.rules import steps


def shortages(bounds: Bounds) -> Iterator[Finding]:
    """Follows the set-up, keeping the most cards that each shared pile can have left."""
    piles = bounds.rules.piles
    left = {name: inf if piles[name].per else size for name, size in bounds.start.items()}
    yield from _walk(bounds.outline.section.setup, 1, left, bounds)


def _walk(
    script: steps.Script, times: float, left: dict[str, float], bounds: Bounds
) -> Iterator[Finding]:
    outline = bounds.outline
    terms = outline.terms
    for step in script:
        match step:
            case steps.As():
                yield from _walk(step.do, times * bounds.size(terms[step.as_]).low, left, bounds)
            case steps.Repeat():
                laps = max(0, bounds.of(terms[step.repeat]).low)
                yield from _walk(step.do, times * laps, left, bounds)
            case steps.ForEach() if step.where is None:
                yield from _walk(step.do, times * bounds.size(terms[step.among]).low, left, bounds)
            case steps.Deal() | steps.Draw() | steps.Transfer():
                yield from _take(step, times, left, bounds)
            case steps.Require() | steps.Choose() | steps.Pay():
                # The rest of the list may be skipped.
                times = 0
                left.update(dict.fromkeys(outline.filled_by([step]), inf))
            case steps.Shuffle() | steps.Note() | steps.Set() | steps.Add() | steps.Reveal():
                pass
            case _:
                left.update(dict.fromkeys(outline.filled, inf))


def _take(
    step: steps.Deal | steps.Draw | steps.Transfer,
    times: float,
    left: dict[str, float],
    bounds: Bounds,
) -> Iterator[Finding]:
    outline, source = bounds.outline, bounds.outline.terms.get(step.from_)
    is_counted = not isinstance(step, steps.Transfer) or not (
        step.takes_all or step.or_fewer or not outline.engine.checked.picks(step)
    )
    if is_counted and source and source.op == "pile":
        each = max(0, bounds.of(outline.terms[getattr(step, step.verb())]).low)
        wanted = times * each * (_receivers(step, bounds) if isinstance(step, steps.Deal) else 1)
        there = sum(left[name] for name in (source.name, *outline.stocks_of([source.name])))
        if wanted > there:
            message = (
                f"{bounds.at_count}, this needs {wanted:g} cards from `{source.name}`, "
                f"which has only {there:g}"
            )
            mend = "deal fewer cards, add more copies, or allow fewer players."
            yield Finding("error", "too-few-cards", message, step.place, mend)
        left[source.name] = max(0, left[source.name] - wanted) if wanted <= there else inf
    to = getattr(step, "to", None)
    if isinstance(step, steps.Draw) and bounds.rules.scripts("when_drawn"):
        left.update(dict.fromkeys(outline.filled, inf))
    elif not isinstance(step, steps.Deal):
        filled = outline.piles_in([to]) if to else outline.filled_by([])
        left.update(dict.fromkeys(filled, inf))


def _receivers(step: steps.Deal, bounds: Bounds) -> int:
    per = bounds.rules.piles[step.to or "hand"].per
    return bounds.players if per == "player" else len(bounds.rules.values_of(per or "kind"))
