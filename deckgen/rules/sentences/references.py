"""How to refer to what a step has named: as "the chosen card", where that can mean one thing."""

from collections.abc import Iterator, Mapping
from typing import TypeAlias
from weakref import WeakKeyDictionary

from deckgen.rules import steps
from deckgen.rules.checks import CheckedRules
from deckgen.rules.model import HOOKS
from deckgen.rules.sentences.shapes import is_me, pile_of
from deckgen.rules.terms import CARD

# The key of a phrase, and the name of the trait or pile that goes into it.
Role: TypeAlias = tuple[str, str]

_ORDINALS = ("first", "second", "third")
_COUNTED = ("chosen.card", "chosen.player", "drawn.card", "rolled")
_FOUND: WeakKeyDictionary[CheckedRules, dict[str, Role]] = WeakKeyDictionary()


def references(checked: CheckedRules) -> Mapping[str, Role]:
    """The phrase for each name that need not be printed."""
    if checked not in _FOUND:
        roles: dict[str, set[Role | None]] = {}
        for script in _scripts(checked):
            _collect(checked, script, {}, roles)
        for name in (n for routine in checked.spec.routines.values() for n in routine.given):
            roles.setdefault(name, set()).add(None)
        for found in roles.values():
            # One that must be told from another goes by the same words before that one comes.
            found -= {(key, "") for key in _COUNTED if len(found) > 1}
        only = {name: next(iter(found)) for name, found in roles.items() if len(found) == 1}
        _FOUND[checked] = {name: role for name, role in only.items() if role}
    return _FOUND[checked]


def _scripts(checked: CheckedRules) -> Iterator[steps.Script]:
    rules = checked.rules
    yield from rules.spec.main_scripts
    yield from (routine.do for routine in rules.spec.routines.values())
    yield from (script for hook in HOOKS for script in rules.scripts(hook))
    yield from (reaction.do for reaction in rules.reactions)


def _collect(
    checked: CheckedRules,
    script: steps.Script,
    outer: Mapping[str, steps.Step],
    roles: dict[str, set[Role | None]],
) -> None:
    """`outer` has the step that gave each name which is in scope."""
    scope = dict(outer)
    for step in script:
        inner = dict(scope) if isinstance(step, steps.ForEach) else scope
        for name in map(str, steps.names_given(step)):
            role, inner[name] = _role(checked, step), step
            alike = {n: s for n, s in inner.items() if n == name or _role(checked, s) == role}
            told = (
                _told_apart(checked, role, list(alike.values()))
                if alike.keys() - {name}
                else [role]
            )
            for each, found in zip(alike, told, strict=True):
                roles.setdefault(each, set()).add(found)
        for nested in steps.scripts_in(step):
            _collect(checked, nested, inner, roles)


def _told_apart(
    checked: CheckedRules, role: Role | None, givers: list[steps.Step]
) -> list[Role | None]:
    """Several things of one sort go by where they came from, or else by their order."""
    piles = [_source(checked, step) for step in givers]
    if role == ("chosen.card", "") and all(piles) and len(set(piles)) == len(piles):
        return [("chosen.card.from", pile) for pile in piles]
    if role and role[0] in _COUNTED and len(givers) <= len(_ORDINALS):
        return [(f"{role[0]}.{ordinal}", "") for ordinal in _ORDINALS[: len(givers)]]
    return [None] * len(givers)


def _source(checked: CheckedRules, step: steps.Step) -> str:
    """The name of the pile that is chosen from, if it is shared or the chooser's own."""
    pile = pile_of(checked.terms[step.among]) if isinstance(step, steps.Choose) else None
    return pile.name if pile and pile.op == "pile" and all(map(is_me, pile.args)) else ""


def _role(checked: CheckedRules, step: steps.Step) -> Role | None:
    match step:
        case steps.Choose() | steps.ForEach():
            item = checked.terms[step.among].type
            how = "chosen" if isinstance(step, steps.Choose) else "that"
            if item.trait:
                return f"{how}.trait", item.trait
            if getattr(step, "how_many", None):
                return "chosen.cards", ""
            noun = "card" if item.base == "design" else item.base
            return (f"{how}.{noun}", "") if noun in ("card", "player", "number", "pile") else None
        case steps.Draw():
            return ("drawn.card" if checked.terms[step.draw].is_one else "drawn.cards"), ""
        case steps.Play():
            return "played.card", ""
        case steps.Roll():
            return "rolled", ""
        case steps.Transfer() | steps.Reveal():
            what = checked.terms.get(step.what if isinstance(step, steps.Transfer) else step.reveal)
            is_one = what is not None and (what.is_one or what.type.is_a(CARD))
            how = {"reveal": "shown", "take": "taken"}.get(step.verb(), "moved")
            return (f"{how}.card" if is_one else f"{how}.cards"), ""
    return None
