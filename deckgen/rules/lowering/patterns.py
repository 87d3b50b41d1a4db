"""Narrow a search for groups of cards, by what a condition says that their cards must share."""

from collections.abc import Collection

from deckgen.rules.model import Rules
from deckgen.rules.terms import Term


def shared_fields(condition: Term, names: Collection[str], rules: Rules) -> list[str]:
    """Fields, in one of which the group with these names must agree to pass; or none, if unsure."""

    def is_group(term: Term) -> bool:
        return term.op == "variable" and term.name in names

    args = condition.args
    match condition.op:
        case "same" if is_group(args[0]) and args[1].op == "field":
            card = args[1].args[0]
            is_of_it = card.op == "design" and (card.args[0].op, card.args[0].name) == _IT
            return [args[1].name] if is_of_it else []
        case "and":
            return shared_fields(args[0], names, rules) or shared_fields(args[1], names, rules)
        case "or":
            sides = [shared_fields(arg, names, rules) for arg in args]
            return list(dict.fromkeys(sides[0] + sides[1])) if all(sides) else []
        case "term":
            given = zip(rules.terms[condition.name].given, args[2:], strict=True)
            return shared_fields(args[0], [name for name, arg in given if is_group(arg)], rules)
    return []


_IT = ("variable", "it")
