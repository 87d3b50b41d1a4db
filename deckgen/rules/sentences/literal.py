"""Rules said operator by operator, in the messages that the first release's catalogues translate.

Plain sentences would come out half in English with such a catalogue, until it is updated.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Self

from deckgen.messages import OR, Message
from deckgen.rules import steps
from deckgen.rules.sentences.grammar import words
from deckgen.rules.sentences.literal_messages import RETIRED_PHRASES, RETIRED_SENTENCES
from deckgen.rules.sentences.phrases import Phrases
from deckgen.rules.sentences.shapes import OPPOSITE, bare, is_me, is_of_it, label_tested, parts
from deckgen.rules.sentences.speaker import Value, joined
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.rules.terms import Term

_BRACKETED = ("add", "sub", "mul", "div", "mod", "if", "and", "or")
_BY_OWN_KEY = (
    "add", "sub", "mul", "div", "mod", "highest", "lowest", "best", "worst", "sum", "join", "in",
    "top_few", "fits", "can_draw", "covers",
)  # fmt: skip


class LiteralPhrases(Phrases):
    def message(self, key: str) -> Message:
        return RETIRED_PHRASES.get(key) or super().message(key)

    def one_card(self, label: str | None) -> str:
        return self.voice.label(label) if label else super().one_card(label)

    def superlative(self, measure: Term, most: bool, yours: bool = False) -> None:
        return None

    def cards(self, amount: Term | None, label: str | None = None) -> str:
        if amount is None or self.number(amount) is not None:
            return super().cards(amount, label)
        name = self.label(label) if label else ""
        return self.say("cards.counted" + ".labelled" * bool(label), amount, name=name)

    def contents(self, term: Term) -> str:
        return self.say("cards.in", term) if term.op == "contents" else self.phrase(term)

    def condition(self, term: Term) -> tuple[str, Outline]:
        joined = parts(term, term.op) if term.op in ("and", "or") else []
        if not any(part.op in ("and", "or") for part in joined):
            return self.clause(term), ()
        bullets = tuple(OutlineItem(*self.condition(part)) for part in joined)
        return self.say("all_of" if term.op == "and" else "any_of"), bullets

    def clause(self, term: Term) -> str:
        args = term.args
        match term.op:
            case "and" | "or":
                clauses = map(self._inner, parts(term, term.op))
                return self.voice.catalogue.listing(clauses, OR if term.op == "or" else None)
            case "not" if args[0].op in OPPOSITE:
                return self._compared(OPPOSITE[args[0].op], *args[0].args)
            case "not" if args[0].op in ("is", "in", "can_draw"):
                name = self.voice.label(args[0].name) if args[0].op == "is" else ""
                return self.say(f"not.{args[0].op}", *args[0].args, name=name)
            case "not":
                return self.say("not", a=self._inner(args[0]))
            case "is":
                return self.say("is", *args, name=self.voice.label(term.name))
            case "any" | "all":
                return self._selected(term.op, *args)
            case "counter" | "field" | "variable":
                return self.say("flag", term)
            case op if op in OPPOSITE:
                return self._compared(op, *args)
        return self.say(term.op, *args) if term.op in _BY_OWN_KEY else super().clause(term)

    def phrase(self, term: Term) -> str:
        term = bare(term)
        args = term.args
        match term.op:
            case "field" if self.own_fact(term) is None:
                key = "field.it" if is_of_it(term) else "field"
                return self.say(key, *args, name=self.voice.field_title(term.name))
            case "variable" if term.name not in ("me", "it", "card", "played", "player"):
                return self.say("variable", name=words(term.name))
            case "variable" if not self.card and term.name not in ("me", "it"):
                return self.say("variable", name=term.name)
            case "pile" | "counter":
                return self._held(term)
            case "left" | "right":
                return self.say(f"{term.op}.mine") if is_me(args[0]) else self.say(term.op, *args)
            case "seat" if term.type.base == "number":
                return self.say("seat.number", *args)
            case "size":
                return self.say("size" if args[0].type.base == "card" else "size.item", *args)
            case "count":
                return self.say("count", a=self._selected("only", *args))
            case "only":
                return self._selected("only", *args)
            case "sum" if is_of_it(args[1]):
                return self.say("sum.field", args[0], name=self.measure(args[1]))
            case "sub" if self.number(args[0]) == 0:
                return self.say("negative", b=self._inner(args[1]))
            case op if op in _BY_OWN_KEY:
                return self.say(op, **dict(zip("abc", map(self._inner, args), strict=False)))
        return super().phrase(term)

    def _inner(self, term: Term) -> str:
        said = self.clause(term) if term.type.base == "truth" else self.phrase(term)
        return self.say("bracket", a=said) if term.op in _BRACKETED else said

    def _compared(self, op: str, left: Term, right: Term) -> str:
        count = self.number(right)
        if left.op == "size" and left.args[0].type.base == "card" and count is not None:
            if (op, count) in (("eq", 0), ("le", 0), ("lt", 1)):
                return self.say("has.none", *left.args)
            if (op, count) in (("ne", 0), ("gt", 0), ("ge", 1)):
                return self.say("has.some", *left.args)
            if op != "ne":
                return self.say(f"has.{op}", *left.args, count=count)
        is_turned = is_me(left) and op in ("eq", "ne")
        return self.say(op, right, left) if is_turned else self.say(op, left, right)

    def _selected(self, op: str, items: Term, test: Term) -> str:
        if op != "all" and (label := label_tested(test)):
            return self.say(f"{op}.labelled", items, name=self.voice.label(label))
        is_cards = items.type.base == "card"
        suffix = ("" if is_cards else ".item") if op == "only" else (".card" if is_cards else "")
        return self.say(op + suffix, items, b=self._inner(test))

    def _held(self, term: Term) -> str:
        name = self.voice.holder_title(term.name)
        if not term.args:
            return self.say("holder", name=name)
        (owner,), key = term.args, "owned"
        if owner.type.trait:
            key = "value"
        elif owner.op == "variable" and owner.name != "player":
            key = {"me": "mine", "it": "theirs"}.get(owner.name, "named")
        return self.say(f"holder.{key}", owner, name=name)


class LiteralSentences(Sentences):
    @cached_property
    def phrases(self) -> Phrases:
        return LiteralPhrases(self.checked, self.voice, self.card)

    def message(self, key: str) -> Message:
        return RETIRED_SENTENCES.get(key) or super().message(key)

    def say(self, key: str, **values: Value) -> str:
        if key.startswith("react."):
            return super().say(key.removeprefix("react."), cards=values["answered"])
        return super().say("require" if key == "play.only_if" else key, **values)

    def script(self, script: Iterable[steps.AnyStep]) -> Outline:
        return tuple(line for step in script for line in self.step(step))

    def naming(self, name: str | None) -> Outline:
        return self.line("name", name=words(name)) if name else ()

    def split(self, formulas: Sequence[steps.Formula], say: Callable[[Self], Outline]) -> Outline:
        return say(self)

    def _can_run_on(self, key: str) -> bool:
        return False

    def _generated(self, step: steps.AnyStep) -> Outline:
        match step:
            case steps.ForEach():
                (heading,) = self._among("for_each", step.for_each, step.among)
                skip = self.conditional("for_each.where", step.where)
                return (OutlineItem(heading.text, skip + self.script(step.do)),)
            case steps.As() | steps.Against():
                who = self.terms[step.as_ if isinstance(step, steps.As) else step.against]
                players = who if who.is_one else self.phrases.say("each_of", who)
                return self._under(self.say(step.verb(), players=players), step.do)
            case steps.May():
                return self._under(self.say("may"), step.may)
        lines = self._literally(step)
        return (
            joined(lines + self.naming(getattr(step, "name", None)))
            if lines
            else super()._generated(step)
        )

    def _literally(self, step: steps.Step) -> Outline:
        """Nothing, for a step whose plain sentence is the one that it always had."""
        terms, phrases = self.terms, self.phrases
        match step:
            case steps.Deal() if not step.takes_all:
                pile, cards = step.to or "hand", phrases.cards(terms[step.deal])
                key = "deal" if self.checked.rules.is_owned(pile) else "deal.trait"
                return self.line(
                    key, cards=cards, source=step.from_, pile=self.voice.holder_title(pile)
                )
            case steps.Draw() if step.to.text != "me.hand":
                cards = phrases.cards(terms[step.draw])
                return self.line("draw.to", cards=cards, source=step.from_, pile=step.to)
            case steps.Move() | steps.Take() | steps.Discard():
                return self._moved(step)
            case steps.Play():
                key = "play.to" if step.to else "play"
                playing = self.line(key, source=step.play, pile=step.to or "")
                return playing + self.conditional("play.where", step.where)
            case steps.Choose() if not (step.how_many or step.blind or step.secretly):
                lines = self._among("choose", step.choose, step.among)
                lines += self.line("at_random") if step.at_random else ()
                return lines + self.conditional("choose.where", step.where)
            case steps.Let():
                return tuple(
                    self.line("let", name=words(n), value=v)[0] for n, v in step.let.items()
                )
            case steps.Set():
                return tuple(self.line("set", counter=c, value=v)[0] for c, v in step.set.items())
            case steps.Add():
                return tuple(self._added(*change) for change in self.changes(step.add))
            case steps.NextTurn():
                return self.line("next_turn", player=step.next_turn)
            case steps.Win() | steps.Lose():
                who = terms[step.win if isinstance(step, steps.Win) else step.lose]
                return self.line(step.verb() + ".me" * is_me(who), players=who)
        return ()

    def _among(self, verb: str, name: str, among: steps.Formula) -> Outline:
        term = self.terms[among]
        if term.op == "every":
            return self.line(
                f"{verb}.trait", trait=self.voice.field_title(term.name), name=words(name)
            )
        key = "choose.card" if (verb, term.type.base) == ("choose", "card") else verb
        return self.line(key, among=among, name=words(name))

    def _added(self, counter: Term, value: Term) -> OutlineItem:
        number = self.phrases.number(value) or 0
        if number < 0:
            return self.line("subtract", counter=counter, value=-number)[0]
        return self.line("add", counter=counter, value=value)[0]

    def _moved(self, step: steps.Transfer) -> Outline:
        pile, label = getattr(step, "to", ""), None
        if self.checked.picks(step):
            label = label_tested(self.terms[step.where] if step.where else None)
            cards = self.phrases.cards(None if step.takes_all else self.terms[step.what], label)
            cards = self.phrases.say("cards.fewer", a=cards) if step.or_fewer else cards
            lines = self.line(f"{step.verb()}.from", cards=cards, source=step.from_, pile=pile)
            lines += self._picking(step)
        else:
            lines = self.line(step.verb(), cards=self.cards(step.what), pile=pile)
        lines += self.line("under") if getattr(step, "under", False) else ()
        return lines + (() if label else self.conditional("where", step.where))
