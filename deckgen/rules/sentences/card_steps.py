"""Sentences for the steps that choose, move and show cards."""

from dataclasses import replace
from itertools import cycle, islice

from deckgen.messages import OR
from deckgen.rules import steps
from deckgen.rules.model import BOX
from deckgen.rules.sentences.references import references
from deckgen.rules.sentences.selections import Description, labels_tested
from deckgen.rules.sentences.shapes import (
    as_it,
    bare,
    can_be_it,
    is_me,
    is_of_it,
    is_variable,
    owned_by,
    parts,
    uses,
    with_it_as,
)
from deckgen.rules.sentences.speaker import Speaker, all_of, joined
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.rules.steps import Formula
from deckgen.rules.terms import Term

_MOST_LISTED = 6  # In rounds.


class CardSteps(Speaker):
    def cards(self, formula: Formula) -> str:
        return self.phrases.contents(self.terms[formula])

    def tests(self, formula: Formula | None) -> list[Term]:
        return parts(self.terms[formula], "and") if formula else []

    def deal(self, step: steps.Deal) -> Outline:
        pile = step.to or "hand"
        title = self.phrases.title(pile)
        if step.deal not in self.terms:
            key = "deal.all" if pile == "hand" else "deal.all.to"
            return self.line(key, source=step.from_, pile=title)
        key = "deal" if self.checked.rules.is_owned(pile) else "deal.trait"
        cards = self.phrases.cards(self.terms[step.deal])
        if pile == "hand" and key == "deal":
            is_open = self.checked.rules.piles[pile].seen_by == "everyone"
            key = "deal.hand.up" if is_open else "deal.hand"
        unseen = self.checked.rules.piles[pile].seen_by == "others"
        dealt = self.line(key, cards=cards, source=step.from_, pile=title)
        return dealt + self.line("deal.unseen") if unseen else dealt

    def draw(self, step: steps.Draw) -> Outline:
        to, amount = self.terms[step.to], self.terms[step.draw]
        if step.to.text == "me.hand":
            return self.line("draw", cards=self.phrases.cards(amount), source=step.from_)
        cards = self.phrases.say("top", self.terms[step.from_])
        if not amount.is_one:
            cards = self.phrases.say("from", a=self.phrases.cards(amount), b=self._said(step.from_))
        piles = [self.checked.rules.piles[name] for name in to.type.piles]
        is_up = bool(piles) and all((p.seen_by, p.side) == ("everyone", "front") for p in piles)
        return self.line("put", cards=cards, place=self.phrases.onto(to, is_up))

    def play(self, step: steps.Play) -> Outline:
        phrases, source = self.phrases, self.terms[step.play]
        key, place = ("play.to", phrases.onto(self.terms[step.to])) if step.to else ("play", "")
        if source.op == "single" or self._is_one_card(source):
            playing = self.line(f"{key}.card", card=source, place=place)
            return playing + self.conditional("play.where", step.where)
        found = phrases.describe(self.tests(step.where), False)
        card = self._picked(phrases.one_card(found.label), source, found)
        playing = self.line(f"{key}.card", card=card, place=place)
        return playing + self.conditional("play.where", all_of(found.rest))

    def _is_one_card(self, term: Term) -> bool:
        role = references(self.checked).get(term.name) if term.op == "variable" else None
        return bool(role and "card" in role[0].split("."))

    def _picked(self, noun: str, source: Term, found: Description) -> str:
        phrases, noun = self.phrases, self.phrases.sorted_noun(noun, found)
        if source.op == "peek":
            return phrases.say(
                "peek", a=self._picked(noun, source.args[0], replace(found, sort=""))
            )
        if bare(source).op in ("face_up", "face_down"):
            return phrases.modified(phrases.placed(noun, source), found)
        piles = parts(source, "join")
        if all(bare(each).type.base == "pile" for each in piles):
            either = self.voice.catalogue.listing(map(phrases.phrase, piles), OR)
            return phrases.modified(phrases.say("from", a=noun, b=either), found)
        return phrases.modified(phrases.say("from.among", a=noun, b=phrases.phrase(source)), found)

    def pay(self, step: steps.Pay) -> Outline:
        key = "pay.formula" if self.phrases.number(self.terms[step.pay]) is None else "pay"
        field = self.phrases.field_name(step.with_)
        paying = self.line(key, amount=step.pay, field=field, source=step.from_)
        spent = self.line("pay.to", pile=step.to) if step.to else ()
        return paying + spent + self.line("no_change")

    def reveal(self, step: steps.Reveal) -> Outline:
        if step.only is None:
            key = "reveal.to" if step.to else "reveal"
            key = "reveal.me" if step.to and is_me(self.terms[step.to]) else key
            return self.line(key, cards=self.cards(step.reveal), players=step.to or "")
        phrases, fact, cards = self.phrases, self.terms[step.only], self.terms[step.reveal]
        told = step.to or phrases.say("everyone")
        if step.to and phrases.owner(cards) == bare(self.terms[step.to]):
            cards = owned_by(cards, "it")
        if fact.type.base == "truth":
            found = phrases.describe(parts(fact, "and"), True)
            passing = phrases.selection(phrases.cards(None, found.label), cards, found)
            return self.line("reveal.which", cards=passing, players=told)
        if is_of_it(fact):
            each = phrases.each(cards, "each") if cards.op != "single" else phrases.phrase(cards)
            return self.line("reveal.field", cards=each, players=told, field=phrases.measure(fact))
        return self.line("reveal.only", cards=self.cards(step.reveal), players=told, fact=fact)

    def choose(self, step: steps.Choose) -> Outline:
        phrases, among = self.phrases, self.terms[step.among]
        tests = [
            as_it(t, step.choose) if can_be_it(t, step.choose) else t
            for t in self.tests(step.where)
        ]
        written = dict(zip(map(id, tests), self.tests(step.where), strict=True))
        if step.how_many:
            said = {id(test): phrases.of_group(test) for test in tests}
            after = tuple(filter(None, said.values()))
            what = self._picked(self._sizes(step.how_many), among, Description(after=after))
            rest = [test for test in tests if not said[id(test)]]
        elif among.type.base in ("card", "group"):
            found = phrases.describe(tests, False)
            what, rest = self._picked(phrases.one_card(found.label), among, found), list(found.rest)
        else:
            barred = [t for t in tests if t.op == "ne" and is_variable(t.args[0], "it")]
            what = phrases.modified(self._option(among), phrases.describe(barred, False))
            rest = [t for t in tests if t not in barred and not _is_occupied(t, among)]
        lines = self.line("choose.blind" if step.blind else "choose.any", what=what)
        for key in ("at_random", "secretly"):
            lines += self.line(key) if getattr(step, key) else ()
        for test in [t for t in rest if t.op == "all" and is_variable(t.args[0], "it")]:
            found = phrases.describe(parts(test.args[1], "and"), False)
            if not found.rest:
                card = phrases.sorted_noun(phrases.one_card(found.label), found)
                lines += self.line("choose.each", card=phrases.modified(card, found))
                rest.remove(test)
        # `it` is what is chosen too, which may be no card.
        chosen = Term("variable", among.type.item, name=step.choose)
        others = (written[id(test)] for test in rest)
        named = [with_it_as(each, chosen) for each in others]
        return lines + self.naming(step.choose) + self.conditional("choose.if", all_of(named))

    def _sizes(self, formula: Formula) -> str:
        sizes = self.terms[formula]
        least, most = map(self.phrases.number, sizes.args) if sizes.op == "range" else (None, None)
        if least is not None and most == steps.ANY_NUMBER:
            return self.phrases.say("or_more", count=least)
        if sizes.op == "range" and sizes.args[0] == sizes.args[1]:
            return self.phrases.cards(sizes.args[0])
        return self.phrases.say("cards.range", sizes)

    def _option(self, among: Term) -> str:
        if among.op == "every":
            return self.phrases.indefinite("a.trait", self.phrases.field_name(among.name))
        if among.op == "range":
            return self.phrases.say("a.number", *among.args)
        return self.phrases.say("one_of", among)

    def transfer(self, step: steps.Transfer) -> Outline:
        phrases, to = self.phrases, getattr(step, "to", None)
        picks = self.checked.picks(step)
        many = not (picks and not step.takes_all and self.terms[step.what].is_one)
        found = phrases.describe(self.tests(step.where), many)
        if not picks:
            cards, found = self.cards(step.what), Description(rest=tuple(self.tests(step.where)))
        elif step.takes_all:
            every = phrases.sorted_noun(phrases.cards(None, found.label), found)
            cards = phrases.modified(phrases.placed(every, self.terms[step.from_]), found)
        elif self._is_top_card(step):
            cards = phrases.say("top", self.terms[step.from_])
        else:
            cards = self._picked(self._amount(step, found.label), self.terms[step.from_], found)
        if picks and step.takes_all and step.or_fewer:
            cards = phrases.say("cards.fewer", a=cards)
        if isinstance(step, steps.Pass):
            lines = self._pass(step, cards)
        else:
            lines = self._moving(step, cards, to)
        lines += self._picking(step) if picks else ()
        if getattr(step, "under", False):
            is_one = not many or (not picks and self.terms[step.what].is_one)
            lines += self.line("under.one" if is_one else "under")
        rest = all_of(found.rest)
        return lines + self.conditional("where" if many else "where.one", rest)

    def _moving(self, step: steps.Transfer, cards: str, to: Formula | None) -> Outline:
        if to is None:
            return self.line("discard", cards=cards)
        phrases, pile = self.phrases, self.terms[to]
        owner = phrases.owner(pile)
        if pile.name == "hand" and owner and not is_me(owner):
            return self.line("give", cards=cards, player=owner)
        if pile.name == "hand" and owner:
            loser = phrases.owner(self.terms[step.from_]) if self.checked.picks(step) else None
            is_drawn = loser and not is_me(loser)
            return self.line("take.plain" if is_drawn else "take.hand", cards=cards)
        if pile.op == "new_pile":
            return self.line("put.new", cards=cards, pile=pile.args[0])
        columns = self.checked.rules.piles[pile.name].columns if pile.op == "pile" else None
        if columns and step.what in self.terms and self.terms[step.what].op == "contents":
            place = phrases.onto(pile)
            return self.line("put.grid", cards=step.what, place=place, columns=columns)
        if pile.name == BOX:
            return self.line("put.box", cards=cards)
        if phrases.is_plural(pile):
            return self.line("take", cards=cards, pile=pile)
        moved = self.terms.get(step.what)
        return self.line("put", cards=cards, place=replace(phrases, topic=moved).onto(pile))

    def _is_top_card(self, step: steps.Transfer) -> bool:
        if step.from_ not in self.checked.blind or self.checked.is_spread(step):
            return False
        piles = (self.checked.rules.piles[name] for name in self.terms[step.from_].type.piles)
        is_plain = not (
            step.at_random or step.where or step.or_fewer or step.highest or step.lowest
        )
        is_stack = all(pile.seen_by == "nobody" for pile in piles)
        return is_plain and is_stack and self.terms[step.what].is_one

    def _amount(self, step: steps.Transfer, label: str | None) -> str:
        cards = self.phrases.cards(self.terms[step.what], label)
        return self.phrases.say("cards.fewer", a=cards) if step.or_fewer else cards

    def _pass(self, step: steps.Pass, cards: str) -> Outline:
        to = self.terms[step.to]
        into = self.line("pass.into", pile=self.voice.holder_title(step.into)) if step.into else ()
        if to.op != "list":
            return self.line("pass", cards=cards, pile=to) + into
        spec = self.checked.spec.rounds
        total = self.phrases.number(self.terms[spec.count]) if spec and spec.count else None
        is_listed = total is not None and total <= max(_MOST_LISTED, len(to.args))
        receivers = islice(cycle(to.args), total if is_listed else len(to.args))
        rounds = tuple(
            OutlineItem(
                self.say("pass.none" if who.op == "nothing" else "pass.round", count=n, player=who)
            )
            for n, who in enumerate(receivers, 1)
        )
        again = () if is_listed else self.line("pass.again")
        return (OutlineItem(self.say("pass.varies", cards=cards), rounds + again), *into)

    def _picking(self, step: steps.Transfer) -> Outline:
        lines: Outline = ()
        if name := step.highest or step.lowest:
            key = "highest" if step.highest else "lowest"
            lines = self.line(key, field=self.phrases.field_name(name))
        if step.at_random:
            return lines + self.line("at_random")
        owner = self.phrases.owner(self.terms[step.from_])
        is_open = not (lines or step.takes_all or step.from_ in self.checked.blind)
        return self.line("owner_picks") if owner and is_open and not is_me(owner) else lines

    def tricks(self, step: steps.Tricks, then: Outline) -> Outline:
        terms, name = self.terms, self.phrases.measure
        count = None if step.takes_all else self.phrases.number(terms[step.tricks])
        if count is None:
            lines = self.line("tricks" if step.takes_all else "tricks.count", count=step.tricks)
        else:
            lines = self.line("tricks.number", count=count)
        if step.opens_with:
            lines += self.line("tricks.opens_with", card=step.opens_with)
        else:
            lines += self.first(step.first, "tricks.first")
            if "out" in self.checked.rules.built_in:
                lines = lines[:-1] + joined(lines[-1:] + self.line("tricks.first.out"))
        trait = name(terms[step.follow]) if step.follow else ""
        must_follow = trait and not step.freely
        lines += self.line("tricks.follow" if must_follow else "tricks.free", trait=trait)
        lines += self.conditional("tricks.where", step.where)
        for condition in step.avoid:
            lines += self._avoid(terms[condition])
        key = "tricks.highest.led" if trait else "tricks.highest"
        measure = name(terms[step.highest])
        winning = self.say(key, trait=trait, measure=measure)
        if step.trumps:
            key = "tricks.trumps.by" if trait else "tricks.trumps"
            winning += " " + self.say(key, trumps=step.trumps, trait=trait, measure=measure)
        ties = self.line("tricks.tie") if self._may_tie(step) else ()
        won = self.line("tricks.won", pile=step.won_to) + then + self.line("tricks.next")
        return (*lines, OutlineItem(winning), *ties, OutlineItem(self.say("tricks.winner"), won))

    def _may_tie(self, step: steps.Tricks) -> bool:
        """Whether two cards that could win the same trick are known to rank alike."""
        asked = [bare(self.terms[f]) for f in (step.highest, step.follow) if f]
        if any(term.op != "field" for term in asked):
            return False
        designs = (d for d in self.checked.rules.designs for _ in range(min(d.copies, 2)))
        keys = [tuple(d.facts.get(term.name, d.kind) for term in asked) for d in designs]
        return len(set(keys)) < len(keys)

    def _avoid(self, condition: Term) -> Outline:
        tests = parts(condition, "and")
        when = {test.name for test in tests if test.op == "variable"}
        found = self.phrases.describe([test for test in tests if test.op != "variable"], False)
        if any(uses(test, "it") for test in found.rest) or when - {"leading", "first_trick"}:
            return self.conditional("tricks.avoid", condition)
        card = self.phrases.modified(
            self.phrases.sorted_noun(self.phrases.one_card(found.label), found), found
        )
        options = [labels_tested(test) for test in tests if uses(test, "it")]
        if len(options) == 1 and options[0]:
            card = self.voice.catalogue.listing(map(self.phrases.one_card, options[0]), OR)
        key = "avoid" + "".join(f".{each}" for each in sorted(when))
        rest = all_of(found.rest)
        if rest and rest.op == "not":
            limit = self.conditional("avoid.unless", rest.args[0])
        else:
            limit = self.conditional("go_out.where", rest)
        return joined(self.line(key, card=card) + limit)

    def first(self, player: Formula | None, key: str) -> Outline:
        if player is None:
            return self.line(key, player=self.phrases.say("left.dealer"))
        term = self.terms[player]
        if term.op == "next" and term.args[0].op == "current" and key == "turns.first":
            return self.line("first.next")
        return self.split([player], lambda speaker: speaker.line(key, player=player))


def _is_occupied(test: Term, among: Term) -> bool:
    """That one of `many` piles has cards goes without saying: nobody sees the empty ones."""
    is_some = test.op == "gt" and (test.args[1].op, test.args[1].number) == ("number", 0)
    count = test.args[0] if is_some and bare(among).op == "piles" else None
    return count is not None and count.op == "size" and is_variable(count.args[0], "it")
