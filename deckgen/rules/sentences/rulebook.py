"""A whole game's rules, section by section, and each card's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckgen.messages import OR
from deckgen.rules import steps
from deckgen.rules.model import HOOKS, Design
from deckgen.rules.schema import Condition, Counter, Definition, Limit, Pile, Rank
from deckgen.rules.sentences.sections import SECTIONS
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.source.schema import Prose

_OWN_MEASURE = re.compile(r"me\.(?P<score>[\w-]+)|count\(me\.(?P<pile>[\w-]+)\)")
# How authors have always said who starts, in a set-up note of their own.
_SAYS_WHO_STARTS = re.compile(r"\b(go|goes|plays?) first\b|\b(starts|begins|leads)\b")


class RuleBook:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences, self._say, self._voice = sentences, sentences.say, sentences.voice
        self._rules = sentences.checked.rules
        self._spec, self._terms = self._rules.spec, sentences.checked.terms

    def _line(self, key: str, **values: str | int) -> Outline:
        return (OutlineItem(self._voice.catalogue.say(SECTIONS[key], **values)),)

    def _words(self, key: str, **values: str | int) -> str:
        return self._line(key, **values)[0].text

    def _phrase(self, formula: steps.Formula) -> str:
        return self._sentences.phrases.phrase(self._terms[formula])

    def _when(self, key: str, formula: steps.Formula) -> Outline:
        clause, bullets = self._sentences.phrases.condition(self._terms[formula])
        return (OutlineItem(self._words(key, condition=clause), bullets),)

    def goal(self) -> Outline:
        """The author's goal, or else the way to win."""
        if self._spec.goal:
            return (OutlineItem(self._sentences.prose(self._spec.goal)),)
        stated = self._winning() or self._ranking()[:1] or self._deciding_steps(steps.Win)
        together = self._line("cooperative") if self._spec.cooperative else ()
        return together + (stated or self._last_left() or self.ending())

    def table(self) -> Outline:
        """Each pile and counter, under its title."""
        piles = [(n, pile, self._pile(pile)) for n, pile in self._spec.piles.items()]
        counters = [(n, each, self._counter(each)) for n, each in self._spec.counters.items()]
        lines = []
        holders: list[tuple[str, Pile | Counter, list[str]]] = [*piles, *counters]
        for name, declared, generated in holders:
            text = self._sentences.prose(declared.text) if declared.text else " ".join(generated)
            title = self._voice.holder_title(name)
            lines += [OutlineItem(text, title=_capital(title))] if text else []
        return tuple(lines)

    def setup(self) -> Outline:
        """It always says who plays with whom, and who deals or starts."""
        spec, teams, players = self._spec, self._rules.teams, self._spec.players
        before: Outline = ()
        if teams > 1:
            before = self._line(
                "partners" if players.max == 4 == 2 * teams else "teams", count=teams
            )
        after = self._line("first.named", player=self._phrase(spec.first)) if spec.first else ()
        if players.max > 1 and spec.rounds:
            before += self._line("dealer")
        elif players.max > 1 and not (after or self._says_who_starts()):
            before += self._line("first")
        return before + self._sentences.script(spec.setup) + after

    def _says_who_starts(self) -> bool:
        for step in self._spec.setup:
            notes: list[Prose | None] = [
                step.text,
                step.note if isinstance(step, steps.Note) else None,
            ]
            said = " ".join(note.text for note in notes if note)
            if isinstance(step, steps.NextTurn) or _SAYS_WHO_STARTS.search(said):
                return True
        return False

    def turn(self) -> Outline:
        """A turn or, under their titles, the phases of a round. It always says who is next."""
        spec, rounds = self._spec, self._spec.rounds
        if not rounds:
            return self._sentences.script(spec.turn + spec.end_of_turn) + self._order()
        is_repeated = bool(rounds.count or rounds.until)
        lines = self._line("rounds" if is_repeated else "rounds.one")
        if any(isinstance(step, steps.Turns | steps.Tricks) for step in self._rules.all_steps):
            lines += self._order()
        if is_repeated and rounds.dealer != "stays" and spec.players.max > 1:
            lines += self._line(f"dealer.{rounds.dealer}")
        if ending := self._sentences.script(spec.end_of_turn):
            lines += (OutlineItem(self._words("end_of_turn"), ending),)
        return lines + self._titled(rounds.phases.items())

    def _order(self) -> Outline:
        if self._spec.players.max == 1:
            return ()
        exceptions = (steps.NextTurn, steps.Reverse, steps.Skip)
        if any(isinstance(step, exceptions) for step in self._rules.all_steps):
            return self._line("order.unless")
        return (OutlineItem(self._say("turn_order")),)

    def _titled(self, named: Iterable[tuple[str, steps.Titled]]) -> Outline:
        lines = (self._sentences.titled(*each) for each in named)
        return tuple(line for line in lines if line.text or line.children)

    def routines(self) -> Outline:
        """All that other rules refer to by its title."""
        return self.procedures() + self.terms()

    def procedures(self) -> Outline:
        """The named steps that other rules say to follow."""
        return self._titled(self._spec.routines.items())

    def terms(self) -> Outline:
        """Each is defined once. A term's cases are its children, each with its value as title."""
        lines = [self._ranks(trait) for trait in self._ranked_traits()]
        lines += [self._term(*each) for each in self._rules.terms.items()]
        return tuple(line for line in lines if line.text)

    def _ranked_traits(self) -> list[str]:
        """Those whose order decides something, unless they are plain numbers."""
        named = {getattr(step, "highest", None) for step in self._rules.all_steps}
        parts = [part for term in self._terms.values() for part in term.walk()]
        compared = (
            arg for part in parts if part.op in ("lt", "le", "gt", "ge") for arg in part.args
        )
        used = {*self._spec.order, *named, *(arg.type.trait for arg in compared)}
        used |= {arg.name for part in parts if part.op == "run" for arg in part.walk()}
        used |= {getattr(each, "text", None) for each in named}
        traits = self._rules.traits
        return [t for t in traits if t in used and not all(map(str.isdecimal, traits[t]))]

    def _ranks(self, trait: str) -> OutlineItem:
        ranked = sorted(zip(self._rules.ranks(trait), self._rules.traits[trait], strict=True))
        values = (self._voice.label(value, trait) for rank, value in ranked if rank)
        text = self._words("ranks", values=self._voice.catalogue.listing(values))
        return OutlineItem(text, title=_capital(self._voice.field_title(trait)))

    def _term(self, name: str, term: Definition) -> OutlineItem:
        title = _capital(self._voice.holder_title(name))
        if term.text:
            return OutlineItem(self._sentences.prose(term.text), title=title)
        if term.is_ is None:
            return OutlineItem(self._words("term.cases"), tuple(self._cases(term)), title)
        if self._terms[term.is_].type.base == "truth":
            return replace(self._when("term.when", term.is_)[0], title=title)
        return OutlineItem(self._words("term", meaning=self._phrase(term.is_)), title=title)

    def _cases(self, term: Definition) -> Iterator[OutlineItem]:
        for condition, value in term.cases.items():
            if condition.text == "otherwise":
                text = self._words("term.otherwise")
            else:
                text = self._sentences.phrases.clause(self._terms[condition])
            yield OutlineItem(_capital(text), title=self._phrase(value))

    def ending(self) -> Outline:
        """When the game ends, and then who wins."""
        spec = self._spec
        lines = self._winning()
        if spec.lose:
            lines += self._stated("lose.all" if spec.cooperative else "lose.if", spec.lose)
        lines += self._deciding_steps(steps.Win, steps.Lose, steps.EndGame)
        ends = self._condition("end", spec.end) + self._last_round()
        lines += ends + self._deciders() + self._outcome(bool(ends)) + self._ranking()
        # An author who words the last measure has the last word on ties.
        if spec.ranking and not spec.ranking[-1].text and not self._is_one_side:
            is_teams = self._rules.teams > 1
            lines += (
                self._line("team.shared") if is_teams else (OutlineItem(self._say("tie.shared")),)
            )
        elif self._rules.teams > 1:
            lines += self._line("win.team")
        return lines + self._last_left()

    @property
    def _is_one_side(self) -> bool:
        return self._spec.cooperative or self._spec.players.max == 1

    def _winning(self) -> Outline:
        spec = self._spec
        if spec.win and spec.cooperative:
            return self._stated("win.all", spec.win)
        return self._condition("goal", spec.win)

    def _stated(self, key: str, condition: Condition) -> Outline:
        if condition.text:
            return (OutlineItem(self._sentences.prose(condition.text)),)
        return self._when(key, condition.when)

    def _last_round(self) -> Outline:
        rounds = self._spec.rounds
        if not rounds:
            return ()
        lines = self._when("end.until", rounds.until) if rounds.until else ()
        if rounds.count is None:
            last = self._sentences.title(*list(rounds.phases.items())[-1])
            return lines or self._line("end.parts", title=last)
        if (count := self._sentences.phrases.number(self._terms[rounds.count])) is not None:
            return lines + self._line("end.count", count=count)
        return lines + self._line("end.count.formula", rounds=self._phrase(rounds.count))

    def _outcome(self, can_end: bool) -> Outline:
        """What an ending means where no ranking names a winner."""
        spec = self._spec
        if not can_end or (spec.end and spec.end.text):
            return ()
        if spec.cooperative:
            return self._line("lose.end" if spec.win else "win.end")
        if spec.ranking:
            return ()
        return self._line("lose.alone" if spec.players.max == 1 and spec.win else "nobody")

    def _deciders(self) -> Outline:
        """The cards and moves in whose own rules a game can end."""

        def decides(script: Iterable[steps.Step]) -> bool:
            verbs = (steps.Win, steps.Lose, steps.EndGame)
            return any(isinstance(step, verbs) for step in steps.walk(script))

        scripts = (*self._spec.main_scripts, *(each.do for each in self._spec.routines.values()))
        every = (step for script in scripts for step in steps.walk(script))
        named = [pair for step in every for pair in steps.moves_of(step).items()]
        titles = [self._sentences.title(*pair) for pair in named if decides(pair[1].do)]
        lines = tuple(self._line("win.move", title=title)[0] for title in dict.fromkeys(titles))
        cards = [
            design.kind or design.id
            for design in self._rules.designs
            if any(decides(getattr(design.behaviour, hook) or ()) for hook in HOOKS)
        ]
        listed = self._voice.catalogue.listing(map(self._voice.label, dict.fromkeys(cards)))
        return lines + (self._line("win.cards", cards=listed) if cards else ())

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

    def _deciding_steps(self, *verbs: type[steps.Step]) -> Outline:
        """The turn's own tests for an end. Deeper ones may use names that mean nothing alone."""
        lines: Outline = ()
        for step in (step for script in self._spec.main_scripts[1:] for step in script):
            if not (isinstance(step, steps.If) and any(isinstance(s, verbs) for s in step.then)):
                continue
            key = None if step.text or step.else_ else self._verdict(step.then[-1])
            lines += self._when(key, step.if_) if key else self._sentences.step(step)
        return lines

    def _verdict(self, step: steps.Step) -> str | None:
        if not isinstance(step, steps.Win | steps.Lose):
            return "end.early" if isinstance(step, steps.EndGame) else None
        who = self._terms[step.win if isinstance(step, steps.Win) else step.lose]
        if who.op == "players" or self._spec.cooperative:
            return f"{step.verb()}.all"
        is_mine = getattr(step, step.verb()).text == "me"
        return f"{step.verb()}.if" if is_mine else None

    def _last_left(self) -> Outline:
        one_by_one = any(self._terms[step.lose].op != "players" for step in self._rules.losses)
        is_contest = (one_by_one or self._spec.lose) and not self._is_one_side
        return (OutlineItem(self._say("last_left")),) if is_contest else ()

    def _ranking(self) -> Outline:
        return tuple(
            OutlineItem(self._rank(rank, n > 0)) for n, rank in enumerate(self._spec.ranking)
        )

    def _rank(self, rank: Rank, breaks_tie: bool) -> str:
        if rank.text:
            return self._sentences.prose(rank.text)
        way, measure = "most" if rank.most else "fewest", rank.most or rank.fewest
        assert measure
        if not (breaks_tie or self._is_one_side) and (plain := self._plain_rank(way, measure)):
            return plain
        if not breaks_tie and (self._is_one_side or self._rules.teams):
            key = "score" if self._is_one_side else "team"
            return self._words(f"{key}.{way}", measure=self._phrase(measure))
        return self._say(f"{'tie' if breaks_tie else 'rank'}.{way}", measure=measure)

    def _plain_rank(self, way: str, measure: steps.Formula) -> str:
        """The usual ways to win: by a score, or by the cards in a pile of one's own."""
        named = _OWN_MEASURE.fullmatch(measure.text.replace(" ", ""))
        side = "team" if self._rules.teams else "player"
        if named and named["score"] in (*self._rules.counters, *self._rules.terms):
            return self._words(f"{side}.{way}.score", name=self._voice.holder_title(named["score"]))
        if named and named["pile"] in self._rules.piles and side == "player":
            return self._words(f"player.{way}.cards", name=self._voice.holder_title(named["pile"]))
        return ""

    def _per(self, per: str | None) -> list[str]:
        if per == "player":
            return [self._say("per.player")]
        if per == "team" and per not in self._rules.traits:
            return [self._words("per.team")]
        return [self._say("per.trait", trait=self._voice.field_title(per))] if per else []

    def _pile(self, pile: Pile) -> list[str]:
        said = [self._words("many")] if pile.many else self._per(pile.per)
        if pile.seen_by == "others" or pile.side == "back":
            said.append(self._words("others" if pile.seen_by == "others" else "backs"))
        else:
            said.append(self._say(f"seen_by.{pile.seen_by}"))
        if pile.layout == "grid" and pile.columns:
            said.append(self._words("grid.columns", columns=pile.columns))
        elif pile.layout in ("row", "grid"):
            said.append(self._words(pile.layout))
        if pile.refill_from:
            name = self._voice.holder_title(pile.refill_from)
            said.append(
                self._say("refill", source=self._sentences.phrases.say("holder", name=name))
            )
            said += [self._words("keeps", count=pile.refill_keeps)] if pile.refill_keeps else []
        return said + [self._limit(limit) for limit in pile.limit]

    def _limit(self, limit: Limit) -> str:
        cards = self._sentences.phrases.cards(self._sentences.checked.terms[limit.max], limit.of)
        return self._say("limit" if limit.when_full == "forbid" else "limit.replace", cards=cards)

    def _counter(self, counter: Counter) -> list[str]:
        said = self._per(counter.per) + self._holds(counter)
        said += [self._words(f"secret.{counter.seen_by}")] if counter.seen_by != "everyone" else []
        return said + ([self._words("lasts")] if counter.lasts == "round" else [])

    def _holds(self, counter: Counter) -> list[str]:
        if counter.holds and counter.holds in (*self._rules.traits, "kind"):
            return [self._say("counter.holds", trait=self._voice.field_title(counter.holds))]
        if counter.holds == "card":
            return [self._words("holds.card")]
        if counter.holds in ("player", "yes-no"):
            return [self._say("counter.player" if counter.holds == "player" else "counter.flag")]
        numbers = {"start": counter.start, "min": counter.min, "max": counter.max}
        return [self._say(f"counter.{k}", number=n) for k, n in numbers.items() if n is not None]


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
