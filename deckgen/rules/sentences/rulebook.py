"""A whole game's rules, section by section, and each card's."""

import re
from collections.abc import Iterable
from dataclasses import replace

from deckgen.diagnostics import Diagnostic
from deckgen.messages import OR
from deckgen.rules import steps
from deckgen.rules.model import HOOKS, Design
from deckgen.rules.schema import Condition, Rank
from deckgen.rules.sentences.glossary import glossary
from deckgen.rules.sentences.places import Places
from deckgen.rules.sentences.readability import Reader
from deckgen.rules.sentences.shapes import parts
from deckgen.rules.sentences.speaker import joined
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.source.schema import Prose

_VERDICTS = (steps.Win, steps.Lose, steps.EndGame)
# How authors have always said who starts, in a set-up note of their own.
_SAYS_WHO_STARTS = re.compile(r"\b(go|goes|plays?) first\b|\b(starts|begins|leads)\b")


class RuleBook:
    def __init__(self, sentences: Sentences) -> None:
        self._sentences, self._say, self._voice = sentences, sentences.say, sentences.voice
        self._rules = sentences.checked.rules
        self._spec, self._terms = self._rules.spec, sentences.checked.terms
        self._line, self._when = sentences.line, sentences.conditional
        self._places = Places(sentences.checked, sentences.voice, reader=sentences.reader)

    def hard_to_read(self, said_cards: Iterable[Design]) -> list[Diagnostic]:
        """Of all the sentences in the booklet, and of those on these cards."""
        reader = Reader()
        book = RuleBook(replace(self._sentences, reader=reader))
        for part in (book.table, book.setup, book.turn, book.routines, book.ending):
            part()
        for design in said_cards:
            book.card(design)
        return list(reader.findings())

    def goal(self) -> Outline:
        """The author's goal, or else the way to win."""
        together = self._line("cooperative") if self._spec.cooperative else ()
        if self._spec.goal:
            return (*together, OutlineItem(self._sentences.prose(self._spec.goal)))
        stated = self._winning() or self._ranking()[:1] or self._deciding_steps(steps.Win)
        return together + (stated or self._last_left() or self.ending())

    def table(self) -> Outline:
        return self._places.described()

    def setup(self) -> Outline:
        """It always says who plays with whom, and who deals or starts."""
        spec, teams, players = self._spec, self._rules.teams, self._spec.players
        before: Outline = ()
        if teams > 1:
            before = self._line(
                "partners" if players.max == 4 == 2 * teams else "teams", count=teams
            )
        after = self._first(spec.first) if spec.first else ()
        if players.max > 1 and spec.rounds:
            before += self._line("dealer")
        elif players.max > 1 and not (after or self._says_who_starts()):
            before += self._line("first")
        is_worded = any(isinstance(step, steps.Note) or step.text for step in spec.setup)
        before += () if is_worded else self._places.sorting()
        return (
            self._places.dice()
            + before
            + self._sentences.script(spec.setup)
            + after
            + self._dealing()
        )

    def _dealing(self) -> Outline:
        rounds = self._spec.rounds
        for name, phase in (
            rounds.phases.items() if rounds and (rounds.count or rounds.until) else ()
        ):
            if any(isinstance(step, steps.Deal) for step in steps.walk(phase.do)):
                return self._line("dealt", title=self._sentences.title(name, phase))
        return ()

    def _first(self, player: steps.Formula) -> Outline:
        return self._sentences.at(player).first(player, "turns.first")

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
            lines += (OutlineItem(self._say("end_of_turn"), ending),)
        return lines + self._titled(rounds.phases.items())

    def _order(self) -> Outline:
        if self._spec.players.max == 1:
            return ()
        exceptions = (steps.NextTurn, steps.Reverse, steps.Skip)
        has_exceptions = any(isinstance(step, exceptions) for step in self._rules.all_steps)
        usual = self._line("order.unless" if has_exceptions else "turn_order")
        return joined(usual + (self._line("order.out") if "out" in self._rules.built_in else ()))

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
        return glossary(self._sentences)

    def ending(self) -> Outline:
        """When the game ends, and then who wins."""
        spec = self._spec
        lines = self._winning()
        if spec.lose:
            lines += self._stated("lose.together" if spec.cooperative else "lose.if", spec.lose)
        lines += self._deciding_steps(*_VERDICTS)
        ends = self._condition("end", spec.end) + self._last_round()
        deciders = self._deciders()
        if not (lines or deciders) and any(isinstance(s, _VERDICTS) for s in self._rules.all_steps):
            deciders = self._line("win.steps")
        lines += ends + deciders + self._outcome(bool(ends)) + self._ranking()
        # An author who words the last measure has the last word on ties.
        if spec.ranking and not spec.ranking[-1].text and not self._is_one_side and self._can_tie:
            is_teams = self._rules.teams > 1
            lines += (
                self._line("team.shared") if is_teams else (OutlineItem(self._say("tie.shared")),)
            )
        elif self._rules.teams > 1:
            lines += self._line("win.team")
        return lines + self._last_left()

    @property
    def _can_tie(self) -> bool:
        """Not if play goes on until somebody leads."""
        rounds = self._spec.rounds
        if not (rounds and rounds.until) or rounds.count or self._spec.end:
            return True
        tests = parts(self._terms[rounds.until], "and")
        return not any(
            [t.op, *(arg.op for arg in t.args)] == ["ne", "leader", "nothing"] for t in tests
        )

    def how_it_ended(self, winner: str) -> str:
        """For an example of play: the condition that this player met, if it is plainly said."""
        condition = self._spec.win
        if condition is None or condition.text or self._spec.cooperative:
            return ""
        speaker = replace(self._sentences, actor=winner, names={"me": winner})
        clause, bullets = speaker.phrases.condition(self._terms[condition.when])
        return "" if bullets else speaker.say("term.is", value=clause)

    @property
    def _is_one_side(self) -> bool:
        return self._spec.cooperative or self._spec.players.max == 1

    def _winning(self) -> Outline:
        spec = self._spec
        if spec.win and spec.cooperative:
            return self._stated("win.together", spec.win)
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
        return lines + self._sentences.at(rounds.count).line(
            "end.count.formula", rounds=rounds.count
        )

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
            return any(isinstance(step, _VERDICTS) for step in steps.walk(script))

        scripts = (*self._spec.main_scripts, *(each.do for each in self._spec.routines.values()))
        every = (step for script in scripts for step in steps.walk(script))
        named: list[tuple[str, steps.Titled]] = [
            pair for step in every for pair in steps.moves_of(step).items()
        ]
        named += self._spec.routines.items()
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
            lines.append(OutlineItem(self._say("plays_to", pile=sentences.phrases.pile(pile))))
        if behaviour.stands_for:
            lines.append(
                OutlineItem(self._say("stands_for", cards=self._either(behaviour.stands_for)))
            )
        for hook in HOOKS:
            script = getattr(behaviour, hook) or ()
            first = script[0] if script and hook == "when_played" else None
            if isinstance(first, steps.Require) and first.text is None:
                lines += sentences.conditional("play.only_if", first.require)
                script = script[1:]
            if outline := sentences.script(script):
                lines.append(OutlineItem(self._say(hook), outline))
        if reaction := behaviour.reaction:
            answered = map(sentences.phrases.one_card, reaction.before or reaction.after)
            cards = self._voice.catalogue.listing(answered, OR)
            outline = sentences.conditional("require", reaction.if_) + sentences.script(reaction.do)
            lines.append(
                OutlineItem(
                    self._say("react.before" if reaction.before else "react.after", answered=cards),
                    outline,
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
        outer = [step for script in self._spec.main_scripts[1:] for step in script]
        inner = [
            each
            for step in outer
            if isinstance(step, steps.Turns) and step.text is None
            for each in step.turns
        ]
        for step in (*outer, *inner):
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
            return f"{step.verb()}.together"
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
        speaker = self._sentences.at(measure)
        if self._is_one_side and not breaks_tie:
            return speaker.say(f"score.{way}", measure=measure)
        if most := speaker.phrases.superlative(self._terms[measure], bool(rank.most)):
            side = "tie" if breaks_tie else "team" if self._rules.teams else "player"
            return speaker.say(f"rank.{side}", most=most)
        key = "tie" if breaks_tie else "team" if self._rules.teams else "rank"
        return speaker.say(f"{key}.{way}", measure=measure)
