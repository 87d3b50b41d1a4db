"""Faults that follow from the rules alone. A proof that is unsure says nothing."""

from collections.abc import Sequence

from deckgen.engine.engine import Engine
from deckgen.playtest.findings import Finding
from deckgen.playtest.proofs import dealing, prices, reach, supply, useless
from deckgen.playtest.proofs.bounds import Bounds
from deckgen.playtest.proofs.outline import Outline


def prove(engine: Engine, player_counts: Sequence[int]) -> list[Finding]:
    """Each fault once, for the first player count at which it shows."""
    outline = Outline(engine)
    found = [*supply.totals(outline), *reach.unreached(outline), *dealing.unshuffled(outline)]
    for players in player_counts:
        bounds = Bounds(outline, players)
        for proof in (
            dealing.shortages,
            prices.costs,
            supply.needs,
            reach.reactions,
            reach.endings,
        ):
            found += proof(bounds)
    found += useless.useless_cards(outline)
    return list({(each.code, each.place): each for each in reversed(found)}.values())[::-1]
