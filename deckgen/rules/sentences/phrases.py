"""A term as a phrase."""

from dataclasses import dataclass, replace
from typing import assert_never

from deckgen.messages import OR, messages
from deckgen.rules.sentences.voice import Outline, OutlineItem, Voice
from deckgen.rules.terms import Term

PHRASES = messages(
    "phrase",
    {
        "yes": "yes",
        "no": "no",
        "always": "the turn goes on",
        "nothing": "nothing",
        "me": "you",
        "it": "it",
        "it.player": "that player",
        "card": "this card",
        "played": "the card just played",
        "player": "the player who played it",
        "variable": "the {name}",
        "current": "the player whose turn it is",
        "players": "the players",
        "opponents": "your opponents",
        "every": "every {name}",
        "holder": "the {name}",
        "holder.mine": "your {name}",
        "holder.theirs": "their {name}",
        "holder.owned": "the {name} of {a}",
        "holder.named": "{a}’s {name}",
        "holder.value": "the {name} for {a}",
        "left": "the player to the left of {a}",
        "left.mine": "the player on your left",
        "right": "the player to the right of {a}",
        "right.mine": "the player on your right",
        "seat": "player {a}",
        "seat.number": "the seat number of {a}",
        "field": "the {name} of {a}",
        "field.it": "its {name}",
        "item": "entry {b} (counting from 0) of {a}",
        "peek": "{a} (you may look)",
        "join": "{a} together with {b}",
        "top": "the top card of {a}",
        "top.item": "the last of {a}",
        "bottom": "the bottom card of {a}",
        "bottom.item": "the first of {a}",
        "top_few": "the top {b} of {a}",
        "size": "the number of cards in {a}",
        "size.item": "the number of {a}",
        "only": "the cards in {a} for which {b}",
        "only.item": "those of {a} for whom {b}",
        "only.labelled": "the {name} cards in {a}",
        "count": "the number of {a}",
        "sum": "the total, over {a}, of {b}",
        "sum.field": "the total {name} in {a}",
        "highest": "the highest, among {a}, of {b}",
        "lowest": "the lowest, among {a}, of {b}",
        "best": "the one of {a} for which {b} is highest",
        "worst": "the one of {a} for which {b} is lowest",
        "missing": "how many of {b} are missing from {a}",
        "min": "the smaller of {a} and {b}",
        "max": "the larger of {a} and {b}",
        "negative": "minus {b}",
        "add": "{a} plus {b}",
        "sub": "{a} minus {b}",
        "mul": "{a} times {b}",
        "div": "{a} divided by {b}, rounded down",
        "mod": "the remainder of {a} divided by {b}",
        "if": "{b} if {a}, or else {c}",
        "bracket": "({a})",
        "flag": "{a} is set",
        "not": "it is not so that {a}",
        "eq": "{a} is {b}",
        "ne": "{a} is not {b}",
        "lt": "{a} is less than {b}",
        "le": "{a} is at most {b}",
        "gt": "{a} is more than {b}",
        "ge": "{a} is at least {b}",
        "has.none": "there are no cards in {a}",
        "has.some": "there is a card in {a}",
        "has.eq": (
            "there is exactly {count} card in {a}",
            "there are exactly {count} cards in {a}",
        ),
        "has.ge": (
            "there is at least {count} card in {a}",
            "there are at least {count} cards in {a}",
        ),
        "has.le": (
            "there is at most {count} card in {a}",
            "there are at most {count} cards in {a}",
        ),
        "has.lt": (
            "there is less than {count} card in {a}",
            "there are fewer than {count} cards in {a}",
        ),
        "has.gt": (
            "there is more than {count} card in {a}",
            "there are more than {count} cards in {a}",
        ),
        "is": "{a} counts as {name}",
        "not.is": "{a} does not count as {name}",
        "in": "{a} is among {b}",
        "not.in": "{a} is not among {b}",
        "any": "for at least one of {a}, {b}",
        "any.card": "for some card in {a}, {b}",
        "any.labelled": "there is at least one {name} card in {a}",
        "all": "for each of {a}, {b}",
        "all.card": "for each card in {a}, {b}",
        "fits": "there is room for {a} in {b}",
        "can_draw": "a card can be drawn from {a}",
        "not.can_draw": "no card can be drawn from {a}",
        "covers": "the cards in {a} cover {b}",
        "all_of": "all of these are true",
        "any_of": "at least one of these is true",
        "cards": ("{count} card", "{count} cards"),
        "cards.labelled": ("{count} {name} card", "{count} {name} cards"),
        "cards.counted": "as many cards as {a}",
        "cards.counted.labelled": "as many {name} cards as {a}",
        "cards.all": "all the cards",
        "cards.all.labelled": "all the {name} cards",
        "cards.fewer": "up to {a}",
        "cards.in": "all the cards in {a}",
        "each_of": "each of {a}",
        "term.of": "the {name} of {a}",
        "figure": "the figure for {b} on {a}",
        "range": "{a} to {b}",
        "new_pile": "a new pile among {a}",
        "others": "the other players",
        "teammates": "your teammates",
        "still_in": "the players who are still in",
        "team": "the team of {a}",
        "team.mine": "your team",
        "partner": "the partner of {a}",
        "partner.mine": "your partner",
        "across": "the player opposite {a}",
        "across.mine": "the player opposite you",
        "next": "the player after {a}",
        "next.mine": "the next player",
        "previous": "the player before {a}",
        "previous.mine": "the player before you",
        "holder.of": "whoever holds {a}",
        "leader": "the only one of {a} for whom {b} is highest",
        "every_card": "all the cards of the game",
        "above": "the next one up from {a}",
        "below": "the next one down from {a}",
        "abs": "{a}, without any minus sign",
        "same": "all of {a} have the same {name}",
        "run": "the cards of {a} form a run by {name}",
        "in_order": "the cards of {a} are in order of {name}",
        "sets": "the number of sets of {c} with the same {name} in {a}",
        "in_sets": "every set of {c} cards with the same {name} in {a}",
        "largest_set": "the most cards with the same {name} in {a}",
        "longest_run": "the length of the longest run by {name} in {a}",
        "different": "how many kinds of {name} there are in {a}",
        "groups": "the groups of {b} cards from {a}",
        "leftover": "the least total {name} left in {a} after laying aside {c}",
        "face_up": "the face-up cards of {a}",
        "face_down": "the face-down cards of {a}",
    },
)
_TRANSPARENT = ("contents", "single", "design", "designs", "rank", "scaled")
_ARITHMETIC = ("add", "sub", "mul", "div", "mod", "if")
_OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


def words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def label_tested(condition: Term | None) -> str | None:
    """X, for the condition `it is X`."""
    if condition and condition.op == "is" and _bare(condition.args[0]).name == "it":
        return condition.name
    return None


def _bare(term: Term) -> Term:
    return _bare(term.args[0]) if term.op in _TRANSPARENT else term


def is_me(term: Term) -> bool:
    return (_bare(term).op, _bare(term).name) == ("variable", "me")


@dataclass(frozen=True)
class Phrases:
    voice: Voice
    # The card whose rule this is; its own fields are printed as their values.
    card: str | None = None

    def say(self, key: str, *args: Term, **values: str | int) -> str:
        filled = dict(zip("abc", map(self._operand, args), strict=False))
        return self.voice.catalogue.say(PHRASES[key], **(filled | values))

    def number(self, term: Term) -> int | None:
        """The term's value, if it is known before the game."""
        if term.op in ("number", "constant"):
            return term.number
        fact = self._own_fact(term)
        return fact if isinstance(fact, int) else None

    def cards(self, amount: Term | None, label: str | None = None) -> str:
        """So many cards, or all of them if there is no amount."""
        suffix, name = (".labelled", self.voice.label(label)) if label else ("", "")
        if amount is None:
            return self.say(f"cards.all{suffix}", name=name)
        if (count := self.number(amount)) is not None:
            return self.say(f"cards{suffix}", count=count, name=name)
        return self.say(f"cards.counted{suffix}", amount, name=name)

    def condition(self, term: Term) -> tuple[str, Outline]:
        """A clause; and bullets for it to refer to, when it nests `and` and `or`."""
        if term.op not in ("and", "or") or not any(p.op in ("and", "or") for p in _parts(term)):
            return self.clause(term), ()
        bullets = tuple(OutlineItem(*self.condition(part)) for part in _parts(term))
        return self.say("all_of" if term.op == "and" else "any_of"), bullets

    def clause(self, term: Term) -> str:
        if term.op == "truth" and term.number:
            return self.say("always")
        if term.op in ("counter", "field", "variable", "truth", "term"):
            return self.say("flag", a=self.phrase(term))
        return self.phrase(term)

    def phrase(self, term: Term) -> str:
        args = term.args
        if (fact := self._own_fact(term)) is not None:
            return str(fact)
        match term.op:
            case "contents" | "single" | "design" | "designs" | "rank" | "scaled":
                return self.phrase(args[0])
            case "number" | "constant":
                return str(term.number)
            case "truth":
                return self.say("yes" if term.number else "no")
            case "symbol":
                return self.voice.label(term.name, term.type.trait)
            case "variable":
                return self._variable(term)
            case "pile" | "piles" | "counter":
                return self._holder(term)
            case "every":
                return self.say("every", name=self.voice.field_title(term.name))
            case "decimal":
                return term.name
            case "term" if len(args) > 2:
                given = self.voice.catalogue.listing(map(self.phrase, args[2:]))
                return self.say("term.of", a=given, name=self.voice.holder_title(term.name))
            case "term":
                return self._holder(replace(term, args=args[1:]))
            case "range" if args[0] == args[1]:
                return self.phrase(args[0])
            case "above" | "below" | "every_card":
                return self.say(term.op, *args)
            case "holder":
                return self.say("holder.of", *args)
            case "team" | "partner" | "across" | "next" | "previous":
                return self.say(f"{term.op}.mine" if is_me(args[0]) else term.op, *args)
            case (
                "same"
                | "run"
                | "in_order"
                | "sets"
                | "in_sets"
                | "largest_set"
                | "longest_run"
                | "different"
                | "leftover"
            ):
                return self.say(term.op, *args, name=self.measure(args[1]))
            case (
                "figure"
                | "range"
                | "new_pile"
                | "others"
                | "teammates"
                | "still_in"
                | "leader"
                | "abs"
                | "groups"
                | "face_up"
                | "face_down"
            ):
                return self.say(term.op, *args)
            case "field" | "value_field":
                key = "field.it" if _bare(args[0]).name == "it" else "field"
                return self.say(key, *args, name=self.voice.field_title(term.name))
            case "left" | "right" if is_me(args[0]):
                return self.say(f"{term.op}.mine")
            case "seat" if term.type.base == "number":
                return self.say("seat.number", *args)
            case "list":
                return self.voice.catalogue.listing(map(self.phrase, args))
            case "sub" if self.number(args[0]) == 0:
                return self.say("negative", *args)
            case "top" if _is_role(term):
                return self.phrase(args[0])
            case "top" | "bottom" | "size" if args[0].type.base != "card":
                return self.say(f"{term.op}.item", *args)
            case "count":
                return self.say("count", a=self._selection("only", *args))
            case "only" | "any" | "all":
                return self._selection(term.op, *args)
            case "sum" if args[1].op == "field" and _bare(args[1].args[0]).name == "it":
                return self.say("sum.field", args[0], name=self.voice.field_title(args[1].name))
            case "and" | "or":
                clauses = map(self._operand_clause, _parts(term))
                return self.voice.catalogue.listing(clauses, OR if term.op == "or" else None)
            case "not" if args[0].op in _OPPOSITE:
                return self._comparison(_OPPOSITE[args[0].op], *args[0].args)
            case "not" if args[0].op in ("is", "in", "can_draw"):
                name = self.voice.label(args[0].name) if args[0].op == "is" else ""
                return self.say(f"not.{args[0].op}", *args[0].args, name=name)
            case "not":
                return self.say("not", a=self._operand_clause(args[0]))
            case "is":
                return self.say("is", *args, name=self.voice.label(term.name))
            case "if":
                return self.say("if", *args, a=self._operand_clause(args[0]))
            case "eq" | "ne" | "lt" | "le" | "gt" | "ge":
                return self._comparison(term.op, *args)
            # These have an entry of their own name in PHRASES, which says it all.
            case "nothing" | "current" | "players" | "opponents" | "left" | "right" | "seat":
                return self.say(term.op, *args)
            case "item" | "join" | "top" | "top_few" | "bottom" | "size" | "peek" | "in" | "fits":
                return self.say(term.op, *args)
            case "sum" | "highest" | "lowest" | "best" | "worst" | "covers" | "missing":
                return self.say(term.op, *args)
            case "add" | "sub" | "mul" | "div" | "mod" | "min" | "max" | "can_draw":
                return self.say(term.op, *args)
        assert_never(term.op)

    def measure(self, term: Term) -> str:
        """The name of what is asked of each card."""
        if (term := _bare(term)).op == "field":
            return self.voice.field_title(term.name)
        return self.voice.holder_title(term.name) if term.op == "term" else self.phrase(term)

    def _comparison(self, op: str, left: Term, right: Term) -> str:
        count = self.number(right)
        if left.op == "size" and left.args[0].type.base == "card" and count is not None:
            if (op, count) in (("eq", 0), ("le", 0), ("lt", 1)):
                return self.say("has.none", *left.args)
            if (op, count) in (("ne", 0), ("gt", 0), ("ge", 1)):
                return self.say("has.some", *left.args)
            if op != "ne":
                return self.say(f"has.{op}", *left.args, count=count)
        # "You" goes second, where the verb need not agree with it.
        return self.say(op, right, left) if is_me(left) else self.say(op, left, right)

    def _selection(self, op: str, items: Term, test: Term) -> str:
        if op != "all" and (label := label_tested(test)):
            return self.say(f"{op}.labelled", items, name=self.voice.label(label))
        is_cards = items.type.base == "card"
        suffix = ("" if is_cards else ".item") if op == "only" else (".card" if is_cards else "")
        return self.say(op + suffix, items, b=self._operand_clause(test))

    def _variable(self, term: Term) -> str:
        if term.name == "it":
            return self.say("it.player" if term.type.base == "player" else "it")
        if term.name == "me" or (self.card and term.name in ("card", "played", "player")):
            return self.say(term.name)
        return self.say("variable", name=words(term.name))

    def _holder(self, term: Term) -> str:
        name = self.voice.holder_title(term.name)
        if not term.args:
            return self.say("holder", name=name)
        owner = term.args[0]
        if owner.type.trait:
            key = "holder.value"
        elif owner.op == "variable" and owner.name != "player":
            key = {"me": "holder.mine", "it": "holder.theirs"}.get(owner.name, "holder.named")
        else:
            key = "holder.owned"
        return self.say(key, owner, name=name)

    def _own_fact(self, term: Term) -> str | int | None:
        is_own = self.card and term.op == "field" and _bare(term.args[0]).name == "card"
        return self.voice.fact(self.card, term.name) if self.card and is_own else None

    def _operand(self, term: Term) -> str:
        text = self.phrase(term)
        return self.say("bracket", a=text) if term.op in _ARITHMETIC else text

    def _operand_clause(self, term: Term) -> str:
        text = self.clause(term)
        return self.say("bracket", a=text) if term.op in ("and", "or") else text


def _is_role(term: Term) -> bool:
    """Whether this `top` was not written, but stands for the card in a pile that holds one."""
    return term.place is None


def _parts(term: Term) -> list[Term]:
    """The operands of a run of `and`, or of `or`."""
    return [p for arg in term.args for p in (_parts(arg) if arg.op == term.op else [arg])]
