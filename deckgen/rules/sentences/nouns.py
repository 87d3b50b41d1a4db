"""A value, a place or some cards, as a noun phrase."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from deckgen.messages import Message
from deckgen.rules.checks import CheckedRules
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.phrase_messages import PHRASES
from deckgen.rules.sentences.readability import Reader
from deckgen.rules.sentences.references import references
from deckgen.rules.sentences.shapes import (
    attribute,
    bare,
    is_me,
    is_of_it,
    is_variable,
    pile_of,
    uses,
)
from deckgen.rules.sentences.voice import Voice
from deckgen.rules.terms import PILE, PLAYER, Term

# A card of one of these is "a Heart", not "a Hearts card".
_SUITS = ("Hearts", "Spades", "Diamonds", "Clubs")


@dataclass(frozen=True)
class Nouns(ABC):
    """Names of things: piles, counters, fields, players and what steps have named."""

    checked: CheckedRules
    voice: Voice
    # The card whose rule this is; its own fields are printed as their values.
    card: str | None = None
    # Words for variables, in place of the usual ones.
    names: Mapping[str, str] = field(default_factory=dict)
    # Whether `me` is spoken of, not to.
    third_person: bool = False
    reader: Reader | None = None
    # The card that the sentence is about, which need not be named again.
    topic: Term | None = None

    @abstractmethod
    def phrase(self, term: Term) -> str: ...

    def message(self, key: str) -> Message:
        return PHRASES[key]

    def say(self, key: str, *args: Term, **values: str | int) -> str:
        message = self.message(key)
        if self.reader:
            self.reader.phrase(key)
        given = zip("abc", args, strict=False)
        filled = {n: self.phrase(a) for n, a in given if n in message.placeholders}
        said = grammar.say(self.voice.catalogue, message, filled | values)
        name = str(values.get("name", ""))
        if key.endswith(".labelled") and self.is_english and name in _SUITS:
            return said.replace(f"{name} cards", name).replace(
                f"{name} card", grammar.singular(name)
            )
        return said

    @property
    def is_english(self) -> bool:
        """Only English names are inflected. Which messages are used never depends on it."""
        return self.voice.catalogue.language.partition("-")[0] == "en"

    def calling(self, **names: str) -> Self:
        return replace(self, names={**self.names, **names})

    def number(self, term: Term) -> int | None:
        """The term's value, if it is known before the game."""
        if term.op in ("number", "constant"):
            return term.number
        fact = self.own_fact(term)
        return fact if isinstance(fact, int) else None

    def own_fact(self, term: Term) -> str | int | None:
        is_own = self.card and term.op == "field" and is_variable(term.args[0], "card")
        return self.voice.fact(self.card, term.name) if self.card and is_own else None

    def role(self, term: Term) -> str | None:
        """Which built-in counter this is, such as `round`."""
        built_in = self.checked.rules.built_in.items() if term.op == "counter" else ()
        return next((role for role, name in built_in if name == term.name), None)

    def written(self, name: str) -> str:
        """A title in the deck's own language, which settles its grammar in all of them."""
        rules = self.checked.rules
        declared = rules.piles.get(name) or rules.counters.get(name) or rules.terms.get(name)
        return declared.title.text if declared and declared.title else grammar.words(name)

    def is_plural(self, term: Term) -> bool:
        term = bare(term)
        if term.op == "field":
            return grammar.is_plural(self.voice.written_title(term.name) or "")
        return term.op in ("pile", "counter", "term") and grammar.is_plural(self.written(term.name))

    def title(self, name: str) -> str:
        """A pile's or counter's. One such as "won" or "called" is given its noun."""
        rules, title = self.checked.rules, self.voice.holder_title(name)
        if not (self.is_english and grammar.is_adjective(title)):
            return title
        holds = rules.counters[name].holds if name in rules.counters else None
        if name in rules.piles and self.holds_one(Term("pile", PILE, name=name)):
            return f"{title} card"
        if name in rules.piles or holds in ("player", "card"):
            return f"{title} {holds or 'pile'}"
        return f"{title} {self.field_name(holds)}" if holds and holds in rules.traits else title

    def things(self, name: str, count: int) -> str:
        """Such as "3 lives" or "1 life"."""
        title = self.voice.holder_title(name)
        title = grammar.singular(title) if count == 1 and self.is_english else title
        return self.say("so_many", count=count, name=title)

    def plural(self, name: str) -> str:
        return grammar.plural(name) if self.is_english else name

    def given_name(self, name: str) -> str:
        """A name that the rules gave to something, where no other words would say which it is."""
        if self.reader and grammar.is_cryptic(name):
            self.reader.phrase("cryptic")
        return self.voice.holder_title(name)

    def field_name(self, name: str) -> str:
        """Inside a sentence, without the capital that it has as a heading."""
        title = self.voice.field_title(name)
        is_heading = title[1:].islower() and not self.voice.catalogue.language.startswith("de")
        return grammar.continued(title) if is_heading else title

    def measure(self, term: Term) -> str:
        """The name of what is asked of each card."""
        if (term := bare(term)).op in ("field", "value_field"):
            return self.field_name(term.name)
        return self.voice.holder_title(term.name) if term.op == "term" else self.phrase(term)

    def indefinite(self, key: str, name: str) -> str:
        said = self.say(key, name=name)
        return said.replace("a ", "an ", 1) if self.is_english and grammar.takes_an(name) else said

    def one_that_is(self, term: Term) -> str:
        """Such as "a meld", for a term that is true of some things."""
        title = self.voice.holder_title(term.name)
        if grammar.is_adjective(self.written(term.name)):
            return self.say("adjective", name=title)
        return self.indefinite("a", title)

    def label(self, name: str) -> str:
        """As it stands before the word "card"."""
        return self.voice.label(name).removesuffix(" card")

    def one_card(self, label: str | None) -> str:
        if label is None:
            return self.say("a_card")
        design = self.checked.rules.by_id.get(label)
        if design and design.copies == 1:
            return self.say("the_card", name=self.voice.label(label))
        if label in self.checked.rules.traits.get("rank", ()):
            return self.indefinite("a_card.rank", self.voice.label(label, "rank"))
        return self.indefinite("a_card.labelled", self.label(label))

    def owner(self, term: Term) -> Term | None:
        """The player whose pile, counter or term this is."""
        term = pile_of(term)
        if term.op == "term":
            return term.args[1] if _is_personal(term.args[0]) else None
        is_owned = term.op in ("pile", "piles", "counter") and term.args
        return term.args[0] if is_owned and not term.args[0].type.trait else None

    def holder(self, term: Term) -> str:
        owner, name = self.owner(term), self.title(term.name)
        if owner is None and term.op != "term" and term.args:
            return self._one_for(term.args[0], name)
        whose = "" if owner is None else self._whose(owner)
        is_amount = term.type.base in ("number", "decimal")
        if whose == ".mine" and self.checked.rules.is_per_team(term.name):
            whose = ".team"
        key = f"{'amount' if is_amount else 'holder'}{whose}"
        if not whose:
            key = self._shared_key(term, key)
        elif not is_amount:
            key = key if term.type.base in ("pile", "card") else f"own{whose}"
        # Both are said, so that a translator is given both.
        general = self.say(key, *([owner] if owner else []), name=name)
        title, written = self.voice.holder_title(term.name), self.written(term.name)
        return self._usual((written, term.name), whose, title, owner) or general

    def attribute(self, term: Term) -> str:
        """A field of something, or a term that is given one thing."""
        whose = ".it" if is_of_it(term) and "it" not in self.names else ""
        name, thing = self.measure(term), term.args[-1]
        general = self.say(f"field{whose}", thing, name=name)
        written = (self.voice.written_title(term.name) or "").lower()
        return self._usual((written, term.name), f".field{whose}", name, thing) or general

    def _shared_key(self, term: Term, key: str) -> str:
        """Other languages need to know what sort of thing a name stands for."""
        if key == "amount":
            return "amount.plural" if term.op == "counter" and self.is_plural(term) else key
        if term.type.base in ("card", "design") or self.holds_one(term):
            return "holder" if term.type.many else "holder.card"
        return {"pile": "holder.pile", "player": "holder.player"}.get(term.type.base, "holder")

    def _one_for(self, value: Term, name: str) -> str:
        """One of the piles or counters that a trait has for its values."""
        if not (found := attribute(value)):
            return self.say("holder.value", value, name=name)
        card, trait = bare(found[0]), self.field_name(found[1])
        is_known = is_variable(card, "it") or (self.topic and card == bare(self.topic))
        return self.say(
            "holder.same" if is_known else "holder.matching", card, name=name, trait=trait
        )

    def _whose(self, owner: Term) -> str:
        if is_me(owner):
            return ".theirs" if self.third_person else ".mine"
        if is_variable(owner, "it") and "it" not in self.names:
            return ".theirs"
        is_short = bare(owner).op in ("variable", "counter", "seat") or self._is_one_word(owner)
        is_long = is_variable(owner, "player") or len(self.written(owner.name).split()) > 2
        return ".named" if is_short and not is_long else ".owned"

    def _is_one_word(self, player: Term) -> bool:
        """As "your partner" and "the next player" nearly are."""
        if not (player.args and is_me(player.args[0])) or self.third_person:
            return False
        return player.op in ("partner", "next") or self.checked.spec.players.max == 2

    def _usual(self, names: tuple[str, str], form: str, title: str, of: Term | None) -> str | None:
        """Common names have whole phrases, which suit a language better than a name put in.

        `names` are the title as it was written and the id. A phrase must agree with the title.
        """
        keys = [f"usual.{name.replace(' ', '_')}{form}" for name in names]
        key = next((each for each in keys if each in PHRASES), None)
        if key is None:
            return None
        phrase = self.say(key, *([of] if of else []))
        if not (self.is_english or self.voice.catalogue.find(PHRASES[key])):
            return None
        is_untranslated = title == names[0] and key == keys[0]
        own_words = self.voice.catalogue.form(PHRASES[key], None)
        return phrase if is_untranslated or title.lower() in own_words.lower() else None

    def pile(self, name: str) -> str:
        """A pile by its name alone: the shared one, or yours."""
        owner = (Term("variable", PLAYER, name="me"),) if self.checked.rules.is_owned(name) else ()
        return self.phrase(Term("pile", PILE, owner, name))

    def variable(self, term: Term) -> str:
        name = term.name
        if name in self.names:
            return self.names[name]
        if name == "it" or (name == "me" and self.third_person):
            return self.say("it.player" if term.type.base == "player" else "it")
        if name == "me" or (self.card and name in ("card", "played", "player")):
            return self.say(name)
        if name == "led":
            return self.say("led")
        if found := references(self.checked).get(name):
            key, name = found
            if key == "chosen.card.from":
                return self.say(key, a=self.pile(name))
            return self.say(key, name=self.field_name(name) if name else "")
        return self.say("variable", name=self.given_name(name))

    def neighbour(self, term: Term) -> str:
        op, (player,) = str(term.op), term.args
        roles = self.checked.rules.built_in
        if not is_me(player) or self.third_person:
            return self.say("left.dealer" if self._is_left_of_dealer(term) else op, player)
        if self.checked.spec.players.max == 2 and op not in ("team", "partner"):
            return self.say("other_player")
        if op == "previous" and "reversed" not in roles:
            return self.say("right.still_in" if "out" in roles else "right.mine")
        return self.say(f"{op}.mine")

    def _is_left_of_dealer(self, term: Term) -> bool:
        return term.op == "left" and self.role(term.args[0]) == "dealer"

    def holds_one(self, term: Term) -> bool:
        """Whether it is a pile that stands for its one card."""
        if (term := bare(term)).op != "pile":
            return False
        limits = self.checked.rules.piles[term.name].limit
        return any(limit.of is None and limit.max.text == "1" for limit in limits)

    def placed(self, cards: str, items: Term) -> str:
        """Such as "2 cards in your hand"."""
        if bare(items).op in ("face_up", "face_down"):
            return self.placed(self.say(f"lying.{bare(items).op}", a=cards), bare(items).args[0])
        if bare(items).type.base != "pile" or self.is_plural(items):
            return self.say("placed.among", a=cards, b=self.phrase(items))
        key = "placed.on" if grammar.is_surface(self.written(bare(items).name)) else "placed"
        return self.say(key, a=cards, b=self.phrase(items))

    def onto(self, pile: Term, face_up: bool = False) -> str:
        """Where cards are put, such as "on the deck"."""
        pile, piles = bare(pile), self.checked.rules.piles
        if self.holds_one(pile):
            return self.say("onto.up.as" if face_up else "onto.as", pile)
        written = self.written(pile.name)
        is_stack = pile.op == "pile" and bool(pile.args) and not self.owner(pile)
        is_on = grammar.is_surface(written) or grammar.is_stack(written) or is_stack
        key = "onto.with" if self.is_plural(pile) else "onto" if is_on else "onto.in"
        is_hidden = pile.type.piles and all(piles[p].seen_by == "nobody" for p in pile.type.piles)
        side = "onto.up" if face_up else "onto.down" if is_hidden else None
        return self.say(side, a=self.say(key, pile)) if side else self.say(key, pile)

    def each(self, items: Term, how: str) -> str:
        """One item of a list, where `how` is `each` or `some`."""
        if items.op in ("players", "opponents", "others", "teammates", "still_in"):
            return self.say(f"{how}.{items.op}")
        if items.op == "only" and items.args[1].op == "ne":
            left, right = items.args[1].args
            if is_variable(left, "it") and not uses(right, "it"):
                return self.say("except", a=self.each(items.args[0], how), b=self.phrase(right))
        if items.op == "every":
            return self.say(f"{how}.trait", name=self.field_name(items.name))
        if items.type.base == "card":
            return self.placed(self.say(f"{how}.card"), items)
        return self.say("each_of" if how == "each" else "one_of", items)

    def listing(self, terms: Sequence[Term]) -> str:
        named = references(self.checked)
        roles = [named.get(t.name) if t.op == "variable" else None for t in map(bare, terms)]
        if roles == [("chosen.card.first", ""), ("chosen.card.second", "")]:
            return self.say("chosen.both")
        return self.voice.catalogue.listing(map(self.phrase, terms))


def _is_personal(body: Term) -> bool:
    """Whether a term's formula depends on who asks."""
    if body.op == "term":
        given = any(map(_is_personal, body.args[2:]))
        return given or (uses(body.args[1], "me") > 0 and _is_personal(body.args[0]))
    is_relative = body.op in ("opponents", "others", "teammates")
    return is_relative or is_me(body) or any(map(_is_personal, body.args))
