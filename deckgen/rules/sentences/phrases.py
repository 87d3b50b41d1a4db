"""Any term as a phrase."""

from typing import assert_never

from deckgen.messages import OR
from deckgen.rules.sentences.clauses import Clauses
from deckgen.rules.sentences.shapes import (
    OPPOSITE,
    bare,
    counts_cards,
    is_of_it,
    is_variable,
    selected,
    uses,
)
from deckgen.rules.terms import Term

_SUMS, _PRODUCTS = ("add", "sub"), ("mul", "div", "mod")


class Phrases(Clauses):
    def phrase(self, term: Term) -> str:
        args = term.args
        if (fact := self.own_fact(term)) is not None:
            return str(fact)
        match term.op:
            case "contents" | "single" | "design" | "designs" | "rank" | "scaled":
                return self.phrase(args[0])
            case "number" | "constant":
                return str(term.number)
            case "decimal":
                return term.name
            case "truth":
                return self.say("yes" if term.number else "no")
            case "symbol" if term.type.trait:
                return self.voice.label(term.name, term.type.trait)
            case "symbol":
                return self.one_card(term.name)
            case "variable":
                return self.variable(term)
            case "counter" if self.role(term) in ("round", "dealer"):
                return self.say("round.number" if self.role(term) == "round" else "dealer")
            case "pile" | "piles" | "counter":
                return self.holder(term)
            case "term" if args[2:] and self.owner(term):
                return self.say("term.for", a=self.holder(term), b=self.listing(args[2:]))
            case "term" if len(args) > 3:
                name = self.voice.holder_title(term.name)
                return self.say("term.of", a=self.listing(args[2:]), name=name)
            case "term" if not args[2:]:
                return self.holder(term)
            case "field" | "value_field" | "term":
                return self.attribute(term)
            case "every":
                return self.say("every", name=self.field_name(term.name))
            case "range" if args[0] == args[1]:
                return self.phrase(args[0])
            case "range" if args[0].op == "number" and self.number(args[1]) == args[0].number + 1:
                return self.voice.catalogue.listing(map(self.phrase, args), OR)
            case "holder":
                return self.say("holder.of", *args)
            case "team" | "partner" | "across" | "next" | "previous" | "left" | "right":
                return self.neighbour(term)
            case "seat" if term.type.base == "number" and self._is_you(args[0]):
                return self.say("seat.mine")
            case "top_few" if self.number(args[1]) is not None:
                return self.say("top_few", args[0], b=self.cards(args[1]))
            case "seat":
                return self.say("seat.number" if term.type.base == "number" else "seat", *args)
            case "list":
                return self.listing(args)
            case "join":
                return self.voice.catalogue.listing(map(self.contents, args))
            case "top" if term.place is None:
                return self.phrase(args[0])
            case "top" if bare(args[0]).op == "variable" and args[0].type.base == "card":
                return self.say("top.group", *args)
            case "top" | "bottom" if args[0].type.base != "card":
                return self.say(f"{term.op}.item", *args)
            case "size" | "count" | "only":
                return self._subset(term)
            case "sum" | "highest" | "lowest" | "best" | "worst" | "leader":
                return self._over(term)
            case "add" | "sub" | "mul" | "div" | "mod":
                return self._arithmetic(term)
            case "if":
                yes, no = (self._operand(arm, ("if",)) for arm in args[1:])
                return self.say("if", a=self.clause(args[0]), b=yes, c=no)
            case "sets" | "in_sets" if self.number(args[2]) == 2:
                return self.say(f"{term.op}.pairs", args[0], name=self.measure(args[1]))
            case "different":
                sorts = self.say("different", name=self.plural(self.measure(args[1])))
                return self.placed(sorts, args[0])
            case "face_up" | "face_down":
                return self.placed(self.say("the_cards", a=self.counted(None, None)), term)
            case "sets" | "in_sets" | "largest_set" | "longest_run" | "leftover":
                return self.say(term.op, *args, name=self.measure(args[1]))
            case "and" | "or" | "not" | "is" | "in" | "any" | "all" | "can_draw" | "fits":
                return self.clause(term)
            case "eq" | "ne" | "lt" | "le" | "gt" | "ge" | "same" | "run" | "in_order" | "covers":
                return self.clause(term)
            # These have an entry of their own name in PHRASES, which says it all.
            case "nothing" | "current" | "players" | "opponents" | "others" | "teammates":
                return self.say(term.op)
            case "item" | "top" | "top_few" | "bottom" | "peek" | "missing" | "min" | "max":
                return self.say(term.op, *args)
            case "above" | "below" | "every_card":
                return self.say(term.op, *args)
            case "figure" | "range" | "new_pile" | "still_in" | "groups":
                return self.say(term.op, *args)
            case "abs" if args[0].op == "sub":
                return self.say("difference", *args[0].args)
            case "abs":
                return self.say("abs", *args)
        assert_never(term.op)

    def contents(self, term: Term) -> str:
        """Cards, where a pile means all that is in it."""
        if term.op != "contents" or self.holds_one(term) or self.is_plural(term):
            return self.phrase(term)
        return self.placed(self.say("cards.all"), term)

    def unit(self, term: Term) -> str | None:
        """What a number counts, as in "each Egg card in your basket"."""
        if counts_cards(term):
            items, tests = selected(term)
            found = self.describe(tests, False)
            key = "each.card.labelled" if found.label else "each.card"
            noun = self.say(key, name=self.label(found.label) if found.label else "")
            return self.selection(noun, items, found)
        if term.op == "sets" and self.number(term.args[2]) == 2:
            return self.say("each.pair", term.args[0], name=self.measure(term.args[1]))
        if sets := self._sets(term, "each.set") or self.groups("each.group", term):
            return sets
        is_tally = term.op in ("term", "counter") and self.is_plural(term) and self.owner(term)
        return self.say("each_of", term) if is_tally else None

    def _subset(self, term: Term) -> str:
        items, tests = selected(term)
        if groups := self.groups("groups" if term.op == "only" else "groups.number", term):
            return groups
        if (
            term.op != "only"
            and bare(items).op == "variable"
            and bare(items).type.many
            and not tests
        ):
            return self.say("size.item", items)
        if items.type.base == "card":
            found = self.describe(tests, True)
            key = "the_cards" if term.op == "only" else "number_of"
            return self.selection(self.say(key, a=self.counted(None, found.label)), items, found)
        if items.op in ("players", "still_in") and not tests:
            return self.say(f"size.{items.op}")
        if who := self._those_who(items, tests, "each"):
            return who if term.op == "only" else self.say("size.who", a=who)
        said = self.phrase(items)
        if tests:
            inner = self._about(items)
            clauses = self.voice.catalogue.listing(map(inner.clause, tests))
            said = self.say("only.item", a=said, b=clauses)
        return said if term.op == "only" else self.say("size.item", a=said)

    def each(self, items: Term, how: str) -> str:
        who = self._those_who(*selected(items), how) if items.op == "only" else None
        return who or super().each(items, how)

    def _those_who(self, players: Term, tests: list[Term], how: str) -> str | None:
        if players.op not in ("players", "opponents", "others") or len(tests) != 1:
            return None
        if uses(tests[0], "it") != 1 or not _has_subject(tests[0]):
            return None
        who = self.calling(it=self.say("who")).clause(tests[0])
        return self.say("modified", a=self.each(players, how), b=who)

    def _over(self, term: Term) -> str:
        items, each = term.args
        op = str(term.op)
        if op in ("best", "worst", "leader"):
            most = self.superlative(each, op != "worst")
            if most and items.op == "players":
                return self.say("leader.player" if op == "leader" else "best.player", a=most)
            if most and op != "leader":
                return self.say("best.of", a=self.contents(items), b=most)
        elif is_of_it(each) and items.type.base == "card":
            return self.say(f"{op}.of", a=self.cards_of(items), name=self.measure(each))
        elif op == "sum" and counts_cards(each) and self._is_everyones(items, each):
            held, tests = selected(each)
            found, title = self.describe(tests, True), self.title(bare(held).name)
            noun = self.sorted_noun(self.say("number_of", a=self.counted(None, found.label)), found)
            if not found.rest:
                return self.modified(self.say("in_all", a=noun, name=self.plural(title)), found)
        elif is_variable(each, "it") or uses(each, "it") == 1:
            subject = self.each(items, "each" if op == "sum" else "some")
            if op == "sum":
                return self.say("sum.each", a=self.calling(it=subject).phrase(each))
            if most := self.superlative(each, op == "highest"):
                return self.say("that_has", a=most, b=subject)
        return self.say(op, a=self.phrase(items), b=self._about(items).phrase(each))

    def _is_everyones(self, players: Term, count: Term) -> bool:
        held = bare(selected(count)[0])
        owner = self.owner(held) if held.op == "pile" else None
        return players.op == "players" and owner is not None and is_variable(owner, "it")

    def _sets(self, term: Term, key: str) -> str | None:
        """For a number of cards divided by the size of a set."""
        size = self.number(term.args[1]) if term.op == "div" else None
        if not (size and size > 1 and counts_cards(term.args[0])):
            return None
        items, tests = selected(term.args[0])
        found = self.describe(tests, True)
        return self.selection(self.say(key, a=self.counted(size, found.label)), items, found)

    def _arithmetic(self, term: Term) -> str:
        op, (left, right) = str(term.op), term.args
        count = self.number(right)
        if op == "sub" and self.number(left) == 0:
            return self.say("negative", b=self._operand(right, (*_SUMS, "if")))
        if sets := self._sets(term, "whole_sets"):
            return sets
        if op == "div" and count == 2:
            return self.say("half", a=self._operand(left, (*_SUMS, "if")))
        looser = ("if",) if op in _SUMS else (*_SUMS, "if", "div", "mod")
        first = self._operand(left, looser)
        if op in _SUMS and count is not None and count > 0 and left.op not in _SUMS + _PRODUCTS:
            return self.say("more" if op == "add" else "less", a=first, count=count)
        tighter = ("mul",) if op in _SUMS else ()
        second = self._operand(
            right, tuple(o for o in (*_SUMS, *_PRODUCTS, "if") if o not in tighter)
        )
        return self.say(op, a=first, b=second)

    def _operand(self, term: Term, bracketed: tuple[str, ...]) -> str:
        text = self.phrase(term)
        is_sets = term.op == "div" and counts_cards(term.args[0])
        return self.say("bracket", a=text) if bare(term).op in bracketed and not is_sets else text


def _has_subject(test: Term) -> bool:
    """Whether its clause starts with the player, as "… has no cards" and "… is out" do."""
    if test.op == "not":
        return _has_subject(test.args[0])
    is_count = test.op in OPPOSITE and counts_cards(test.args[0]) and test.args[1].op == "number"
    return is_count or test.op in ("counter", "any")
