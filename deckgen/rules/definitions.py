"""Named formulas. Each use is checked afresh, as what a term may see depends on who asks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from deckgen.rules.conversions import Conversions
from deckgen.rules.names import AlreadyReported, Misnamed, Names
from deckgen.rules.schema import Definition
from deckgen.rules.steps import Formula
from deckgen.rules.terms import PLAYER, TRUTH, Scope, Term, Type
from deckgen.source.schema import Invalid

# How large a formula may be, in parts, with its terms written out.
MAX_PARTS = 3000
_MAX_USES = 200
_MAX_DEPTH = 10

Reader = Callable[[Formula, Scope, Type | None], Term]


def meaning(definition: Definition, scope: Scope, read: Reader, convert: Conversions) -> Term:
    """Its formula; `cases` become a chain of `if`."""
    if definition.is_:
        return read(definition.is_, scope, None)
    *cases, (_, last) = definition.cases.items()
    whole = read(last, scope, None)
    for condition, value in reversed(cases):
        test = convert.to(read(condition, scope, TRUTH), TRUTH, scope)
        whole = convert.either(test, read(value, scope, None), whole, scope)
    return whole


class Expansion:
    """The terms that one formula uses."""

    def __init__(self, names: Names, read: Reader) -> None:
        self._names, self._read, self._convert = names, read, Conversions(names)
        self._open: list[str] = []
        self._uses = 0

    def wanted(self, name: str) -> list[Type]:
        types = map(self._names.given_type, self._names.definitions[name].given.values())
        return [type_ for type_ in types if type_]

    def use(self, name: str, player: Term | None, given: Sequence[Term], scope: Scope) -> Term:
        """`player` is who `me` is in it, if that is said."""
        definition = self._names.definitions[name]
        if name in self._names.faulty:
            raise AlreadyReported
        if name in self._open:
            message = f"`{name}` is defined in terms of itself"
            raise Invalid(message, "write one of these terms out in full.")
        if len(given) != len(definition.given):
            example = f"{name}({', '.join(definition.given)})" if definition.given else name
            raise Misnamed(name, f"`{name}` is not given what it needs", f"write `{example}`.")
        self._uses += 1
        if self._uses > _MAX_USES or len(self._open) > _MAX_DEPTH:
            raise _too_large()
        args = [
            self._convert.to(*pair, scope) for pair in zip(given, self.wanted(name), strict=True)
        ]
        me = Term("variable", PLAYER, name="me")
        player = player or (me if "me" in scope.variables else Term("current", PLAYER))
        types = {str(key): arg.type for key, arg in zip(definition.given, args, strict=True)}
        by_proxy = scope.by_proxy or player.name != "me"
        inner = replace(scope, variables={"me": PLAYER, **types}, by_proxy=by_proxy)
        self._open.append(name)
        try:
            body = meaning(definition, inner, self._read, self._convert)
        except Invalid as error:
            if len(self._open) > 1:
                raise
            raise Invalid(f"in `{name}`, {error.message}", error.mend) from None
        finally:
            self._open.pop()
        term = Term("term", body.type, (body, player, *args), name)
        if self._parts(term, {}) > MAX_PARTS:
            raise _too_large()
        return term

    def _parts(self, term: Term, sizes: Mapping[str, int]) -> int:
        if term.op == "term":
            body, *given = term.args
            names = ["me", *self._names.definitions[term.name].given]
            inner = {name: self._parts(arg, sizes) for name, arg in zip(names, given, strict=True)}
            return self._parts(body, inner)
        own = sizes.get(term.name, 1) if term.op == "variable" else 1
        return own + sum(self._parts(arg, sizes) for arg in term.args)


def _too_large() -> Invalid:
    message = "with its terms written out, this formula is too large to work out"
    return Invalid(message, "work out parts of it first, with `let`.")
