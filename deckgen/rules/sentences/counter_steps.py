"""Sentences for the steps that keep count, and tables for those that score."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.rules import steps
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.clauses import negated
from deckgen.rules.sentences.glossary import case_table, explained_in_place
from deckgen.rules.sentences.shapes import is_me, is_of_it, signed_parts
from deckgen.rules.sentences.speaker import Speaker
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.rules.terms import NUMBER, TRUTH, Term


class CounterSteps(Speaker):
    def set(self, counter: Term, value: Term) -> Outline:
        name, owner = self.phrases.title(counter.name), self.phrases.owner(counter)
        if counter.type.base == "truth" and (said := self._mark(counter, value)):
            return said
        if value.op in ("add", "sub") and value.args[0] == counter:
            return self._change(counter, value.args[1], 1 if value.op == "add" else -1)
        if value.op in ("above", "below") and value.args[0] == counter:
            return self.line(f"set.{value.op}", counter=counter)
        if value.op == "nothing" and not counter.args:
            return self.line("set.nothing", name=name)
        if is_me(value) and not owner:
            return self.line("set.me", counter=counter)
        is_amount = counter.type.base in ("number", "decimal", "truth")
        return self.line("set" if is_amount else "set.now", counter=counter, value=value)

    def _mark(self, counter: Term, value: Term) -> Outline:
        name, owner = self.voice.holder_title(counter.name), self.phrases.owner(counter)
        if counter.args and not owner:
            return ()
        if value.op == "not" and value.args[0] == counter and not owner:
            return self.line("switch", name=name)
        if value.op != "truth":
            yes, no = (self._mark(counter, Term("truth", TRUTH, number=n)) for n in (1, 0))
            return self.provided("if", value, yes) + self.otherwise("else", no)
        key = "mark" if value.number else "unmark"
        if owner:
            return self.line(key + ".me" * is_me(owner), name=name, player=owner)
        if not grammar.is_statement(self.phrases.written(counter.name)):
            return self.line(f"{key}.shared", name=name)
        return self.conditional("from_now", counter if value.number else negated(counter))

    def add(self, counter: Term, value: Term) -> Outline:
        parts = self._parts(counter, value)
        return tuple(line for sign, part in parts for line in self._change(counter, part, sign))

    def _parts(self, counter: Term, value: Term) -> list[tuple[int, Term]]:
        """A long sum is added a part at a time, where that must come to the same."""
        parts = [self._unsigned(*each) for each in signed_parts(value)]
        declared = self.checked.rules.counters[counter.name]
        is_bounded = declared.min is not None or declared.max is not None
        is_long = len(parts) > 2 or any(part.op == "mul" for _, part in parts)
        is_safe = not is_bounded and not _reads(value, counter.name)
        return parts if len(parts) == 1 or (is_long and is_safe) else [(1, value)]

    def _unsigned(self, sign: int, value: Term) -> tuple[int, Term]:
        first = value.args[0] if value.op == "mul" else value
        number = self.phrases.number(first)
        if number is None or number >= 0:
            return sign, value
        size = Term("number", NUMBER, number=-number)
        return -sign, size if first is value else replace(value, args=(size, value.args[1]))

    def _rate(self, value: Term) -> tuple[int, str] | None:
        """So much for each of something."""
        for rate, tally in (value.args, value.args[::-1]) if value.op == "mul" else ():
            each = self.phrases.number(rate)
            if each and each > 0 and (unit := self.phrases.unit(tally)):
                return each, unit
        is_count = value.op in ("count", "size", "div", "sets")
        return (1, unit) if is_count and (unit := self.phrases.unit(value)) else None

    def _change(self, counter: Term, value: Term, sign: int) -> Outline:
        sign, value = self._unsigned(sign, value)
        key, number = "add" if sign > 0 else "subtract", self.phrases.number(value)
        if number is not None and (whose := self._gainer(counter)):
            things = self.phrases.things(counter.name, number)
            return self.line(f"{key}.{whose}", things=things)
        if rate := self._rate(value):
            return self.line(f"{key}.each", counter=counter, value=rate[0], unit=rate[1])
        (line,) = self.line(key, counter=counter, value=value)
        if value.op == "term" and value.name in explained_in_place(self.checked):
            table = case_table(self, value.name)
            return (replace(table, text=f"{line.text} {table.text}", title=""),)
        return (line,)

    def _gainer(self, counter: Term) -> str | None:
        """For a count of things, such as lives: whether they are yours or your team's."""
        rules, owner = self.checked.rules, self.phrases.owner(counter)
        if not grammar.is_things(self.phrases.written(counter.name)):
            return None
        if owner and is_me(owner):
            is_shared = rules.is_per_team(counter.name)
            return None if is_shared and self.actor else "team" if is_shared else "mine"
        return "team" if rules.spec.cooperative and not (counter.args or self.actor) else None

    def scored(self, step: steps.Step) -> Term | None:
        """The counter, if the step does nothing but add to it, perhaps on a simple condition."""
        if step.text is not None or self.card or self.actor:
            return None
        if isinstance(step, steps.If) and len(step.then) == 1 and not step.else_:
            is_simple = not replace(self.phrases, reader=None).condition(self.terms[step.if_])[1]
            is_add = is_simple and isinstance(step.then[0], steps.Add)
            return self.scored(step.then[0]) if is_add else None
        if not (isinstance(step, steps.Add) and len(step.add) == 1):
            return None
        ((counter, value),) = step.add.items()
        amount = self.terms[value]
        has_cases = amount.op == "if" or amount.name in explained_in_place(self.checked)
        return None if has_cases else self.terms[counter]

    def score_table(self, counter: Term, script: Sequence[steps.Step]) -> OutlineItem:
        """For steps that `scored` says all add to this counter."""
        heading = self.say("scores", counter=counter)
        rows = (row for step in script for row in replace(self, place=step.place)._rows(step))
        return OutlineItem(heading, tuple(rows), columns=(self.say("for"), self.say("points")))

    def _rows(self, step: steps.Step) -> Outline:
        if isinstance(step, steps.If):
            (add,) = step.then
            assert isinstance(add, steps.Add)
            ((counter, value),) = self.changes(add.add)
            points = self._points(*self._unsigned(1, value))
            when = self.say("row.if", condition=self.phrases.clause(self.terms[step.if_]))
            return (OutlineItem(when, title=points),)
        assert isinstance(step, steps.Add)
        ((counter, value),) = self.changes(step.add)
        return tuple(self._row(*part) for part in self._parts(counter, value))

    def _row(self, sign: int, value: Term) -> OutlineItem:
        if rate := self._rate(value):
            points = self._points(sign, Term("number", NUMBER, number=rate[0]))
            return OutlineItem(self.say("row", what=rate[1]), title=points)
        if self.phrases.number(value) is not None:
            return OutlineItem(self.say("row.always"), title=self._points(sign, value))
        if (
            value.op == "sum"
            and sign > 0
            and is_of_it(value.args[1])
            and value.args[0].type.base == "card"
        ):
            unit = self.phrases.unit(Term("size", NUMBER, value.args[:1])) or ""
            return OutlineItem(self.say("row", what=unit), title=self.phrases.phrase(value.args[1]))
        points = self.say("row.that" if sign > 0 else "row.that.off")
        return OutlineItem(self.say("row", what=value), title=points)

    def _points(self, sign: int, value: Term) -> str:
        number = self.phrases.number(value)
        if number is None:
            said = self.phrases.phrase(value)
            return self.phrases.say("negative", b=said) if sign < 0 else said
        return str(number) if sign > 0 else self.phrases.say("negative", b=number)

    def changes(self, changes: dict[steps.Formula, steps.Formula]) -> list[tuple[Term, Term]]:
        return [(self.terms[counter], self.terms[value]) for counter, value in changes.items()]


def _reads(value: Term, counter: str) -> bool:
    return any((part.op, part.name) == ("counter", counter) for part in value.walk())
