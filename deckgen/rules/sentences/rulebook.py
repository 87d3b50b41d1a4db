"""A whole game's rules, section by section, and each card's."""

from dataclasses import replace

from deckgen.messages import OR
from deckgen.rules import steps
from deckgen.rules.model import HOOKS, Design
from deckgen.rules.schema import Condition, Counter, Limit, Pile, Rank
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import Outline, OutlineItem


class RuleBook:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences, self._say, self._voice = sentences, sentences.say, sentences.voice
        self._rules = sentences.checked.rules
        self._spec = self._rules.spec

    def goal(self) -> Outline:
        """The author's goal, or else the way to win."""
        if self._spec.goal:
            return (OutlineItem(self._sentences.prose(self._spec.goal)),)
        stated = self._condition("goal", self._spec.win) or self._ranking()[:1]
        return stated or self._winning_steps() + self._last_left()

    def table(self) -> Outline:
        """Each pile and counter, under its title."""
        piles = [(n, pile, self._pile(pile)) for n, pile in self._spec.piles.items()]
        counters = [(n, each, self._counter(each)) for n, each in self._spec.counters.items()]
        lines = []
        holders: list[tuple[str, Pile | Counter, list[str]]] = [*piles, *counters]
        for name, declared, generated in holders:
            text = self._sentences.prose(declared.text) if declared.text else " ".join(generated)
            title = self._voice.holder_title(name)
            lines += [OutlineItem(text, title=title[:1].upper() + title[1:])] if text else []
        return tuple(lines)

    def setup(self) -> Outline:
        return self._sentences.script(self._spec.setup)

    def turn(self) -> Outline:
        script = self._spec.turn + self._spec.end_of_turn
        routines = (step for routine in self._spec.routines.values() for step in routine.do)
        passes_left = self._spec.players.max > 1 and not any(
            isinstance(step, steps.NextTurn) for step in steps.walk((*script, *routines))
        )
        order = (OutlineItem(self._say("turn_order")),) if passes_left else ()
        return self._sentences.script(script) + order

    def routines(self) -> Outline:
        """The named steps that other rules say to follow, each under its title."""
        lines = (self._sentences.titled(*routine) for routine in self._spec.routines.items())
        return tuple(line for line in lines if line.text or line.children)

    def ending(self) -> Outline:
        spec = self._spec
        # An author who words the last measure has the last word on ties.
        is_open = spec.ranking and not spec.ranking[-1].text
        shared = (OutlineItem(self._say("tie.shared")),) if is_open else ()
        conditions = self._condition("goal", spec.win) + self._condition("end", spec.end)
        ranking = self._ranking() + (shared if spec.players.max > 1 else ())
        return conditions + ranking + self._last_left()

    def card(self, design: Design) -> Outline:
        """What a card's rules say, whatever its text says."""
        sentences, behaviour = replace(self._sentences, card=design.id), design.behaviour
        lines = []
        if pile := behaviour.plays_to:
            key = "holder.mine" if self._rules.piles[pile].per else "holder"
            title = sentences.phrases.say(key, name=self._voice.holder_title(pile))
            lines.append(OutlineItem(self._say("plays_to", pile=title)))
        if behaviour.stands_for:
            lines.append(
                OutlineItem(self._say("stands_for", cards=self._either(behaviour.stands_for)))
            )
        for hook in HOOKS:
            if outline := sentences.script(getattr(behaviour, hook) or ()):
                lines.append(OutlineItem(self._say(hook), outline))
        if reaction := behaviour.reaction:
            cards = self._either(reaction.before or reaction.after)
            outline = sentences.conditional("require", reaction.if_) + sentences.script(reaction.do)
            lines.append(
                OutlineItem(
                    self._say("before" if reaction.before else "after", cards=cards), outline
                )
            )
        return tuple(lines)

    def _either(self, labels: tuple[str, ...]) -> str:
        return self._voice.catalogue.listing(map(self._voice.label, labels), OR)

    def _condition(self, key: str, condition: Condition | None) -> Outline:
        if condition and condition.text:
            return (OutlineItem(self._sentences.prose(condition.text)),)
        return self._sentences.conditional(key, condition.when if condition else None)

    def _winning_steps(self) -> Outline:
        """The turn's own tests for a win. Those deeper in may use names that mean nothing alone."""
        tests = (
            step
            for step in self._spec.turn + self._spec.end_of_turn
            if isinstance(step, steps.If) and any(isinstance(each, steps.Win) for each in step.then)
        )
        return self._sentences.script(tuple(tests))

    def _last_left(self) -> Outline:
        terms = self._sentences.checked.terms
        one_by_one = any(terms[step.lose].op != "players" for step in self._rules.losses)
        is_contest = one_by_one and self._spec.players.max > 1
        return (OutlineItem(self._say("last_left")),) if is_contest else ()

    def _ranking(self) -> Outline:
        return tuple(
            OutlineItem(self._rank(rank, n > 0)) for n, rank in enumerate(self._spec.ranking)
        )

    def _rank(self, rank: Rank, breaks_tie: bool) -> str:
        if rank.text:
            return self._sentences.prose(rank.text)
        key = f"{'tie' if breaks_tie else 'rank'}.{'most' if rank.most else 'fewest'}"
        return self._say(key, measure=rank.most or rank.fewest or "")

    def _per(self, per: str | None) -> list[str]:
        if per == "player":
            return [self._say("per.player")]
        return [self._say("per.trait", trait=self._voice.field_title(per))] if per else []

    def _pile(self, pile: Pile) -> list[str]:
        said = [*self._per(pile.per), self._say(f"seen_by.{pile.seen_by}")]
        if pile.refill_from:
            name = self._voice.holder_title(pile.refill_from)
            said.append(
                self._say("refill", source=self._sentences.phrases.say("holder", name=name))
            )
        return said + [self._limit(limit) for limit in pile.limit]

    def _limit(self, limit: Limit) -> str:
        cards = self._sentences.phrases.cards(self._sentences.checked.terms[limit.max], limit.of)
        return self._say("limit" if limit.when_full == "forbid" else "limit.replace", cards=cards)

    def _counter(self, counter: Counter) -> list[str]:
        said = self._per(counter.per)
        if counter.holds in ("player", "yes-no"):
            return [
                *said,
                self._say("counter.player" if counter.holds == "player" else "counter.flag"),
            ]
        if counter.holds and counter.holds != "number":
            return [*said, self._say("counter.holds", trait=self._voice.field_title(counter.holds))]
        numbers = {"start": counter.start, "min": counter.min, "max": counter.max}
        return said + [
            self._say(f"counter.{k}", number=n) for k, n in numbers.items() if n is not None
        ]
