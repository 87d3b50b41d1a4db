"""Check a deck's rules as a whole: every name, type and scope."""

from collections.abc import Mapping
from dataclasses import dataclass

from deckgen.diagnostics import Problems
from deckgen.rules.declarations import check_declarations
from deckgen.rules.model import HOOKS, Rules
from deckgen.rules.schema import Advice, Rank, RulesSection
from deckgen.rules.script_checks import ScriptChecker
from deckgen.rules.steps import Formula, Transfer
from deckgen.rules.terms import CARD, NUMBER, PLAYER, TRUTH, Scope, Term


@dataclass(frozen=True, eq=False)
class CheckedRules:
    rules: Rules
    terms: Mapping[Formula, Term]
    # Each `from` whose cards nobody may look through, so that they come off the top.
    blind: frozenset[Formula]

    @property
    def spec(self) -> RulesSection:
        return self.rules.spec

    def picks(self, step: Transfer) -> bool:
        """Whether the step says how many cards to pick, and does not name them outright."""
        return step.takes_all or self.terms[step.what].type.is_a(NUMBER)


def check_rules(rules: Rules, problems: Problems, complete: bool = True) -> CheckedRules | None:
    """`complete` is false when parts of the rules were dropped for errors of their own."""
    if not check_declarations(rules, problems):
        return None
    spec = rules.spec
    checker = ScriptChecker(rules, problems)
    player = Scope({"me": PLAYER})
    if complete and not spec.turn:
        mend = "add `turn:` with what a player does, such as `- draw: 1`."
        problems.error("missing-key", "the rules have no `turn`", spec.place, mend)

    for script in spec.main_scripts:
        checker.script(script, player)
    for routine in spec.routines.values():
        checker.script(routine.do, player)
    for condition in filter(None, (spec.win, spec.end)):
        checker.formula(condition.when, player, TRUTH)
    ranks: tuple[Rank | Advice, ...] = (*spec.ranking, *spec.advice)
    for rank in ranks:
        if measure := (None if rank.most and rank.fewest else rank.most or rank.fewest):
            checker.formula(measure, player, NUMBER)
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
    return CheckedRules(rules, checker.terms, frozenset(checker.blind))
