"""Which steps of a deck can ever run, and which piles they touch."""

from collections.abc import Iterable, Iterator

from deckgen.diagnostics import Place
from deckgen.engine.engine import Engine
from deckgen.rules import steps
from deckgen.rules.model import BOX, HOOKS, Design
from deckgen.rules.schema import RulesSection
from deckgen.rules.steps import Formula, Script, Step
from deckgen.rules.terms import Term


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


def piles_holding(term: Term) -> set[str]:
    """The piles that a term names or takes its cards from, and not those that it only consults."""
    if term.type.base not in ("pile", "card", "group"):
        return set()
    return set(term.type.piles).union(*map(piles_holding, term.args))


def steps_from(scripts: Iterable[Script], spec: RulesSection) -> list[Step]:
    """Every step of these scripts, and of the routines that they run."""
    waiting, found = list(scripts), []
    routines: set[str] = set()
    for script in waiting:
        for step in steps.walk(script):
            found.append(step)
            if isinstance(step, steps.Run) and step.run not in routines:
                routines.add(step.run)
                waiting.append(spec.routines[step.run].do)
    return found


class Outline:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.deck, self.rules = engine, engine.deck, engine.rules
        self.spec, self.terms = engine.spec, engine.checked.terms
        self.designs = [design for design in self.rules.designs if design.copies]
        self.card_scripts = list({id(s): s for d in self.designs for s in scripts_of(d)}.values())
        self.steps = steps_from([*self.spec.main_scripts, *self.card_scripts], self.spec)
        self.routines = {str(step.run) for step in self.steps if isinstance(step, steps.Run)}
        spec, rounds = self.spec, self.spec.rounds
        # The formulas that stop the game, and those that say who has won it.
        self.stops = [f for f in (spec.end and spec.end.when, rounds and rounds.until) if f]
        self.aims = [each.when for each in (spec.win, spec.lose) if each]
        self.aims += filter(None, (rank.most or rank.fewest for rank in spec.ranking))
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

    @property
    def goal_place(self) -> Place:
        """Where the rules say how the game is won."""
        wins = [step.place for step in self.steps if isinstance(step, steps.Win)]
        formulas = [self.spec.win.when] if self.spec.win else self.stops
        return next(filter(None, [*(f.place for f in formulas), *wins]), self.spec.place)

    def parts(self, formulas: Iterable[Formula | None]) -> Iterator[Term]:
        """Their terms, and all that are inside those."""
        terms = (self.terms[f] for f in formulas if f is not None and f in self.terms)
        return (part for term in terms for part in term.walk())

    def piles_in(self, formulas: Iterable[Formula | None]) -> set[str]:
        return {name for part in self.parts(formulas) for name in part.type.piles}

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
