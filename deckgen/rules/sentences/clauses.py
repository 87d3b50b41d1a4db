"""A condition as a clause."""

from dataclasses import replace

from deckgen.messages import OR
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.selections import Selections, labels_tested
from deckgen.rules.sentences.shapes import (
    MIRRORED,
    OPPOSITE,
    as_it,
    attribute,
    bare,
    counts_cards,
    is_me,
    is_of_it,
    is_variable,
    owned_by,
    parts,
    selected,
    spread_out,
    uses,
)
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.rules.terms import CARD, PLAYER, TRUTH, Term

# More tests than this are set out as a list, as are any that mix `and` with `or`. An `or`
# comes too late to warn the reader, so one fewer is allowed.
_MOST_IN_A_ROW = 3
_JOINTS = ("and", "or")


class Clauses(Selections):
    def condition(self, term: Term) -> tuple[str, Outline]:
        """A clause; and bullets for it to refer to, when it nests `and` and `or`."""
        term = spread_out(term)
        joined = parts(term, term.op) if term.op in _JOINTS else []
        is_nested = any(part.op in _JOINTS and not labels_tested(part) for part in joined)
        if labels_tested(term) or not (
            is_nested or len(joined) + (term.op == "or") > _MOST_IN_A_ROW
        ):
            return self.clause(term), ()
        bullets = tuple(OutlineItem(*self.condition(part)) for part in joined)
        return self.say("all_of" if term.op == "and" else "any_of"), bullets

    def clause(self, term: Term) -> str:
        return self._clause(spread_out(term), True)

    def _clause(self, term: Term, holds: bool) -> str:
        args, no = term.args, "" if holds else "not."
        match term.op:
            case "not":
                return self._clause(args[0], not holds)
            case "truth" if bool(term.number) == holds:
                return self.say("always")
            case "and" | "or":
                return self._joined(term, holds)
            case "eq" | "ne" | "lt" | "le" | "gt" | "ge":
                return self._comparison(term.op if holds else OPPOSITE[term.op], *args)
            case "is":
                return self._is(args[0], self.one_card(term.name), holds)
            case "in":
                return self._membership(args[0], args[1], holds)
            case "can_draw":
                return self.say(f"{no}can_draw", *args)
            case "any" if args[0].type.base == "card":
                return self._cards_held("gt" if holds else "eq", term, 0)
            case "any" | "all":
                return self._quantified(term, holds)
            case "variable" if term.name in ("leading", "first_trick"):
                return self.say(no + term.name)
            case "counter":
                return self._flag(term, no)
            case "term":
                return self._named(term, no)
            case "field":
                return self.say(f"{no}marked", *args, name=self.field_name(term.name))
            case "same" | "run" | "in_order" if not holds and not args[2:]:
                cards = self.cards_of(args[0])
                return self.say(f"not.{term.op}", a=cards, name=self.measure(args[1]))
            case "fits" | "covers":
                return self.say(no + term.op, *args)
            case _ if not holds:
                return self.say("not", a=self.clause(term))
            case "same" | "run" | "in_order":
                key = f"{term.op}.pile" if bare(args[0]).op == "pile" else f"{term.op}.cards"
                said = self.say(key, args[0], name=self.measure(args[1]))
                return self.say("either_end", a=said, b=self.phrase(args[2])) if args[2:] else said
        return self.say("flag", term)

    def _is(self, card: Term, what: str, holds: bool) -> str:
        return self.say("card.is" if holds else "card.is_not", card, b=what)

    def _joined(self, term: Term, holds: bool) -> str:
        if labels := labels_tested(term):
            options = self.voice.catalogue.listing(map(self.one_card, labels), OR)
            return self._is(Term("variable", CARD, name="it"), options, holds)
        is_or = (term.op == "or") == holds
        joined = parts(term, term.op)
        if not any(part.op in _JOINTS and not labels_tested(part) for part in joined):
            clauses = (self._clause(part, holds) for part in joined)
            return self.voice.catalogue.listing(clauses, OR if is_or else None)
        # The inner run goes last, where a comma is enough to set it apart.
        first, *more = sorted(joined, key=lambda part: part.op in _JOINTS)
        whole = self._clause(first, holds)
        for part in more:
            said = self._clause(part, holds)
            said = self.say("bracket", a=said) if _tests_in(term) > _MOST_IN_A_ROW else said
            whole = self.say("or_both" if is_or else "and_either", a=whole, b=said)
        return whole

    def _flag(self, term: Term, no: str) -> str:
        owner, role = self.owner(term), self.role(term)
        if role == "reversed":
            return self.say(f"{no}reversed")
        name = self.voice.holder_title(term.name)
        if not term.args and grammar.is_statement(self.written(term.name)):
            return self._statement(term.name, no)
        if owner is None:
            return self.say(f"{no}on", name=name) if not term.args else self.say(f"{no}flag", term)
        key = "out" if role == "out" else "marked"
        return self.say(no + key + (".me" if self._is_you(owner) else ""), owner, name=name)

    def _statement(self, name: str, no: str) -> str:
        title = self.voice.holder_title(name)
        said = self.say(f"{no}statement", name=title)
        return grammar.denied(title) if no and self.is_english else said

    def _named(self, term: Term, no: str) -> str:
        written, name = self.written(term.name), self.voice.holder_title(term.name)
        about = term.args[2:]
        if not about and (owner := self.owner(term)) and not self._is_you(owner):
            about = (owner,)
        if not about:
            if grammar.is_statement(written):
                return self._statement(term.name, no)
            if self.owner(term) and grammar.is_adjective(written):
                return self.say(f"{no}you_are", a=self.one_that_is(term))
            return self.say(f"{no}applies", name=name)
        if len(about) > 1 or not term.args[2:] or grammar.is_predicate(written):
            return self.say(f"{no}applies.to", a=self.listing(about), name=name)
        if about[0].op == "join" and not no:
            both = self.listing(parts(about[0], "join"))
            return self.say("make.together", a=both, b=self.one_that_is(term))
        if about[0].type.many:
            key = "are" if grammar.is_adjective(written) else "make"
            return self.say(no + key, about[0], b=self.one_that_is(term))
        return self._is(about[0], self.one_that_is(term), not no)

    def _membership(self, item: Term, items: Term, holds: bool) -> str:
        no = "" if holds else "not."
        if items.op == "team":
            return self.say(f"{no}on_team", item, items)
        if items.op == "list":
            options = self.voice.catalogue.listing(map(self.phrase, items.args), OR)
            return self.say("eq" if holds else "ne", a=self.phrase(item), b=options)
        if item.op == "symbol" and not item.type.trait and bare(items).op == "pile":
            owner = self.owner(items)
            cards = self._about(owner).placed(self.one_card(item.name), items)
            if holds or owner:
                return self._having(owner, cards, "one" if holds else "lacks")
        if bare(items).type.base == "pile" and not self.is_plural(items):
            return self.say(f"{no}lies", item, items)
        return self.say(f"{no}in", item, items)

    def _quantified(self, term: Term, holds: bool) -> str:
        items, test = term.args
        # Not all of them do: some do not. Not any does: each does not.
        how = "some" if (term.op == "any") == holds else "each"
        subject = self.each(items, how)
        owned = [part for part in test.walk() if part.args and is_variable(part.args[0], "it")]
        is_team = [self.checked.rules.is_per_team(part.name) for part in owned]
        if items.op == "players" and is_team and all(is_team):
            subject = self.say(f"{how}.team")
        if items.op == "players" and how == "each" and (lacked := self._lacked(test, holds)):
            return self.say("nobody_has", b=lacked)
        if items.type.base == "card" and term.op == "all":
            found = self.describe(parts(test, "and"), False)
            if not found.rest:
                noun = self.modified(self.sorted_noun(self.one_card(found.label), found), found)
                return self.say("card.is" if holds else "card.is_not", a=subject, b=noun)
        if uses(test, "it") == 1:
            return self.calling(it=subject)._clause(test, holds)
        that = self.say("it.player" if items.type.base == "player" else "it")
        return self.say("for_each", a=subject, b=self.calling(it=that)._clause(test, holds))

    def _lacked(self, test: Term, holds: bool) -> str | None:
        """The cards, where the test is that a player has none."""
        if test.op not in OPPOSITE or not counts_cards(test.args[0]):
            return None
        op, count = test.op if holds else OPPOSITE[test.op], self.number(test.args[1])
        items, tests = selected(test.args[0])
        owner = self.owner(items)
        if (
            count is None
            or _extent(op, count) != "none"
            or not (owner and is_variable(owner, "it"))
        ):
            return None
        found = self.describe(tests, True)
        return self._about(owner).selection(self.counted(None, found.label), items, found)

    def _comparison(self, op: str, left: Term, right: Term) -> str:
        is_constant = self.number(left) is not None or left.op in ("nothing", "symbol")
        if is_constant or is_me(right) or (left.op == "leader" and right.op != "nothing"):
            op, left, right = MIRRORED[op], right, left
        count = self.number(right)
        if count is not None and (said := self._quantity(op, left, count)):
            return said
        if op in ("eq", "ne") and (said := self._identity(op == "eq", left, right)):
            return said
        ours, theirs = attribute(left), attribute(right)
        if ours and ours[1] == "rank" and right.op == "symbol" and op in ("eq", "ne"):
            rank = self.indefinite("a_card.rank", self.phrase(right))
            return self._is(ours[0], rank, op == "eq")
        if counts_cards(left) and counts_cards(right) and op in ("eq", "gt", "lt"):
            return self.say(
                f"as_many.{op}", a=self.what_is_counted(left), b=self.what_is_counted(right)
            )
        is_alike = ours and theirs and ours[1] == theirs[1] and self.own_fact(left) is None
        if ours and theirs and is_alike and op in ("eq", "ne", "gt", "lt"):
            plural = ".plural" if op in ("gt", "lt") and self.is_plural(left) else ""
            return self.say(f"compared.{op}{plural}", ours[0], theirs[0], name=self.measure(left))
        is_amount = left.type.base in ("number", "decimal")
        if op == "eq" and count is None and is_amount and right.op not in ("add", "sub"):
            op = "equals"
        is_several = is_amount and self.is_plural(left) and (left.op == "term" or left.args)
        is_total = left.op == "sum" and self.is_plural(left.args[1])
        key = f"{op}.plural" if is_several or is_total else op
        if op in ("gt", "lt") and _is_ranked(left):
            key = f"{op}.rank"
        inner = replace(self, topic=ours[0]) if ours else self
        return self.say(key, a=self.phrase(left), b=inner.phrase(right))

    def _identity(self, same: bool, left: Term, right: Term) -> str | None:
        no = "" if same else "not."
        if right.op == "truth":
            return self._clause(left, bool(right.number) == same)
        if right.op == "nothing":
            if left.op == "leader" and (most := self.superlative(left.args[1], True)):
                return self.say(f"{no}tied", a=most)
            if left.op == "counter" and not left.args:
                title = self.title(left.name)
                return self.say("unset", name=title) if same else self.indefinite("is_set", title)
        if self.role(left) == "place" and (right.op, *_ops(right.args)) == ("size", "players"):
            who = left.args[0]
            return self.say("out.last" + ".me" * self._is_you(who), who) if same else None
        if self._is_you(left):
            is_sole = right.op == "leader" and right.args[0].op == "players"
            if same and is_sole and (most := self.superlative(right.args[1], True, yours=True)):
                return self.say("leader.me", a=most)
            return self.say(f"{no}you_are", right)
        return None

    def _quantity(self, op: str, left: Term, count: int) -> str | None:
        """A comparison with a known number, said as how many of something there are."""
        if counts_cards(left):
            return None if op == "ne" and count else self._cards_held(op, left, count)
        if left.op == "different" and op != "ne" and count > 1:
            holder = self.owner(left.args[0])
            names = self.plural(self.measure(left.args[1]))
            sorts = self._bounded(op, self.say("so_many.different", count=count, name=names))
            items = owned_by(left.args[0], "it") if holder and not is_me(holder) else left.args[0]
            return self._having(holder, self._about(holder).placed(sorts, items), "many")
        if left.op in ("largest_set", "longest_run") and op in ("ge", "gt") and not left.args[2:]:
            least, name = count + (op == "gt"), self.measure(left.args[1])
            group = self.say(f"{left.op}.some", count=least, name=name)
            return self._having(None, self.placed(group, left.args[0]), "one")
        role, owner = self.role(left), self.owner(left)
        if role == "round":
            if (op, count) in (("gt", 1), ("ge", 2), ("ne", 1)):
                return self.say("round.later")
            return self.say("round", count=count) if op == "eq" else None
        if role == "place" and op == "eq" and owner:
            key = {1: "out.first", 2: "out.second", 3: "out.third"}.get(count)
            return self.say(key + ".me" * self._is_you(owner), owner) if key else None
        if left.op == "size" and left.args[0].op in ("players", "still_in") and op != "ne":
            players = self.say(f"so_many.{left.args[0].op}", count=count)
            return self._having(None, self._bounded(op, players), "one" if count == 1 else "many")
        if left.op not in ("counter", "term") or left.args[2:] or not self.is_plural(left):
            return None
        if left.op == "counter" and left.args and not owner:
            return None
        name = self.voice.holder_title(left.name)
        if owner and is_me(owner) and self.checked.rules.is_per_team(left.name):
            owner = Term("team", owner.type, (owner,))
        if self.checked.spec.cooperative and left.op == "counter" and not owner:
            owner = Term("team", PLAYER, (Term("variable", PLAYER, name="me"),))
        extent = _extent(op, count)
        if extent == "some" and left.op == "counter" and grammar.is_things(self.written(left.name)):
            op, count = "ge", 1
        elif extent:
            return self._having(owner, name, extent)
        if op == "ne" or (count == 1 and not grammar.is_things(self.written(left.name))):
            return None
        amount = self._bounded(op, self.things(left.name, count))
        return self._having(owner, amount, _NUMBER[count == 1])

    def _cards_held(self, op: str, term: Term, count: int) -> str:
        items, tests = selected(term)
        owner, extent = self.owner(items), _extent(op, count)
        is_one = extent == "some" or (count == 1 and not extent)
        description = self.describe(tests, not is_one)
        if extent == "some":
            noun = self.say("at_least", a=self.counted(1, description.label))
        elif extent:
            noun = self.counted(None, description.label)
        else:
            noun = self._bounded(op, self.counted(count, description.label))
        if owner and not is_me(owner):
            items = owned_by(items, "it")
        cards = self._about(owner).selection(noun, items, description)
        return self._having(owner, cards, "none" if extent == "none" else _NUMBER[is_one])

    def _about(self, owner: Term | None) -> "Clauses":
        """Once the owner has been named, a pile is "their" pile."""
        names = {name: said for name, said in self.names.items() if name != "it" or not owner}
        return replace(self, names=names)

    def _bounded(self, op: str, amount: str) -> str:
        return self.say(_BOUNDS[op], a=amount)

    def _having(self, owner: Term | None, things: str, extent: str) -> str:
        if owner is None:
            return self.say(f"there.{extent}", b=things)
        key = "have" if self._is_you(owner) else "owns"
        return self.say(key if extent in ("one", "many") else f"{key}.{extent}", owner, b=things)

    def _is_you(self, term: Term) -> bool:
        return is_me(term) and not self.third_person

    def superlative(self, measure: Term, most: bool, yours: bool = False) -> str | None:
        """Such as "the highest score", for a measure of `me` or of `it`."""
        measure = bare(as_it(measure, "me"))
        if counts_cards(measure):
            items, tests = selected(measure)
            if not (owner := self.owner(items)) or not is_variable(owner, "it"):
                return None
            if yours:
                items = owned_by(items, "me")
            description = self.describe(tests, True)
            noun = self.say("most" if most else "fewest", a=self.counted(None, description.label))
            return self._about(owner).selection(noun, items, description)
        holder = self.owner(measure.args[0]) if measure.op in ("sum", "different") else None
        if holder and is_variable(holder, "it") and is_of_it(measure.args[1]):
            items = owned_by(measure.args[0], "me") if yours else measure.args[0]
            name = self.measure(measure.args[1])
            key = "highest.total" if most else "lowest.total"
            if measure.op == "different":
                key, name = "most.different" if most else "fewest.different", self.plural(name)
            return self._about(measure).placed(self.say(key, name=name), items)
        if said := self._of_their_card(measure, most, yours):
            return said
        owner = self.owner(measure)
        if is_of_it(measure):
            name = self.measure(measure)
        elif owner and is_variable(owner, "it") and not measure.args[2:]:
            name = self.voice.holder_title(measure.name)
        else:
            return None
        if self.is_plural(measure):
            return self.say("most.named" if most else "fewest.named", name=name)
        return self.say("highest.named" if most else "lowest.named", name=name)

    def _of_their_card(self, measure: Term, most: bool, yours: bool) -> str | None:
        """For a measure of the one card in a player's pile, or of the best card there."""
        way, found = "highest" if most else "lowest", attribute(measure)
        if not (found or measure.op in ("figure", way)):
            return None
        cards = found[0] if found else measure.args[0]
        owner = self.owner(cards) if bare(cards).op == "pile" else None
        if not (owner and is_variable(owner, "it")):
            return None
        phrases, cards = self._about(owner), owned_by(cards, "me") if yours else cards
        if measure.op == "figure":
            return phrases.say(f"{way}.figure", cards, measure.args[1])
        if found:
            return phrases.say(f"{way}.on", cards, name=self.measure(measure))
        if not is_of_it(measure.args[1]):
            return None
        return phrases.placed(self.say(f"{way}.named", name=self.measure(measure.args[1])), cards)


_NUMBER = {True: "one", False: "many"}
_BOUNDS = {
    "eq": "exactly",
    "lt": "fewer_than",
    "le": "at_most",
    "gt": "more_than",
    "ge": "at_least",
}


def negated(term: Term) -> Term:
    return term.args[0] if term.op == "not" else Term("not", TRUTH, (term,))


def _extent(op: str, count: int) -> str | None:
    if (op, count) in (("eq", 0), ("le", 0), ("lt", 1)):
        return "none"
    return "some" if (op, count) in (("ne", 0), ("gt", 0), ("ge", 1)) else None


def _is_ranked(term: Term) -> bool:
    inner = term.args[1] if term.op in ("highest", "lowest") else term
    return bare(inner).type.trait is not None


def _tests_in(term: Term) -> int:
    return sum(map(_tests_in, term.args)) if term.op in _JOINTS else 1


def _ops(terms: tuple[Term, ...]) -> list[str]:
    return [term.op for term in terms]
