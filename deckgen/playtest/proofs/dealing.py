"""Prove that the set-up runs out of cards."""

from collections.abc import Iterator
from math import inf

from deckgen.playtest.findings import Finding
from deckgen.playtest.proofs.bounds import Bounds
from deckgen.playtest.proofs.outline import Outline
from deckgen.rules import steps

_UNFOLLOWED = steps.Pass | steps.Gather | steps.Insert | steps.Tricks


def shortages(bounds: Bounds) -> Iterator[Finding]:
    """Follows the set-up, keeping the most cards that each shared pile can have left."""
    piles = bounds.rules.piles
    left = {
        name: inf if piles[name].per or piles[name].many else size
        for name, size in bounds.start.items()
    }
    spec = bounds.outline.spec
    opening = next((phase.do for phase in spec.phases.values()), ())
    yield from _walk(spec.setup + opening, 1, left, bounds)


def unshuffled(outline: Outline) -> Iterator[Finding]:
    """A face-down pile of different cards that is dealt or drawn from in the order of printing."""
    piles = outline.rules.piles
    # With any shuffle at all, the cards may be mixed on their way.
    if any(isinstance(step, steps.Shuffle) for step in outline.steps):
        return
    for step in outline.steps:
        if isinstance(step, steps.Deal | steps.Draw):
            for name in sorted(outline.piles_in([step.from_])):
                designs = [d for d in outline.designs if d.behaviour.first_pile == name]
                if piles[name].seen_by == "nobody" and len(designs) > 1:
                    message = f"no rule shuffles `{name}`, so every game starts with the same cards"
                    mend = f"begin `setup` with `- shuffle: {name}`."
                    yield Finding("warning", "never-shuffled", message, step.place, mend)
                    return


def _walk(
    script: steps.Script, times: float, left: dict[str, float], bounds: Bounds
) -> Iterator[Finding]:
    outline = bounds.outline
    terms = outline.terms
    for step in script:
        match step:
            case steps.As():
                yield from _loop(step.do, times * bounds.size(terms[step.as_]).low, left, bounds)
            case steps.Repeat():
                laps = max(0, bounds.of(terms[step.repeat]).low)
                yield from _loop(step.do, times * laps, left, bounds)
            case steps.ForEach() if step.where is None:
                yield from _loop(step.do, times * bounds.size(terms[step.among]).low, left, bounds)
            case steps.Deal() | steps.Draw() | steps.Transfer():
                yield from _take(step, times, left, bounds)
            case steps.Gather():
                left[terms[step.gather].name] = sum(d.copies for d in bounds.rules.designs)
            case steps.Require() | steps.Choose() | steps.Pay():
                # The rest of the list may be skipped.
                times = 0
                left.update(dict.fromkeys(outline.filled_by([step]), inf))
            case steps.Shuffle() | steps.Note() | steps.Set() | steps.Add() | steps.Reveal():
                pass
            case _:
                left.update(dict.fromkeys(outline.filled, inf))


def _loop(
    body: steps.Script, laps: float, left: dict[str, float], bounds: Bounds
) -> Iterator[Finding]:
    """Laps are added up only if none can put back cards for the next to take."""
    outline, inside = bounds.outline, list(steps.walk(body))
    sources = outline.piles_in(getattr(step, "from_", None) for step in inside)
    sources = {name for name in sources if not bounds.rules.piles[name].per}
    sources |= outline.stocks_of(sources)
    puts_back = any(_filled(step, bounds) & sources for step in inside)
    yield from _walk(body, min(laps, 1) if puts_back else laps, left, bounds)


def _filled(step: steps.Step, bounds: Bounds) -> set[str]:
    """The piles that a step may put cards into, by itself or through the rules that it sets off."""
    outline, to = bounds.outline, getattr(step, "to", None)
    is_surprising = isinstance(step, steps.Draw) and bounds.rules.scripts("when_drawn")
    if is_surprising or isinstance(step, steps.Run | steps.Play | steps.Swap | _UNFOLLOWED):
        return outline.filled
    if not isinstance(step, steps.Deal | steps.Draw | steps.Transfer | steps.Pay):
        return set()
    named = {to or "hand"} if isinstance(step, steps.Deal) else outline.piles_in([to])
    # A full pile makes room by discarding.
    limits = [limit for name in named for limit in bounds.rules.piles[name].limit]
    discards = not named or any(limit.when_full == "replace" for limit in limits)
    return named | (outline.discards if discards else set())


def _take(
    step: steps.Deal | steps.Draw | steps.Transfer,
    times: float,
    left: dict[str, float],
    bounds: Bounds,
) -> Iterator[Finding]:
    outline, source = bounds.outline, bounds.outline.terms.get(step.from_)
    if isinstance(step, steps.Transfer):
        is_some = step.takes_all or step.or_fewer or isinstance(step, steps.Pass)
        is_counted = not is_some and outline.engine.checked.picks(step)
    else:
        is_counted = getattr(step, step.verb()) in outline.terms
    filled = _filled(step, bounds)
    if is_counted and source and source.op == "pile":
        each = max(0, bounds.of(outline.terms[getattr(step, step.verb())]).low)
        wanted = times * each * (_receivers(step, bounds) if isinstance(step, steps.Deal) else 1)
        there = sum(left[name] for name in (source.name, *outline.stocks_of([source.name])))
        had = left[source.name]
        if wanted > there:
            message = (
                f"{bounds.at_count}, this needs {wanted:g} cards from `{source.name}`, "
                f"which has only {there:g}"
            )
            mend = "deal fewer cards, add more copies, or allow fewer players."
            if isinstance(step, steps.Deal):
                mend += " To deal them all, write `deal: all`."
            yield Finding("error", "too-few-cards", message, step.place, mend)
        # Cards that fail a test, or find no room, stay where they are.
        is_limited = any(bounds.rules.piles[n].limit for n in filled if n in bounds.rules.piles)
        taken = 0 if is_limited or getattr(step, "where", None) else wanted
        left[source.name] = had - taken if wanted <= had else inf
    left.update(dict.fromkeys(filled, inf))


def _receivers(step: steps.Deal, bounds: Bounds) -> int:
    name, piles = step.to or "hand", bounds.outline.engine.program.piles
    return sum(pile.name == name and pile.seat < bounds.players for pile in piles)
