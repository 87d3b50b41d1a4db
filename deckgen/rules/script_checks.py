"""Check steps in order, keeping track of the names that each one introduces."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import assert_never

from deckgen.diagnostics import Place, Problems, suggest
from deckgen.rules import steps
from deckgen.rules.conversions import mismatch, require_visible
from deckgen.rules.expressions import FormulaChecker
from deckgen.rules.model import Rules
from deckgen.rules.names import RESERVED, AlreadyReported, Misnamed, Names
from deckgen.rules.steps import AnyStep, Formula, Script
from deckgen.rules.terms import (
    CARD,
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

_CARDS, _PLAYERS = CARD.listed, PLAYER.listed
_FAILED = Term("nothing", UNKNOWN)


class ScriptChecker:
    def __init__(self, rules: Rules, problems: Problems) -> None:
        self.rules, self.problems = rules, problems
        self.names = Names(rules)
        self.terms: dict[Formula, Term] = {}
        self.blind: set[Formula] = set()
        self._viewers = count(2)
        self._place = rules.spec.place

    def script(self, script: Script, scope: Scope) -> None:
        conditions = steps.conditions_in(script)
        for index, step in enumerate(script):
            self._place = step.place
            if isinstance(step, steps.Require) and index >= conditions:
                mend = "move it above the steps that do something, or use `if`."
                self._error("`require` comes too late to forbid this move", mend)
            scope = self._step(step, scope) or scope

    def limit(self, formula: Formula, scope: Scope) -> None:
        if any(term.op == "fits" for term in self.formula(formula, scope, NUMBER).walk()):
            self._error("a limit cannot depend on `fits`", "count the cards.", formula.place)

    def formula(
        self,
        formula: Formula | None,
        scope: Scope,
        wanted: Type | None = None,
        refine: Callable[[FormulaChecker, Term], Term] | None = None,
    ) -> Term:
        """The formula's meaning, which is also filed under it. Its errors are reported here."""
        if formula is None:
            return _FAILED
        place = formula.place or self._place
        checker = FormulaChecker(self.names, place)
        try:
            term = checker.read(formula.text, scope, wanted)
            term = checker.convert.to(term, wanted, scope) if wanted else term
            self.terms[formula] = refine(checker, term) if refine else term
        except Misnamed as error:
            word = place.at_word(error.word) if formula.place else place
            self.problems.error("unknown-name", error.message, word, error.mend)
        except Invalid as error:
            self.problems.error("formula", error.message, place, error.mend)
        except AlreadyReported:
            pass
        return self.terms.get(formula, _FAILED)

    def _error(self, message: str, mend: str, place: Place | None = None) -> None:
        self.problems.error("rule", message, place or self._place, mend)

    def _step(self, step: AnyStep, scope: Scope) -> Scope | None:
        """The scope for the steps that follow, if this one changes it."""
        match step:
            case steps.Shuffle():
                self.formula(step.shuffle, scope, PILE)
            case steps.Deal():
                self._deal(step, scope)
            case steps.Draw():
                amount = self.formula(step.draw, scope, NUMBER)
                piles = [self.formula(pile, scope, PILE) for pile in (step.from_, step.to)]
                return self._bind(step.name, _moved(piles, amount.is_one, scope), scope)
            case steps.Transfer():
                return self._transfer(step, scope)
            case steps.Swap():
                self.formula(step.swap, scope, CARD)
                self.formula(step.with_, scope, CARD)
            case steps.Reveal():
                cards = self.formula(step.reveal, scope, _CARDS)
                viewers = self.formula(step.to, scope, _PLAYERS)
                to_me = any(term.name == "me" for term in viewers.args[:1])
                seen_by = EVERYONE if step.to is None else scope.viewer if to_me else NOBODY
                shown = Type("card", not cards.is_one, seen_by, may_be_nothing=True)
                return self._bind(step.name, shown, scope)
            case steps.Play():
                self.formula(step.play, scope, _CARDS, _visible(scope))
                self.formula(step.where, scope.binding(it=CARD), TRUTH)
                if self.formula(step.to, scope, PILE) is _FAILED and step.to is None:
                    self._check_playable()
                return self._bind(step.name, CARD.optional, scope)
            case steps.Pay():
                self.formula(step.pay, scope, NUMBER)
                self.formula(step.from_, scope, _CARDS, _visible(scope))
                self._number_field(step.with_)
                self._destination(step.to, scope)
            case steps.Choose():
                item = self._among(step.choose, step, scope, must_see=not step.at_random)
                return self._bind(step.choose, item, scope)
            case steps.Require():
                self.formula(step.require, scope, TRUTH)
            case steps.Let():
                for name, value in step.let.items():
                    scope = self._bind(name, self.formula(value, scope).type, scope)
                return scope
            case steps.Set():
                self._assignments(step.set, scope, None)
            case steps.Add():
                self._assignments(step.add, scope, NUMBER)
            case steps.Run() if step.run not in self.rules.spec.routines:
                mend = suggest(step.run, self.rules.spec.routines, "add it under `routines:`")
                self._error(f"there is no routine `{step.run}`", mend, step.run.place)
            case steps.NextTurn():
                self.formula(step.next_turn, scope, PLAYER)
            case steps.Win() | steps.Lose():
                self.formula(getattr(step, step.verb()), scope, _PLAYERS)
            case steps.Prevent() if not scope.may_prevent:
                mend = "use it in a card's `reaction` that has `before:`."
                self._error("there is nothing here to prevent", mend)
            case steps.Note() | steps.Run() | steps.Prevent() | steps.EndTurn() | steps.EndGame():
                pass
            case steps.If():
                self.formula(step.if_, scope, TRUTH)
                self.script(step.then, scope)
                self.script(step.else_, scope)
            case steps.ForEach():
                item = self._among(step.for_each, step, scope, must_see=False)
                self.script(step.do, self._bind(step.for_each, item, scope))
            case steps.Repeat():
                self.formula(step.repeat, scope, NUMBER)
                self.script(step.do, scope)
            case steps.While():
                self.formula(step.while_, scope, TRUTH)
                self.script(step.do, scope)
            case steps.As():
                self.formula(step.as_, scope, _PLAYERS)
                self.script(step.do, replace(scope, viewer=next(self._viewers)))
            case steps.Against():
                if not scope.in_card:
                    mend = "use it in a card's own rule; elsewhere, use `for_each` or `as`."
                    self._error("`against` lets players react to a card, and none is in play", mend)
                self.formula(step.against, scope, _PLAYERS)
                self.script(step.do, scope.binding(target=PLAYER))
            case steps.May():
                self.script(step.may, scope)
            case steps.OneOf() | steps.AnyNumberOf():
                if not steps.moves_of(step):
                    self._error("there are no moves to choose from", "list at least one.")
                for name, move in steps.moves_of(step).items():
                    if name == "done" and isinstance(step, steps.AnyNumberOf):
                        self._error("`done` is offered already", "rename this move.", name.place)
                    self.script(move.do, scope)
                self.script(getattr(step, "otherwise", None) or (), scope)
            case _:
                assert_never(step)
        return None

    def _bind(self, name: Text | None, type_: Type, scope: Scope) -> Scope:
        if name is None:
            return scope
        if name in RESERVED or (name == "card" and scope.in_card) or name.isdigit():
            self._error(f"`{name}` already means something else", "use another name.", name.place)
            return scope
        return scope.binding(**{name: type_})

    def _among(
        self, name: Text, step: steps.Choose | steps.ForEach, scope: Scope, must_see: bool
    ) -> Type:
        def listed(checker: FormulaChecker, term: Term) -> Term:
            items = checker.convert.to_list(term, strict=True)
            if must_see and items.type.base == "card" and not scope.sees(items.type):
                mend = "add `at_random: yes`, or let the player look through them: `peek(…)`."
                raise Invalid("the player cannot see these cards to choose among them", mend)
            return items

        item = self.formula(step.among, scope, refine=listed).type.item
        self.formula(step.where, scope.binding(**{"it": item, name: item}), TRUTH)
        return item

    def _deal(self, step: steps.Deal, scope: Scope) -> None:
        self.formula(step.deal, scope, NUMBER)
        self.formula(step.from_, scope, PILE)
        name, piles = step.to or "hand", [n for n, pile in self.rules.piles.items() if pile.per]
        if name not in piles:
            message = f"`deal` needs a pile that each player has, and `{name}` is not one"
            mend = suggest(name, piles, "declare it with `per: player`")
            self._error(message, mend, step.to.place if step.to else None)

    def _transfer(self, step: steps.Transfer, scope: Scope) -> Scope:
        def cards_or_number(checker: FormulaChecker, term: Term) -> Term:
            return term if term.type.is_a(NUMBER) else checker.convert.to(term, _CARDS, scope)

        what = None if step.takes_all else self.formula(step.what, scope, refine=cards_or_number)
        destination = self._destination(getattr(step, "to", None), scope)
        if what is _FAILED:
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
        return self._bind(step.name, _moved([source, destination], single, scope), scope)

    def _source(self, step: steps.Transfer, scope: Scope) -> Term:
        if step.from_.place is None and isinstance(step, steps.Take):
            self._error("`take` needs to know where from", "add `from:` and a pile.")

        def pile_or_cards(checker: FormulaChecker, term: Term) -> Term:
            return term if term.type.is_a(PILE) else checker.convert.to(term, _CARDS, scope)

        source = self.formula(step.from_, scope, refine=pile_or_cards)
        # A pile's owner can look through it on the player's behalf.
        piles = [self.rules.piles[name] for name in source.type.piles]
        helped = bool(piles) and all(pile.seen_by != "nobody" for pile in piles)
        item = CARD if helped else Type("card", seen_by=source.type.seen_by)
        if not scope.sees(item):
            self.blind.add(step.from_)
        self.formula(step.where, scope.binding(it=UNKNOWN if source is _FAILED else item), TRUTH)
        for name in filter(None, (step.highest, step.lowest)):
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

    def _assignments(self, values: dict[Formula, Formula], scope: Scope, only: Type | None) -> None:
        def counter(_: FormulaChecker, term: Term) -> Term:
            if term.op != "counter":
                mend = "declare a counter under `counters:`, and name it here."
                raise Invalid("only a counter can be changed", mend)
            if only and not term.type.is_a(only):
                raise mismatch(term.type, only)
            return term

        for target, value in values.items():
            type_ = self.formula(target, scope, refine=counter).type
            self.formula(value, scope, None if type_ == UNKNOWN else type_)


def _visible(scope: Scope) -> Callable[[FormulaChecker, Term], Term]:
    def check(_: FormulaChecker, term: Term) -> Term:
        require_visible(term, scope)
        return term

    return check


def _moved(piles: list[Term], single: bool, scope: Scope) -> Type:
    """Cards that have moved are known to whoever saw them at either end."""
    viewers = [pile.type.seen_by for pile in piles]
    seen_by = next((viewer for viewer in (EVERYONE, scope.viewer) if viewer in viewers), NOBODY)
    return Type("card", not single, seen_by, may_be_nothing=single)
