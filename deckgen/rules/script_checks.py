"""Check steps in order, keeping track of the names that each one introduces."""

from dataclasses import replace
from typing import assert_never

from deckgen.diagnostics import suggest
from deckgen.rules import steps
from deckgen.rules.card_checks import CardStepChecker, moved, visible
from deckgen.rules.conversions import mismatch
from deckgen.rules.expressions import FormulaChecker
from deckgen.rules.functions import sizes
from deckgen.rules.step_checks import CARDS, FAILED, PLAYERS
from deckgen.rules.steps import AnyStep, Formula, Script
from deckgen.rules.terms import (
    CARD,
    DESIGN,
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


class ScriptChecker(CardStepChecker):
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
                return self._bind(step.name, moved(piles, amount.is_one, scope), scope)
            case steps.Transfer():
                return self._transfer(step, scope)
            case steps.Swap():
                self.formula(step.swap, scope, CARD)
                self.formula(step.with_, scope, CARD)
            case steps.Reveal():
                return self._reveal(step, scope)
            case steps.TurnUp():
                return self._turn_up(step, scope)
            case steps.TurnDown():
                self.formula(step.turn_down, scope, CARDS)
            case steps.Insert():
                self._insert(step, scope)
            case steps.Gather():
                self._gather(step, scope)
            case steps.Roll():
                self.formula(step.roll, scope, NUMBER)
                self.formula(step.sides, scope, NUMBER)
                return self._bind(step.name, NUMBER, scope)
            case steps.Play():
                self.formula(step.play, scope, CARDS, visible(scope))
                self.formula(step.where, scope.binding(it=CARD), TRUTH)
                if (
                    self.formula(step.to, scope.binding(it=CARD), PILE) is FAILED
                    and step.to is None
                ):
                    self._check_playable()
                return self._bind(step.name, CARD.optional, scope)
            case steps.Pay():
                self.formula(step.pay, scope, NUMBER)
                self.formula(step.from_, scope, CARDS, visible(scope))
                self._number_field(step.with_)
                self._destination(step.to, scope)
            case steps.Choose():
                return self._choose(step, scope)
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
            case steps.Run():
                self._arguments(step, scope)
            case steps.Skip() | steps.ComeBack():
                self.formula(getattr(step, step.verb()), scope, PLAYERS)
            case steps.GoOut():
                self.formula(step.go_out, scope, PLAYERS)
                self.formula(step.where, scope.binding(it=PLAYER), TRUTH)
            case steps.EndPhase() | steps.EndRound():
                if not self.rules.spec.rounds:
                    self._error("these rules have no `rounds`", "use `end_turn` or `end_game`.")
            case steps.Attempt():
                chance = self.formula(step.chance, scope, NUMBER)
                if chance.op in ("number", "constant") and not 0 <= chance.number <= 100:
                    self._error("a chance is from 0 to 100", "write one such as `60%`.")
                self.script(step.then, scope)
                self.script(step.else_, scope)
            case steps.EachPlayer() | steps.EachTeam() | steps.AtOnce():
                if isinstance(step, steps.EachTeam) and not self.rules.teams:
                    self._error("this game has no teams", "add `teams: 2` to the rules.")
                inner = self._as_another(scope) if isinstance(step, steps.AtOnce) else scope
                self.script(getattr(step, step.verb()), replace(inner, viewer=next(self._viewers)))
            case steps.Turns():
                self._turns(step, scope)
            case steps.Tricks():
                self._tricks(step, scope)
            case steps.NextTurn():
                self.formula(step.next_turn, scope, PLAYER)
            case steps.Win() | steps.Lose():
                self.formula(getattr(step, step.verb()), scope, PLAYERS)
            case steps.Prevent() if not scope.may_prevent:
                mend = "use it in a card's `reaction` that has `before:`."
                self._error("there is nothing here to prevent", mend)
            case (
                steps.Note() | steps.Reverse() | steps.Prevent() | steps.EndTurn() | steps.EndGame()
            ):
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
                self.formula(step.as_, scope, PLAYERS)
                self.script(step.do, replace(scope, viewer=next(self._viewers)))
            case steps.Against():
                if not scope.in_card:
                    mend = "use it in a card's own rule; elsewhere, use `for_each` or `as`."
                    self._error("`against` lets players react to a card, and none is in play", mend)
                self.formula(step.against, scope, PLAYERS)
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

    def _as_another(self, scope: Scope) -> Scope:
        return replace(scope, viewer=next(self._viewers), between_turns=False)

    def _in_phase(self, step: steps.Turns | steps.Tricks, scope: Scope) -> Scope:
        """The scope of one of its turns."""
        if not scope.between_turns:
            mend = "put it in a phase under `rounds:`, and not in a turn, a routine or a card."
            self._error(f"`{step.verb()}` cannot be used here", mend)
        self.formula(step.first, scope, PLAYER)
        return self._as_another(scope)

    def _turns(self, step: steps.Turns, scope: Scope) -> None:
        inner = self._in_phase(step, scope)
        self.formula(step.until, inner, TRUTH)
        self.formula(step.each, scope, NUMBER)
        self.script(step.turns, inner)

    def _tricks(self, step: steps.Tricks, scope: Scope) -> None:
        inner = self._in_phase(step, scope)
        if not step.takes_all:
            self.formula(step.tricks, scope, NUMBER)
        suit = self.measure(step.follow, inner, CARD).type
        if step.follow and suit != UNKNOWN and not suit.trait:
            self._error(
                "only a trait can be followed", "name one, such as `suit`.", step.follow.place
            )
        elif (step.trumps or step.freely) and not step.follow:
            self._error("this needs to know what a suit is", "add `follow: suit`.")
        elif suit != UNKNOWN:
            self.formula(step.trumps, scope, suit)
        if step.first and step.opens_with:
            self._error("`opens_with` already says who is first", "remove one of them.")
        self.formula(step.opens_with, scope, DESIGN)
        types = {"leading": TRUTH, "first_trick": TRUTH} | ({"led": suit} if step.follow else {})
        taken = self.names.declared | scope.variables.keys()
        inner = inner.binding(**{n: type_ for n, type_ in types.items() if n not in taken})
        self.measure(step.highest, inner, CARD, is_ranked=True)
        for condition in (step.where, *step.avoid):
            self.formula(condition, inner.binding(it=CARD), TRUTH)
        self.formula(step.from_, inner, CARDS, visible(inner))
        self.formula(step.to, inner, PILE)
        self.formula(step.won_to, inner, PILE)
        self.script(step.then, inner)

    def _arguments(self, step: steps.Run, scope: Scope) -> None:
        given = self.rules.spec.routines[step.run].given
        for name, formula in step.with_.items():
            if name in given:
                self.formula(formula, scope, self.names.given_type(given[name]), visible(scope))
            else:
                mend = suggest(name, given, "add it to the routine's `given`")
                self._error(f"`{step.run}` is not given any `{name}`", mend, name.place)
        for name in [name for name in given if name not in step.with_]:
            self._error(f"`{step.run}` needs its `{name}`", f"add `with: {{{name}: …}}`.")

    def _choose(self, step: steps.Choose, scope: Scope) -> Scope:
        item = self._among(step.choose, step, scope, must_see=not (step.at_random or step.blind))
        among = self.terms.get(step.among, FAILED)
        if (step.how_many or step.blind) and among is not FAILED and among.type.base != "card":
            self._error("`how_many` and `blind` are for choosing cards", "remove it.")
        if step.blind and (step.how_many or step.at_random):
            self._error("a blind pick is the player's, of one card", "remove `blind` or the other.")
        piles = [self.rules.piles[name] for part in among.walk() for name in part.type.piles]
        if step.blind and any(pile.seen_by == "owner" and not pile.is_spread for pile in piles):
            mend = "write `at_random: yes` instead, or give the pile `layout: row`."
            self._error("the cards of a hand have no positions that others can follow", mend)
        if step.blind and any(part.op in ("join", "list") for part in among.walk()):
            self._error(
                "a blind pick is from one pile", "choose the pile first, and then the card."
            )
        self.formula(step.how_many, scope, refine=lambda c, term: sizes(term, c.convert, scope))
        return self._bind(step.choose, item, scope)

    def _among(
        self, name: Text, step: steps.Choose | steps.ForEach, scope: Scope, must_see: bool
    ) -> Type:
        def listed(checker: FormulaChecker, term: Term) -> Term:
            items = checker.convert.to_list(term, strict=True)
            if must_see and items.type.base in ("card", "group") and not scope.sees(items.type):
                mend = "add `at_random: yes` or `blind: yes`, or let the player look: `peek(…)`."
                raise Invalid("the player cannot see these cards to choose among them", mend)
            return items

        item = self.formula(step.among, scope, refine=listed).type.item
        if getattr(step, "how_many", None) and item != UNKNOWN:
            item = item.listed
        self.formula(step.where, scope.binding(**{"it": item, name: item}), TRUTH)
        return item

    def _assignments(self, values: dict[Formula, Formula], scope: Scope, only: Type | None) -> None:
        def counter(_: FormulaChecker, term: Term) -> Term:
            if term.op != "counter":
                mend = "declare a counter under `counters:`, and name it here."
                raise Invalid("only a counter can be changed", mend)
            if only and not term.type.is_a(only) and term.type.base != "decimal":
                raise mismatch(term.type, only)
            return term

        for target, value in values.items():
            type_ = self.formula(target, replace(scope, peeking=True), refine=counter).type
            self.formula(value, scope, None if type_ == UNKNOWN else type_)
