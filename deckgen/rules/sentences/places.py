"""What a rulebook says of each pile and counter, and of where the cards start."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from deckgen.rules import steps
from deckgen.rules.model import Rules
from deckgen.rules.schema import Counter, Limit, Pile
from deckgen.rules.sentences.grammar import capitalised
from deckgen.rules.sentences.speaker import Speaker
from deckgen.rules.sentences.voice import Outline, OutlineItem

_MOST_NAMED = 8


class Places(Speaker):
    def described(self) -> Outline:
        """Each pile and counter, under its title."""
        spec, lines = self.checked.spec, []
        holders: list[tuple[str, Pile | Counter]] = [*spec.piles.items(), *spec.counters.items()]
        for name, declared in holders:
            if declared.text is not None:
                text = self.prose(declared.text)
            elif self._goes_without_saying(name, declared):
                continue
            else:
                said = (
                    self._pile(declared) if isinstance(declared, Pile) else self._counter(declared)
                )
                text = " ".join(said)
            title = capitalised(self.phrases.title(name))
            lines += [OutlineItem(text, title=title)] if text else []
        return tuple(lines)

    def _goes_without_saying(self, name: str, declared: Pile | Counter) -> bool:
        """A role or mark, which its steps explain, or a pile that serves only to deal from."""
        if isinstance(declared, Counter):
            return (
                declared.holds not in (None, "number", "decimal") and declared.seen_by == "everyone"
            )
        return not declared.per and name not in self._piles_in_play

    @cached_property
    def _piles_in_play(self) -> set[str]:
        checked, rules = self.checked, self.checked.rules
        dealing = [
            s for s in rules.all_steps if isinstance(s, steps.Gather | steps.Shuffle | steps.Deal)
        ]
        early = {
            id(v) for step in (*steps.walk(rules.spec.setup), *dealing) for v in vars(step).values()
        }
        later = (term for formula, term in checked.terms.items() if id(formula) not in early)
        named: set[str | None] = {part.name for term in later for part in term.walk()}
        # No formula need name the piles that cards are discarded, played or dealt to.
        named |= {"discard", *(step.to for step in dealing if isinstance(step, steps.Deal))}
        named |= {pile.refill_from for pile in rules.piles.values()}
        named |= {p for d in rules.designs for p in (d.behaviour.discard_to, d.behaviour.plays_to)}
        starts = {design.behaviour.first_pile for design in rules.designs}
        return {name for name in rules.piles if name in named or name not in starts}

    def dice(self) -> Outline:
        """They are not in the box."""
        needed: dict[int, int] = {}
        for step in self.checked.rules.all_steps:
            if isinstance(step, steps.Roll) and (
                sides := self.phrases.number(self.terms[step.sides])
            ):
                count = self.phrases.number(self.terms[step.roll]) or 1
                needed[sides] = max(count, needed.get(sides, 0))
        return tuple(
            OutlineItem(self.say("dice" if sides == 6 else "dice.sides", count=count, sides=sides))
            for sides, count in needed.items()
        )

    def sorting(self) -> Outline:
        """Which cards go where, if they do not all start in one pile."""
        rules, piles = self.checked.rules, defaultdict(set)
        for number, design in enumerate(rules.designs):
            if design.copies:
                piles[design.behaviour.first_pile].add(number)
        if len(piles) < 2:
            return ()
        lines: Outline = ()
        for name, held in sorted(piles.items(), key=lambda pair: len(pair[1])):
            labels = _cover(rules, held)
            if len(labels) <= _MOST_NAMED:
                cards = self.voice.catalogue.listing(self.phrases.cards(None, n) for n in labels)
            else:
                cards = self.phrases.say("cards.others" if lines else "cards.own")
            lines += self.line("sort.pile", cards=cards, pile=self.phrases.pile(name))
        return (OutlineItem(self.say("sort"), lines),)

    def _per(self, per: str | None) -> Iterator[str]:
        if per == "player" or (per == "team" and per not in self.checked.rules.traits):
            yield self.say(f"per.{per}")
        elif per:
            yield self.say("per.trait", trait=self.phrases.field_name(per))

    def _pile(self, pile: Pile) -> Iterator[str]:
        yield from [self.say("many")] if pile.many else self._per(pile.per)
        is_single = [(each.of, each.max.text, each.when_full) for each in pile.limit] == [
            (None, "1", "forbid")
        ]
        if pile.side == "back" and pile.seen_by != "others":
            yield self.say("backs")
        elif is_single and pile.seen_by == "everyone" and not pile.refill_from:
            yield self.say("single")
            return
        else:
            yield self.say(f"seen_by.{pile.seen_by}")
        if pile.layout == "grid" and pile.columns:
            yield self.say("grid.columns", columns=pile.columns)
        elif pile.layout in ("row", "grid"):
            yield self.say(f"layout.{pile.layout}")
        yield from [self.say("gaps")] if pile.layout == "grid" else []
        if not pile.refill_from and self._is_drawn_from(pile):
            yield self.say("runs_out")
        if pile.refill_from:
            yield self.say("refill", source=self.phrases.pile(pile.refill_from))
            yield from [self.say("keeps", count=pile.refill_keeps)] if pile.refill_keeps else []
        yield from map(self._limit, pile.limit)

    def _is_drawn_from(self, pile: Pile) -> bool:
        """Into a hand, in the course of play."""
        rules = self.checked.rules
        early = set(map(id, steps.walk(rules.spec.setup)))
        draws = (s for s in rules.all_steps if isinstance(s, steps.Draw) and id(s) not in early)
        sources = (self.terms[s.from_].type.piles for s in draws if s.to.text == "me.hand")
        return any(rules.piles[name] is pile for names in sources for name in names)

    def _limit(self, limit: Limit) -> str:
        speaker = self.at(limit.max)
        cards = speaker.phrases.cards(self.terms[limit.max], limit.of)
        return speaker.say("limit" if limit.when_full == "forbid" else "limit.replace", cards=cards)

    def _counter(self, counter: Counter) -> Iterator[str]:
        yield from self._per(counter.per)
        if counter.holds and counter.holds in (*self.checked.rules.traits, "kind"):
            yield self.say("counter.holds", trait=self.phrases.field_name(counter.holds))
        elif counter.holds in ("card", "player", "yes-no"):
            yield self.say(
                "counter.flag" if counter.holds == "yes-no" else f"counter.{counter.holds}"
            )
        else:
            numbers = {"start": counter.start, "min": counter.min, "max": counter.max}
            yield from (
                self.say(f"counter.{k}", number=n) for k, n in numbers.items() if n is not None
            )
        yield from [self.say(f"secret.{counter.seen_by}")] if counter.seen_by != "everyone" else []
        yield from [self.say("lasts")] if counter.lasts == "round" else []


def _cover(rules: Rules, designs: set[int]) -> list[str]:
    """Few kinds, trait values or cards that between them are just these designs."""
    unused = {number for number, design in enumerate(rules.designs) if not design.copies}
    labels = {name: set(each - unused) for name, each in rules.labels.items()}
    chosen, left = [], set(designs)
    for name in sorted(labels, key=lambda name: -len(labels[name])):
        if labels[name] <= designs and labels[name] & left:
            chosen.append(name)
            left -= labels[name]
    return chosen
