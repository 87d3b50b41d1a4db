"""What the checks of all steps share: filing each formula's meaning, and reporting errors."""

from collections.abc import Callable
from itertools import count

from deckgen.diagnostics import Place, Problems
from deckgen.rules.conversions import mismatch
from deckgen.rules.expressions import FormulaChecker
from deckgen.rules.model import Rules
from deckgen.rules.names import RESERVED, AlreadyReported, Misnamed, Names
from deckgen.rules.steps import Formula
from deckgen.rules.terms import (
    CARD,
    PLAYER,
    UNKNOWN,
    Scope,
    Term,
    Type,
)
from deckgen.source.schema import Invalid
from deckgen.source.values import Text

CARDS, PLAYERS = CARD.listed, PLAYER.listed
FAILED = Term("nothing", UNKNOWN)


class StepChecker:
    def __init__(self, rules: Rules, problems: Problems) -> None:
        self.rules, self.problems = rules, problems
        self.names = Names(rules)
        self.terms: dict[Formula, Term] = {}
        self.blind: set[Formula] = set()
        self._viewers = count(2)
        self._place = rules.spec.place

    def formula(
        self,
        formula: Formula | None,
        scope: Scope,
        wanted: Type | None = None,
        refine: Callable[[FormulaChecker, Term], Term] | None = None,
        of_it: bool = False,
    ) -> Term:
        """The formula's meaning, which is also filed under it. Its errors are reported here."""
        if formula is None:
            return FAILED
        place = formula.place or self._place
        checker = FormulaChecker(self.names, place)
        try:
            term = checker.read(formula.text, scope, wanted, of_it)
            term = checker.convert.to(term, wanted, scope) if wanted else term
            self.terms[formula] = refine(checker, term) if refine else term
        except Misnamed as error:
            word = place.at_word(error.word) if formula.place else place
            self.problems.error("unknown-name", error.message, word, error.mend)
        except Invalid as error:
            self.problems.error("formula", error.message, place, error.mend)
        except AlreadyReported:
            pass
        return self.terms.get(formula, FAILED)

    def amount(self, formula: Formula | None, scope: Scope) -> Term:
        """A number or a decimal."""
        return self.formula(formula, scope, refine=lambda c, term: c.convert.amount(term, scope))

    def measure(
        self, formula: Formula | None, scope: Scope, item: Type, is_ranked: bool = False
    ) -> Term:
        """Something about a card: the name of a field or a term, or a formula about `it`."""

        def single(checker: FormulaChecker, term: Term) -> Term:
            if term.type.many:
                raise mismatch(term.type, "one value")
            return checker.convert.amount(term, scope) if is_ranked else term

        return self.formula(formula, scope.binding(it=item), refine=single, of_it=True)

    def _error(self, message: str, mend: str, place: Place | None = None) -> None:
        self.problems.error("rule", message, place or self._place, mend)

    def _bind(self, name: Text | None, type_: Type, scope: Scope) -> Scope:
        if name is None:
            return scope
        if name in RESERVED or (name == "card" and scope.in_card) or name.isdigit():
            self._error(f"`{name}` already means something else", "use another name.", name.place)
            return scope
        return scope.binding(**{name: type_})
