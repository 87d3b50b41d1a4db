"""Which steps of a deck can ever run, and which piles they touch."""

from collections.abc import Iterable, Iterator

from deckgen.engine.engine import Engine
from deckgen.rules import steps
from deckgen.rules.model import BOX, HOOKS, Design
from deckgen.rules.steps import Formula, Script, Step


def scripts_of(design: Design) -> list[Script]:
    behaviour = design.behaviour
    hooks = [getattr(behaviour, hook) for hook in HOOKS]
    hooks.append(behaviour.reaction.do if behaviour.reaction else None)
    return [script for script in hooks if script is not None]


def formulas_of(step: Step) -> Iterator[tuple[str, Formula]]:
    """A step's own formulas, each under its key."""
    for key, value in vars(step).items():
        entries = [*value, *value.values()] if isinstance(value, dict) else [value]
        entries += value if isinstance(value, tuple) else ()
        yield from ((key, each) for each in entries if isinstance(each, Formula))


class Outline:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.deck, self.rules = engine, engine.deck, engine.rules
        self.spec, self.terms = engine.spec, engine.checked.terms
        self.designs = [design for design in self.rules.designs if design.copies]
        section = self.spec
        scripts = list(section.main_scripts)
        scripts += {id(s): s for design in self.designs for s in scripts_of(design)}.values()
        self.routines: set[str] = set()
        self.steps: list[Step] = []
        for script in scripts:
            for step in steps.walk(script):
                self.steps.append(step)
                if isinstance(step, steps.Run) and step.run not in self.routines:
                    self.routines.add(step.run)
                    scripts.append(section.routines[step.run].do)
        self.discards = {"discard", BOX, *(d.behaviour.discard_to or BOX for d in self.designs)}
        self.filled = self.filled_by(self.steps)
        # Piles that a step may take cards from, or at least looks at.
        self.touched = self.piles_in(
            formula
            for step in self.steps
            for key, formula in formulas_of(step)
            if key not in ("shuffle", "to")
        )
        if any(isinstance(step, steps.Gather) for step in self.steps):
            self.touched |= self.rules.piles.keys() - {BOX}
        self.touched |= self.piles_in(s.to for s in self.steps if isinstance(s, steps.Tricks))
        self.touched |= {"hand"} if self.rules.reactions else set()
        self.touched |= self.stocks_of(self.touched)

    def piles_in(self, formulas: Iterable[Formula | None]) -> set[str]:
        terms = [self.terms[f] for f in formulas if f is not None and f in self.terms]
        return {name for term in terms for part in term.walk() for name in part.type.piles}

    def stocks_of(self, piles: Iterable[str]) -> set[str]:
        return {str(stock) for name in piles if (stock := self.rules.piles[name].refill_from)}

    def filled_by(self, some: Iterable[Step]) -> set[str]:
        """The piles that these steps may put cards into, not counting the scripts they set off."""
        behaviours = [design.behaviour for design in self.designs]
        filled = self.discards | {
            name for name, pile in self.rules.piles.items() if pile.refill_from
        }
        played_to = {str(b.plays_to) for b in behaviours if b.plays_to}
        for step in some:
            to = getattr(step, "to", None)
            if isinstance(step, steps.Deal):
                filled.add(step.to or "hand")
            elif isinstance(step, steps.Pass):
                filled.add(step.into or "hand")
            elif isinstance(step, steps.Gather | steps.Insert | steps.Tricks):
                filled |= self.piles_in(formula for _, formula in formulas_of(step))
            elif isinstance(to, Formula) and not isinstance(step, steps.Reveal):
                filled |= self.piles_in([to])
            filled |= played_to if isinstance(step, steps.Play) else set()
        # A reaction is played too, though no step says so.
        return filled | {str(b.plays_to) for b in behaviours if b.plays_to and b.reaction}
