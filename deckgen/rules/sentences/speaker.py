"""What every kind of sentence is made with."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Self

from deckgen.diagnostics import Place
from deckgen.messages import Message
from deckgen.rules.checks import CheckedRules
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.phrases import Phrases
from deckgen.rules.sentences.readability import Reader
from deckgen.rules.sentences.references import references
from deckgen.rules.sentences.sections import SECTIONS
from deckgen.rules.sentences.sentence_messages import SENTENCES
from deckgen.rules.sentences.voice import Outline, OutlineItem, Voice
from deckgen.rules.steps import Formula
from deckgen.rules.terms import TRUTH, Term
from deckgen.source.schema import Prose

Value = Formula | Term | str | int


@dataclass(frozen=True)
class Speaker:
    checked: CheckedRules
    voice: Voice
    card: str | None = None
    # Who acts, where that is not the reader.
    actor: str | None = None
    # The arm of each conditional formula that is being said.
    arms: Mapping[Formula, Term] = field(default_factory=dict)
    # Words for variables, in place of the usual ones.
    names: Mapping[str, str] = field(default_factory=dict)
    reader: Reader | None = None
    # Where the rule is that is being said.
    place: Place | None = None

    @cached_property
    def phrases(self) -> Phrases:
        third_person = self.actor is not None
        return Phrases(self.checked, self.voice, self.card, self.names, third_person, self.reader)

    @cached_property
    def terms(self) -> Mapping[Formula, Term]:
        return ChainMap(self.arms, self.checked.terms)  # type: ignore[arg-type]

    def message(self, key: str) -> Message:
        return SENTENCES.get(key) or SECTIONS[key]

    def say(self, key: str, **values: Value) -> str:
        if self.actor and f"by.{key}" in SENTENCES:
            key, values = f"by.{key}", {**values, "actor": self.actor}
        message = self.message(key)
        filled = {n: self._said(v) for n, v in values.items() if n in message.placeholders}
        said = grammar.capitalised(grammar.say(self.voice.catalogue, message, filled))
        if self.reader:
            self.reader.sentence(said, self.place)
        return said

    def at(self, formula: Formula) -> Self:
        return replace(self, place=formula.place or self.place)

    def _said(self, value: Value) -> str | int:
        term = self.terms[value] if isinstance(value, Formula) else value
        return self.phrases.phrase(term) if isinstance(term, Term) else term

    def prose(self, prose: Prose) -> str:
        return self.voice.prose(prose, self.card)

    def line(self, key: str, **values: Value) -> Outline:
        return (OutlineItem(self.say(key, **values), is_simple=True),)

    def conditional(self, key: str, formula: Formula | Term | None, **values: Value) -> Outline:
        if formula is None:
            return ()
        term = self.terms[formula] if isinstance(formula, Formula) else formula
        clause, bullets = self.phrases.condition(term)
        speaker = self.at(formula) if isinstance(formula, Formula) and not self.place else self
        said = speaker.say(key, condition=clause, **values)
        return (
            OutlineItem(
                said.removesuffix(".") + ":" if bullets and said[-1] == "." else said, bullets
            ),
        )

    def naming(self, name: str | None) -> Outline:
        if name is None or name in references(self.checked):
            return ()
        return self.line("name", name=self.phrases.given_name(name))

    def provided(self, key: str, condition: Term, body: Outline) -> Outline:
        """One sentence if the body is a simple one, and otherwise a heading over it."""
        (heading,) = self.conditional(key, condition)
        if heading.children:
            return heading, OutlineItem(self.say("then"), body)
        if is_simple(body) and self._can_run_on(key):
            return self.conditional(f"{key}.short", condition, step=grammar.continued(body[0].text))
        return (OutlineItem(heading.text, body),)

    def otherwise(self, key: str, body: Outline) -> Outline:
        """The same, for a heading with no condition."""
        heading = self.say(key)
        if is_simple(body) and self._can_run_on(key):
            return (OutlineItem(self.say(f"{key}.short", step=grammar.continued(body[0].text))),)
        return (OutlineItem(heading, body),)

    def else_if(self, lines: Outline) -> Outline:
        """Further cases, at the same depth as the first."""
        first, *more = lines
        (heading,) = self.otherwise("else", (OutlineItem(first.text, is_simple=True),))
        if heading.children:
            return (replace(heading, children=lines),)
        return replace(first, text=heading.text), *more

    def _can_run_on(self, key: str) -> bool:
        """A catalogue may have the heading, and lack the whole sentence."""
        find = self.voice.catalogue.find
        return bool(find(SENTENCES[f"{key}.short"]) or not find(SENTENCES[key]))

    def split(self, formulas: Sequence[Formula], say: Callable[[Self], Outline]) -> Outline:
        """A value that is one thing or another is said once for each."""
        formula = next((f for f in formulas if f in self.terms and _is_choice(self.terms[f])), None)
        if formula is None:
            return say(self)
        term = self.terms[formula]
        test, *arms = (term if term.op == "if" else term.args[0]).args
        if term.op != "if":
            arms = [replace(term, args=(arm,)) for arm in arms]
        yes, no = (replace(self, arms={**self.arms, formula: arm}) for arm in arms)
        # Only this formula is split further: splitting them all would multiply the lines.
        either = self.provided("if", test, yes.split([formula], say))
        return merged(either, self.otherwise("else", no.split([formula], say)))


def _is_choice(term: Term) -> bool:
    return term.op == "if" or (term.op == "single" and term.args[0].op == "if")


def is_simple(body: Outline) -> bool:
    return len(body) == 1 and body[0].is_simple


def all_of(tests: Sequence[Term]) -> Term | None:
    return reduce(lambda a, b: Term("and", TRUTH, (a, b)), tests) if tests else None


def joined(lines: Outline) -> Outline:
    """One step's sentences as one line, or as few as keep each list under its own heading."""
    whole: list[OutlineItem] = []
    for line in lines:
        if whole and not whole[-1].children:
            line = replace(line, text=f"{whole.pop().text} {line.text}", is_simple=False)
        whole.append(line)
    return tuple(whole)


def merged(first: Outline, second: Outline) -> Outline:
    """An `if` and its `otherwise`, as one line if each is a sentence."""
    both = first + second
    return both if any(line.children for line in both) else joined(both)
