"""Check the steps that move cards, or show them."""

from collections.abc import Callable
from dataclasses import replace

from deckgen.diagnostics import suggest
from deckgen.rules import steps
from deckgen.rules.conversions import require_visible
from deckgen.rules.expressions import FormulaChecker
from deckgen.rules.step_checks import CARDS, FAILED, PLAYERS, StepChecker
from deckgen.rules.steps import Formula
from deckgen.rules.terms import (
    CARD,
    DESIGN,
    EVERYONE,
    NOBODY,
    NUMBER,
    PILE,
    PLAYER,
    TRUTH,
    UNKNOWN,
    Scope,
    Term,
    Type,
)
from deckgen.source.schema import Invalid
from deckgen.source.values import Text


class CardStepChecker(StepChecker):
    def _deal(self, step: steps.Deal, scope: Scope) -> None:
        if not step.takes_all or "all" in self.rules.numbers:
            self.formula(step.deal, scope, NUMBER)
        self.formula(step.from_, scope, PILE)
        name, piles = (
            step.to or "hand",
            [n for n, pile in self.rules.piles.items() if pile.per or pile.many],
        )
        if name not in piles:
            message = f"`deal` needs a pile that each player has, and `{name}` is not one"
            mend = suggest(name, piles, "declare it with `per: player`")
            self._error(message, mend, step.to.place if step.to else None)

    def _transfer(self, step: steps.Transfer, scope: Scope) -> Scope:
        def cards_or_number(checker: FormulaChecker, term: Term) -> Term:
            return term if term.type.is_a(NUMBER) else checker.convert.to(term, CARDS, scope)

        what = None if step.takes_all else self.formula(step.what, scope, refine=cards_or_number)
        if what is FAILED:
            self._target(step, UNKNOWN, scope)
            return self._bind(step.name, UNKNOWN, scope)
        if what is None or what.type.is_a(NUMBER):
            source, single = self._source(step, scope), what is not None and what.is_one
        else:
            source, single = what, what.is_one
            self.formula(step.where, scope.binding(it=what.type.item), TRUTH)
            picking = {"from_", "highest", "lowest", "at_random", "or_fewer"}
            for key in sorted(step.model_fields_set & picking):
                message = f"`{key.rstrip('_')}` picks cards, but these are named already"
                self._error(message, f"write a number after `{step.verb()}:`, or remove it.")
        destination = self._target(step, Type("card", seen_by=source.type.seen_by), scope)
        return self._bind(step.name, moved([source, destination], single, scope), scope)

    def _target(self, step: steps.Transfer, card: Type, scope: Scope) -> Term:
        if isinstance(step, steps.Pass):
            return self._receiver(step, scope)
        return self._destination(getattr(step, "to", None), scope.binding(it=card))

    def _source(self, step: steps.Transfer, scope: Scope) -> Term:
        if step.from_.place is None and isinstance(step, steps.Take):
            self._error("`take` needs to know where from", "add `from:` and a pile.")

        def pile_or_cards(checker: FormulaChecker, term: Term) -> Term:
            return term if term.type.is_a(PILE) else checker.convert.to(term, CARDS, scope)

        source = self.formula(step.from_, scope, refine=pile_or_cards)
        # A pile's owner can look through it on the player's behalf.
        piles = [self.rules.piles[name] for name in source.type.piles]
        helped = bool(piles) and all(pile.seen_by in ("everyone", "owner") for pile in piles)
        item = CARD if helped else Type("card", seen_by=source.type.seen_by)
        if not scope.sees(item):
            self.blind.add(step.from_)
        self.formula(step.where, scope.binding(it=UNKNOWN if source is FAILED else item), TRUTH)
        for name in filter(None, (step.highest, step.lowest)):
            if self.rules.fields.get(name) not in ("decimal", *self.rules.traits):
                self._number_field(name)
            if not scope.sees(item):
                mend = "look through them on purpose, with `peek(…)`."
                self._error("nobody can see these cards to compare them", mend, name.place)
        if step.highest and step.lowest:
            self._error("a card cannot be both `highest` and `lowest`", "remove one of them.")
        if step.takes_all and (step.at_random or step.or_fewer):
            self._error("`all` leaves nothing to pick", "give a number of cards instead.")
        return source

    def _destination(self, pile: Formula | None, scope: Scope) -> Term:
        own_piles = (design.behaviour.discard_to for design in self.rules.designs)
        if pile is None and "discard" not in self.rules.piles and not any(own_piles):
            mend = "declare it under `piles:`, as `discard: {seen_by: everyone}`."
            self._error("there is no pile `discard` for these cards to go to", mend)
        return self.formula(pile, scope, PILE) if pile else Term("pile", PILE, name="discard")

    def _check_playable(self) -> None:
        behaviours = [design.behaviour for design in self.rules.designs]
        if not any(b.when_played is not None or b.plays_to for b in behaviours):
            mend = "say where cards go with `to:`, or give cards `when_played` or `plays_to`."
            if not self.problems.has_errors:
                self._error("no card can be played here", mend)

    def _number_field(self, name: Text) -> None:
        fields = [field for field, type_ in self.rules.fields.items() if type_ == "number"]
        if name not in fields:
            mend = suggest(name, fields, "declare it under `fields:` as a number")
            self._error(f"cards have no number `{name}`", mend, name.place)

    def _receiver(self, step: steps.Pass, scope: Scope) -> Term:
        def players(checker: FormulaChecker, term: Term) -> Term:
            if term.op != "list" or not term.type.is_a(PLAYERS):
                return checker.convert.to(term, PLAYER, scope)
            if not self.rules.spec.rounds:
                raise Invalid("a list here is for rules with `rounds`", "name one player.")
            return term

        self.formula(step.to, scope, refine=players)
        name = step.into or "hand"
        if name not in self.rules.piles or not self.rules.is_owned(name):
            message = f"`pass` needs a pile that each player has, and `{name}` is not one"
            self._error(message, "name one with `into:`.")
        return Term("pile", Type("pile", seen_by=NOBODY), name=name)

    def _reveal(self, step: steps.Reveal, scope: Scope) -> Scope:
        cards = self.formula(step.reveal, scope, CARDS)
        viewers = self.formula(step.to, scope, PLAYERS)
        to_me = any(term.name == "me" for term in viewers.args[:1])
        seen_by = EVERYONE if step.to is None else scope.viewer if to_me else NOBODY
        if step.only:
            self.measure(step.only, scope, DESIGN)
            seen_by = cards.type.seen_by
        return self._bind(
            step.name, Type("card", not cards.is_one, seen_by, may_be_nothing=True), scope
        )

    def _turn_up(self, step: steps.TurnUp, scope: Scope) -> Scope:
        """Cards that have a name can be read under it from here on."""
        cards = self.formula(step.turn_up, scope, CARDS)
        named = cards.args[0] if cards.op == "single" else cards
        terms = named.args if named.op == "list" else (named,)
        shown = {t.name: replace(t.type, seen_by=EVERYONE) for t in terms if t.op == "variable"}
        return scope.binding(**shown)

    def _insert(self, step: steps.Insert, scope: Scope) -> None:
        self.formula(step.insert, scope, CARD)
        piles = [self.rules.piles[name] for name in self.formula(step.into, scope, PILE).type.piles]
        self.measure(step.by, scope, CARD, is_ranked=True)
        if not all(pile.is_spread for pile in piles):
            self._error("a card can be inserted only in a row", "give the pile `layout: row`.")

    def _gather(self, step: steps.Gather, scope: Scope) -> None:
        pile = self.formula(step.gather, scope, PILE)
        starts = {design.behaviour.first_pile for design in self.rules.designs}
        if pile is not FAILED and (pile.op != "pile" or pile.name not in starts):
            self._error("no cards start in this pile", "name one where they do, or use `move`.")


def visible(scope: Scope) -> Callable[[FormulaChecker, Term], Term]:
    def check(_: FormulaChecker, term: Term) -> Term:
        require_visible(term, scope)
        return term

    return check


def moved(piles: list[Term], single: bool, scope: Scope) -> Type:
    """Cards that have moved are known to whoever saw them at either end."""
    viewers = [pile.type.seen_by for pile in piles]
    seen_by = next((viewer for viewer in (EVERYONE, scope.viewer) if viewer in viewers), NOBODY)
    return Type("card", not single, seen_by, may_be_nothing=single)
