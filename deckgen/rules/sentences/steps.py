"""Steps as an outline of sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import assert_never

from deckgen.rules import steps
from deckgen.rules.sentences.card_steps import CardSteps
from deckgen.rules.sentences.clauses import negated
from deckgen.rules.sentences.counter_steps import CounterSteps
from deckgen.rules.sentences.glossary import explained_in_place
from deckgen.rules.sentences.grammar import continued
from deckgen.rules.sentences.shapes import bare, is_me, substituted, uses, with_it_as
from deckgen.rules.sentences.speaker import all_of, joined, merged
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.rules.steps import Formula
from deckgen.rules.terms import PLAYER, TRUTH, Term

_ALWAYS = Term("truth", TRUTH, number=1)
_PLAYERS = Term("players", PLAYER.listed)
_ARITHMETIC = ("add", "sub", "mul", "div", "mod")
_RELATIVE = ("opponents", "others", "teammates")
# These work out their formulas before they change anything.
_AT_ONE_MOMENT = (
    steps.If,
    steps.Require,
    steps.Draw,
    steps.NextTurn,
    steps.Add,
    steps.Set,
    steps.Pay,
)


class Sentences(CardSteps, CounterSteps):
    def script(self, script: Iterable[steps.AnyStep]) -> Outline:
        """Several steps in a row that score are a table."""
        lines: Outline = ()
        for counter, group in groupby(script, self.scored):
            run = list(group)
            is_table = counter is not None and len(run) > 1
            lines += (self.score_table(counter, run),) if counter and is_table else self._steps(run)
        return lines

    def _steps(self, script: Sequence[steps.AnyStep]) -> Outline:
        lines: Outline = ()
        speaker, skipped = self, None
        for step, following in zip(script, [*script[1:], None], strict=True):
            if step is skipped:
                continue
            if self._is_reshuffle(step, following):
                lines, skipped = (
                    lines + self.line("gather.shuffle", pile=_formulas(step)[0]),
                    following,
                )
            elif arms := speaker._unnamed(step, following):
                speaker = replace(self, arms={**self.arms, **arms})
            else:
                lines, speaker = lines + speaker.step(step), self
        return lines

    def _is_reshuffle(self, step: steps.Step, following: steps.Step | None) -> bool:
        if not (isinstance(step, steps.Gather) and isinstance(following, steps.Shuffle)):
            return False
        is_ours = step.text is None and following.text is None
        return (
            is_ours
            and self._is_whole_pack
            and self.terms[step.gather] == self.terms[following.shuffle]
        )

    @property
    def _is_whole_pack(self) -> bool:
        """Whether all the cards start in one pile."""
        return (
            len({each.behaviour.first_pile for each in self.checked.rules.designs if each.copies})
            == 1
        )

    def _unnamed(self, step: steps.Step, following: steps.Step | None) -> dict[Formula, Term]:
        """The next step's formulas with the values of a `let`, if nothing else needs its names."""
        if not (isinstance(step, steps.Let) and step.text is None and following):
            return {}
        found = {f: self.terms[f] for f in _read_first(following) if f in self.terms}
        for name, formula in step.let.items():
            value, here = self.terms[formula], sum(uses(term, name) for term in found.values())
            everywhere = sum(uses(term, name) for term in self.checked.terms.values())
            is_short = here == 1 or not (value.op == "if" or value.op in _ARITHMETIC)
            if not (here == everywhere > 0 and is_short):
                return {}
            found = {f: substituted(term, name, value) for f, term in found.items()}
        return found

    def title(self, name: str, move: steps.Titled) -> str:
        return self.prose(move.title) if move.title else self.voice.name_as_title(name)

    def titled(self, name: str, move: steps.Titled) -> OutlineItem:
        if move.text:
            return OutlineItem(self.prose(move.text), title=self.title(name, move))
        first, *more = self._body(move.do)
        whole = OutlineItem("", (first, *more)) if more or first.title or first.columns else first
        return replace(whole, title=self.title(name, move), is_simple=False)

    def step(self, step: steps.AnyStep) -> Outline:
        """An author's text wins, and an empty one hides the step. Moves are always listed."""
        if step.text is None:
            is_repeated = isinstance(step, steps.Turns | steps.Tricks | steps.If | steps.While)
            values = [] if is_repeated else _formulas(step)
            here = replace(self, place=step.place)
            return here.split(values, lambda sentences: sentences._generated(step))
        text = self.prose(step.text)
        if steps.moves_of(step) and text:
            moves = tuple(self.titled(*move) for move in steps.moves_of(step).items())
            return (OutlineItem(text, moves), *self._no_move(step))
        return (OutlineItem(text),) if text else ()

    def _generated(self, step: steps.AnyStep) -> Outline:
        """A step that holds others is a heading over them. Any other is one line."""
        terms, phrases = self.terms, self.phrases
        lines: Outline
        match step:
            case steps.If():
                return self._if(step)
            case steps.While() if terms[step.while_] == _ALWAYS:
                return self._under(self.say("while.always"), step.do)
            case steps.While():
                body = self._body(step.do)
                return self.provided("while", terms[step.while_], body)
            case steps.ForEach():
                return self._for_each(step)
            case steps.Repeat():
                count = phrases.number(terms[step.repeat])
                if count is None:
                    return self._under(self.say("repeat.formula", times=step.repeat), step.do)
                return self._under(self.say("repeat", count=count), step.do)
            case steps.As():
                return self._done_by(self._each(terms[step.as_]), step.do)
            case steps.EachPlayer():
                return self._done_by(self._each(_PLAYERS), step.each_player)
            case steps.EachTeam():
                return self._under(self.say("each_team"), step.each_team)
            case steps.Against():
                return self._against(step)
            case steps.May():
                return self._may(step.may)
            case steps.OneOf() | steps.AnyNumberOf():
                return self._offer(step, step.verb())
            case steps.AtOnce():
                asks = any(map(self.checked.asks, step.at_once))
                passes = any(isinstance(s, steps.Pass) and not s.into for s in step.at_once)
                body = self._body(step.at_once) + (self.line("pass.receive") if passes else ())
                return (OutlineItem(self.say("at_once" if asks else "together"), body),)
            case steps.Turns():
                return self._turns(step)
            case steps.Tricks():
                return self.tricks(step, self.script(step.then))
            case steps.Attempt():
                right = self._under(self.say("attempt.right"), step.then)
                wrong = self.otherwise("else", self._body(step.else_)) if step.else_ else ()
                return (OutlineItem(self.prose(step.attempt)), *right, *wrong)
            case steps.Gather():
                lines = self.line(
                    "gather" if self._is_whole_pack else "gather.own", pile=step.gather
                )
            case steps.Insert():
                field = phrases.measure(terms[step.by]) if step.by else ""
                key = "insert.in_order" if step.by else "insert"
                lines = self.line(key, card=step.insert, pile=step.into, field=field)
            case steps.TurnUp() | steps.TurnDown():
                lines = self.line(step.verb(), cards=self.cards(getattr(step, step.verb())))
            case steps.Roll():
                lines = self._roll(step)
            case steps.GoOut():
                lines = self._go_out(step)
            case steps.Skip() | steps.ComeBack():
                who = terms[getattr(step, step.verb())]
                lines = self.line(
                    f"{step.verb()}.{'me' if is_me(who) else 'who'}", who=self._each(who)
                )
            case steps.Note():
                lines = (OutlineItem(self.prose(step.note)),)
            case steps.Shuffle():
                lines = self.line("shuffle", pile=step.shuffle)
            case steps.Deal():
                lines = self.deal(step)
            case steps.Draw():
                lines = self.draw(step)
            case steps.Transfer():
                lines = self.transfer(step)
            case steps.Swap():
                lines = self.line("swap", first=step.swap, second=step.with_)
            case steps.Reveal():
                lines = self.reveal(step)
            case steps.Play():
                lines = self.play(step)
            case steps.Pay():
                lines = self.pay(step)
            case steps.Choose():
                lines = self.choose(step)
            case steps.Require():
                lines = self.conditional("require", step.require)
            case steps.Let():
                lines = tuple(line for pair in step.let.items() for line in self._let(*pair))
            case steps.Set():
                lines = tuple(line for pair in self.changes(step.set) for line in self.set(*pair))
                if any(line.children or not line.is_simple for line in lines):
                    return lines
            case steps.Add():
                lines = tuple(line for pair in self.changes(step.add) for line in self.add(*pair))
            case steps.Run():
                routine = self.checked.spec.routines[step.run]
                lines = self.line("run", title=self.title(step.run, routine))
                for given, value in step.with_.items():
                    lines += self.line("run.with", name=phrases.given_name(given), value=value)
            case steps.NextTurn():
                is_again = is_me(terms[step.next_turn])
                lines = self.line("next_turn" + ".me" * is_again, player=step.next_turn)
                if "out" in self.checked.rules.built_in and not is_again:
                    lines += self.line("next_turn.out")
            case steps.Win() | steps.Lose():
                who = terms[step.win if isinstance(step, steps.Win) else step.lose]
                suffix = ".me" if is_me(who) else ".all" if who.op == "players" else ".who"
                lines = self.line(step.verb() + suffix, who=self._each(who))
            case steps.Prevent() | steps.EndTurn() | steps.EndGame() | steps.Reverse():
                lines = self.line(step.verb())
            case steps.EndPhase() | steps.EndRound():
                lines = self.line(step.verb())
            case _:
                assert_never(step)
        return joined(lines + self.naming(getattr(step, "name", None)))

    def _body(self, script: steps.Script) -> Outline:
        return self.script(script) or self.line("nothing")

    def _under(self, heading: str, script: steps.Script) -> Outline:
        return (OutlineItem(heading, self._body(script)),)

    def _let(self, name: str, value: Formula) -> Outline:
        if self.reader and self.checked.terms[value].op == "if":
            self.reader.phrase("renamed")
        return self.line("let", name=self.phrases.given_name(name), value=value)

    def _if(self, step: steps.If) -> Outline:
        test, yes, no = self.terms[step.if_], self.script(step.then), self.script(step.else_)
        if not yes:
            return self.provided("if", negated(test), no) if no else ()
        lines = self.provided("if", test, yes)
        if no and [(type(each), each.text) for each in step.else_] == [(steps.If, None)]:
            return (*lines, *self.else_if(no))
        if no and isinstance(step.then[-1], steps.If) and not self.voice.catalogue.is_literal:
            # A bare "Otherwise" would seem to belong to the inner condition.
            (heading,) = self.conditional("else.when", negated(test))
            if not heading.children:
                return (*lines, OutlineItem(heading.text, no))
        return merged(lines, self.otherwise("else", no)) if no else lines

    def _for_each(self, step: steps.ForEach) -> Outline:
        item = self.phrases.each(self.terms[step.among], "each")
        (heading,) = self.line("each", item=item)
        body = self.naming(step.for_each) + self._body(step.do)
        if step.where:
            each = Term("variable", self.terms[step.among].type.item, name=step.for_each)
            body = self.provided("if", with_it_as(self.terms[step.where], each), body)
        return (OutlineItem(heading.text, body),)

    def _against(self, step: steps.Against) -> Outline:
        who = self.terms[step.against]
        target = self.phrases.phrase(who) if who.is_one else self.phrases.say("that.player")
        body = replace(self, names={**self.names, "target": target})._body(step.do)
        can_stop = any(reaction.before for reaction in self.checked.rules.reactions)
        if who.is_one and not can_stop:
            return body
        key = "against" if can_stop else "each"
        return (OutlineItem(self.say(key, players=self._each(who), item=self._each(who)), body),)

    def _may(self, script: steps.Script) -> Outline:
        needs = list(takewhile(lambda s: isinstance(s, steps.Require) and s.text is None, script))
        offer = self._volunteer(script[len(needs) :]) or self.otherwise(
            "may", self._body(script[len(needs) :])
        )
        test = all_of(
            [self.terms[each.require] for each in needs if isinstance(each, steps.Require)]
        )
        return self.provided("if", test, offer) if test else offer

    def _volunteer(self, script: steps.Script) -> Outline:
        step = script[0] if len(script) == 1 and script[0].text is None else None
        changes = self.changes(step.set) if isinstance(step, steps.Set) else []
        is_role = len(changes) == 1 and is_me(changes[0][1]) and not changes[0][0].args
        return self.line("may.become", counter=changes[0][0]) if is_role else ()

    def _offer(self, step: steps.Step, key: str, **values: str) -> Outline:
        moves = tuple(self.titled(*move) for move in steps.moves_of(step).items())
        is_forced = len(moves) == 1 and key == "one_of"
        offer = moves if is_forced else (OutlineItem(self.say(key, **values), moves),)
        return offer + self._no_move(step)

    def _no_move(self, step: steps.Step) -> Outline:
        script = getattr(step, "otherwise", None)
        if not script:
            return () if script is None else self.line("otherwise.pass")
        return self.otherwise("otherwise", self._body(script))

    def _each(self, players: Term) -> str:
        return (
            self.phrases.phrase(players) if players.is_one else self.phrases.each(players, "each")
        )

    def _done_by(self, actor: str, script: steps.Script) -> Outline:
        if len(script) <= 2 and all(map(self._has_third_person, script)):
            return replace(self, actor=actor).script(script)
        if _is_one_choice(script):
            return self._offer(script[0], "one_of.by", actor=actor)
        return self._under(self.say("done_by", actor=actor), script)

    def _has_third_person(self, step: steps.Step) -> bool:
        terms = [self.terms[f] for f in _formulas(step) if f in self.terms]
        if step.text is not None or any(bare(term).op == "if" for term in terms):
            return False
        if isinstance(step, steps.Set):
            return all(self.terms[value].op == "truth" for value in step.set.values())
        if isinstance(step, steps.Pass) and self.terms[step.to].op == "list":
            return False
        if isinstance(step, steps.Add) and any(
            t.name in explained_in_place(self.checked) for t in terms
        ):
            return False
        is_relative = any(part.op in _RELATIVE for term in terms for part in term.walk())
        is_simple = isinstance(step, steps.Draw | steps.Transfer | steps.Add | steps.Run)
        return is_simple and not is_relative

    def _turns(self, step: steps.Turns) -> Outline:
        lines = self.first(step.first, "turns.first")
        if step.each is None:
            lines += self.line("turns.clockwise") + self.conditional("turns.until", step.until)
        else:
            count = self.phrases.number(self.terms[step.each])
            key = "turns.each" if count is None else "turns.once" if count == 1 else "turns.number"
            key = "turns.once.at_most" if count == 1 and step.until else key
            lines += self.line(key, count=step.each if count is None else count)
            lines += self.conditional("turns.while", step.until and negated(self.terms[step.until]))
        if _is_one_choice(step.turns):
            return joined(lines) + self._offer(step.turns[0], "one_of.turn")
        return joined(lines) + self.otherwise("turns.yours", self._body(step.turns))

    def _roll(self, step: steps.Roll) -> Outline:
        count = self.phrases.number(self.terms[step.roll])
        key = "roll" if count is None else "roll.dice"
        if count and self.phrases.number(self.terms[step.sides]) == 6:
            key = "roll.usual"
        return self.line(key, count=step.roll if count is None else count, sides=step.sides)

    def _go_out(self, step: steps.GoOut) -> Outline:
        who = self.terms[step.go_out]
        key = "go_out.round" if self.checked.spec.rounds else "go_out.game"
        if step.where and uses(self.terms[step.where], "it") == 1 and not who.is_one:
            some = self.phrases.calling(it=self.phrases.each(who, "some"))
            out = self.say(key, who=self.phrases.say("it.player"))
            clause = some.clause(self.terms[step.where])
            return (OutlineItem(self.say("if.short", condition=clause, step=continued(out))),)
        lines = self.line(key + ".me" * is_me(who), who=self._each(who))
        return lines + self.conditional("go_out.where", step.where)


def _read_first(step: steps.Step) -> list[Formula]:
    """The formulas in a step that are worked out before it changes anything."""
    changes = (
        step.add if isinstance(step, steps.Add) else step.set if isinstance(step, steps.Set) else {}
    )
    if step.text is not None or not isinstance(step, _AT_ONE_MOMENT) or len(changes) > 1:
        return []
    branches = (step.then, step.else_) if isinstance(step, steps.If) else ()
    return _formulas(step) + [f for each in branches if each for f in _read_first(each[0])]


def _is_one_choice(script: steps.Script) -> bool:
    first = script[0] if len(script) == 1 else None
    return isinstance(first, steps.OneOf) and first.text is None and len(first.one_of) > 1


def _formulas(step: steps.Step) -> list[Formula]:
    values = list(vars(step).values())
    values += [v for each in values if isinstance(each, dict) for v in each.values()]
    return [value for value in values if isinstance(value, Formula)]
