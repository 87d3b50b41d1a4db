"""Check a deck's rules as a whole: every name, type and scope."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from deckgen.diagnostics import Problems
from deckgen.rules import steps
from deckgen.rules.conversions import Conversions
from deckgen.rules.declarations import check_declarations
from deckgen.rules.definitions import meaning
from deckgen.rules.model import HOOKS, Rules
from deckgen.rules.names import AlreadyReported
from deckgen.rules.schema import Advice, Rank, RulesSection
from deckgen.rules.script_checks import ScriptChecker
from deckgen.rules.steps import Formula, Transfer
from deckgen.rules.terms import CARD, NUMBER, PLAYER, TRUTH, UNKNOWN, Scope, Term, Type
from deckgen.source.schema import Invalid
from deckgen.source.values import Text


@dataclass(frozen=True, eq=False)
class CheckedRules:
    rules: Rules
    terms: Mapping[Formula, Term]
    # Each `from` whose cards nobody may look through, so that they come off the top.
    blind: frozenset[Formula]
    # What each of the deck's terms means, with `me` and what it is given as variables.
    meanings: Mapping[str, Term] = field(default_factory=dict)

    @property
    def spec(self) -> RulesSection:
        return self.rules.spec

    def picks(self, step: Transfer) -> bool:
        """Whether the step says how many cards to pick, and does not name them outright."""
        return step.takes_all or self.terms[step.what].type.is_a(NUMBER)

    def asks(self, step: steps.Step) -> bool:
        """Whether the step itself may put a choice to a player."""
        if isinstance(step, Transfer):
            what = self.terms.get(step.what)
            if what is None or not what.type.is_a(NUMBER) or step.from_ not in self.terms:
                return False
            is_forced = step.at_random or (step.from_ in self.blind and not self.is_spread(step))
            return step.or_fewer or not is_forced
        if isinstance(step, steps.Choose | steps.Insert):
            return not (step.at_random if isinstance(step, steps.Choose) else step.by)
        return isinstance(step, steps.Play | steps.Pay | steps.May) or bool(steps.moves_of(step))

    def is_spread(self, step: Transfer) -> bool:
        """Whether the cards that it picks from can be pointed to."""
        piles = [self.rules.piles[name] for name in self.terms[step.from_].type.piles]
        return bool(piles) and all(pile.is_spread for pile in piles)


def check_rules(rules: Rules, problems: Problems, complete: bool = True) -> CheckedRules | None:
    """`complete` is false when parts of the rules were dropped for errors of their own."""
    if not check_declarations(rules, problems):
        return None
    spec = rules.spec
    checker = ScriptChecker(rules, problems)
    player = Scope({"me": PLAYER})
    if complete and not (spec.turn or spec.rounds):
        mend = "add `turn:` with what a player does, such as `- draw: 1`."
        problems.error("missing-key", "the rules have no `turn`", spec.place, mend)

    meanings = dict(_meanings(checker))
    for script in (spec.setup, spec.turn, spec.end_of_turn):
        checker.script(script, player)
    for phase in spec.phases.values():
        checker.script(phase.do, replace(player, between_turns=True))
    for routine in spec.routines.values():
        checker.script(routine.do, _given(routine.given, checker))
    checker.formula(spec.first, player, PLAYER)
    if spec.rounds:
        checker.formula(spec.rounds.count, player, NUMBER)
        checker.formula(spec.rounds.until, player, TRUTH)
    for condition in filter(None, (spec.win, spec.lose, spec.end)):
        checker.formula(condition.when, player, TRUTH)
    ranks: tuple[Rank | Advice, ...] = (*spec.ranking, *spec.advice)
    for rank in ranks:
        if measure := (None if rank.most and rank.fewest else rank.most or rank.fewest):
            checker.amount(measure, player)
        else:
            mend = "write one of them, as in `- most: me.score`."
            problems.error("invalid", "this needs either `most` or `fewest`", rank.place, mend)
    for pile in spec.piles.values():
        for limit in pile.limit:
            checker.limit(limit.max, player if pile.per == "player" else Scope({}))

    holder = Scope({"me": PLAYER, "card": CARD}, in_card=True)
    for hook in HOOKS:
        for script in rules.scripts(hook):
            checker.script(script, holder)
    for reaction in rules.reactions:
        variables = {**holder.variables, "played": CARD, "player": PLAYER}
        scope = Scope(variables, in_card=True, may_prevent=bool(reaction.before))
        checker.formula(reaction.if_, scope, TRUTH)
        checker.script(reaction.do, scope)
    checked = CheckedRules(rules, checker.terms, frozenset(checker.blind), meanings)
    for step in rules.all_steps:
        for late in _too_late(step.at_once, checked) if isinstance(step, steps.AtOnce) else ():
            message = f"this `{late.verb()}` comes too late to be done at once, in secret"
            mend = "`choose` at the head of the list, or give this step an `at_once` of its own."
            problems.error("rule", message, late.place, mend)
    return checked


def _given(given: Mapping[Text, Text], checker: ScriptChecker) -> Scope:
    """Whoever hands cards on must be able to see them."""
    scope = Scope({"me": PLAYER})
    for name, word in given.items():
        type_ = checker.names.given_type(word) or UNKNOWN
        is_cards = type_.base == "card"
        scope = scope.binding(**{name: replace(type_, seen_by=scope.viewer) if is_cards else type_})
    return scope


def _meanings(checker: ScriptChecker) -> Iterator[tuple[str, Term]]:
    def read(formula: Formula, scope: Scope, wanted: Type | None) -> Term:
        term = checker.formula(formula, scope, wanted)
        if term.type == UNKNOWN:
            raise AlreadyReported
        return term

    for name, definition in checker.names.definitions.items():
        scope = _given(definition.given, checker)
        try:
            yield name, meaning(definition, scope, read, Conversions(checker.names))
        except Invalid as error:
            checker.problems.error("formula", error.message, definition.place, error.mend)
            checker.names.faulty.add(name)
        except AlreadyReported:
            checker.names.faulty.add(name)


def _too_late(script: steps.Script, checked: CheckedRules) -> Iterator[steps.Step]:
    """The choices under `at_once` that could be made only after something has happened."""
    first, *rest = script[steps.choices_in(script) :] or (None,)
    if isinstance(first, steps.OneOf | steps.May):
        for inner in steps.scripts_in(first):
            yield from _too_late(inner, checked)
    elif first and not isinstance(first, steps.Play | Transfer):
        rest = [first, *rest]
    waiting = [step for step in rest if step]
    seen: set[str] = set()
    while waiting:
        for step in steps.walk([waiting.pop(0)]):
            if checked.asks(step) or isinstance(step, steps.Pass | steps.AtOnce):
                yield step
            elif isinstance(step, steps.Run) and step.run in checked.spec.routines.keys() - seen:
                seen.add(step.run)
                waiting += checked.spec.routines[step.run].do
