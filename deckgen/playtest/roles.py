"""Who the players are to each other: their roles, and whether they are all on one side."""

from deckgen.engine.engine import Engine
from deckgen.playtest.proofs.outline import Outline, formulas_of, piles_holding, steps_from
from deckgen.rules import steps

# A formula under one of these keys only looks at a pile.
_LOOKS = ("reveal", "turn_up", "turn_down", "shuffle")


def is_cooperative(engine: Engine) -> bool:
    """Whether all win or lose together: by saying so, by `win: players`, or by playing alone."""
    spec, terms = engine.spec, engine.checked.terms
    wins = [terms[step.win] for step in engine.rules.all_steps if isinstance(step, steps.Win)]
    is_ranked = spec.ranking and (spec.end or spec.rounds)
    is_shared = wins and all(term.op == "players" for term in wins) and not (spec.win or is_ranked)
    return bool(spec.cooperative or is_shared or spec.players.max == 1)


class RolePiles:
    """The limited piles in which each player may be given a card to go through the game with.

    No turn changes those in `starting`, though a card's rule may. Nothing at all changes those in
    `lasting`, and only their cards are called roles.
    """

    def __init__(self, engine: Engine) -> None:
        outline, spec = Outline(engine), engine.spec
        piles = engine.rules.piles
        own = [n for n, pile in piles.items() if pile.per == "player" and pile.limit]
        playing = steps_from(spec.main_scripts[1:], spec)
        cards = steps_from(outline.card_scripts, spec)
        self.starting = [name for name in own if name not in _changed(playing, outline)]
        self.lasting = [name for name in self.starting if name not in _changed(cards, outline)]

    @property
    def noun(self) -> str:
        return "role" if self.starting == self.lasting else "starting card"


def _changed(some: list[steps.Step], outline: Outline) -> set[str]:
    """The piles that cards may be put into, taken from or picked from."""
    changed = outline.filled_by(some)
    for step in some:
        if isinstance(step, steps.Gather):
            return set(outline.rules.piles)
        for key, formula in formulas_of(step):
            if formula in outline.terms and key not in _LOOKS:
                changed |= piles_holding(outline.terms[formula])
    return changed
