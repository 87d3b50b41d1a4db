"""Cards that pass a test, described as in "a Hearts card with the same rank as the prize"."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckgen.messages import OR
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.nouns import Nouns
from deckgen.rules.sentences.shapes import (
    MIRRORED,
    attribute,
    bare,
    counts_cards,
    is_of_it,
    is_variable,
    label_tested,
    parts,
    selected,
    uses,
)
from deckgen.rules.terms import Term


@dataclass(frozen=True)
class Description:
    """A word for before the noun, words for after it, and the tests that are neither."""

    label: str | None = None
    after: tuple[str, ...] = ()
    rest: tuple[Term, ...] = ()
    # Such as "of that suit", which goes before any words about where the cards are.
    sort: str = ""


class Selections(Nouns):
    @abstractmethod
    def clause(self, term: Term) -> str: ...

    def cards(self, amount: Term | None, label: str | None = None) -> str:
        """So many cards, or all of them if there is no amount."""
        suffix, name = (".labelled", self.label(label)) if label else ("", "")
        if amount is None:
            return self.say(f"cards.all{suffix}", name=name)
        if (count := self.number(amount)) is not None:
            return self.counted(count, label)
        if counts_cards(amount) and not label:
            return self.say("cards.as_many", a=self.what_is_counted(amount))
        return self.say(f"cards.counted{suffix}", amount, name=name)

    def counted(self, count: int | None, label: str | None) -> str:
        """With no count, the bare plural."""
        key = "cards.plural" if count is None else "cards"
        if label is None:
            return self.say(key, count=count or 0)
        return self.say(f"{key}.labelled", count=count or 0, name=self.label(label))

    def what_is_counted(self, count: Term) -> str:
        """What is being counted, such as "cards on the table"."""
        items, tests = selected(count)
        if bare(items).op == "variable" and bare(items).type.many and not tests:
            return self.say("of_them", items)
        found = self.describe(tests, True)
        return self.selection(self.counted(None, found.label), items, found)

    def cards_of(self, items: Term) -> str:
        if bare(items).type.base != "pile" or self.is_plural(items):
            return self.phrase(items)
        return self.placed(self.say("the_cards", a=self.counted(None, None)), items)

    def describe(self, tests: Sequence[Term], many: bool) -> Description:
        label, sort, after, rest = None, "", [], []
        for test in tests:
            if label is None and (label := _label(test)):
                continue
            if not sort and (sort := self._sort(test)):
                continue
            if modifier := self._modifier(test, many):
                after.append(modifier)
            else:
                rest.append(test)
        return Description(label, tuple(after), tuple(rest), sort)

    def _sort(self, test: Term) -> str:
        """For a test of a trait against something whose own words name that trait."""
        if test.op != "eq" or not (trait := test.args[0].type.trait):
            return ""
        own, value = test.args if is_of_it(test.args[0]) else test.args[::-1]
        if not is_of_it(own) or bare(own).op != "field":
            return ""
        value = bare(value)
        is_chosen = value.op == "variable" and value.name != "it"
        written = self.written(value.name) if value.op == "counter" else ""
        is_named = trait in written.split() or grammar.is_adjective(written)
        return self.say("of_value", value) if is_chosen or is_named else ""

    def sorted_noun(self, noun: str, description: Description) -> str:
        return self.say("modified", a=noun, b=description.sort) if description.sort else noun

    def modified(self, noun: str, description: Description) -> str:
        """Without the description's `rest`, which a step says in a sentence of its own."""
        if not description.after:
            return noun
        return self.say("modified", a=noun, b=self.voice.catalogue.listing(description.after))

    def selection(self, noun: str, items: Term, description: Description) -> str:
        whole = self.modified(self.placed(self.sorted_noun(noun, description), items), description)
        if not description.rest:
            return whole
        inner = replace(self, names={n: said for n, said in self.names.items() if n != "it"})
        tests = self.voice.catalogue.listing(map(inner.clause, description.rest))
        return self.say("for_which", a=whole, b=tests)

    def _modifier(self, test: Term, many: bool) -> str | None:
        if labels := labels_tested(test):
            options = self.voice.catalogue.listing(map(self.one_card, labels), OR)
            return self.say("that.are" if many else "that.is", a=options)
        if test.op == "not" and (label := _label(test.args[0])):
            return self.say("other_than", a=self.counted(None, label))
        if test.op == "term" and is_of_it(test):
            title = self.voice.holder_title(test.name)
            if grammar.is_predicate(self.written(test.name)):
                return self.say("that.passes", name=title)
            return self.say("that.are" if many else "that.is", a=self.one_that_is(test))
        if test.op not in MIRRORED:
            return None
        op, (left, right) = str(test.op), test.args
        if uses(right, "it"):
            op, left, right = MIRRORED[op], right, left
        if uses(right, "it"):
            return None
        if op == "ne" and is_variable(left, "it"):
            return self.say("other_than", right)
        if not is_of_it(left):
            return None
        name, other = self.measure(left), attribute(right)
        if other and other[1] == bare(left).name and op in ("eq", "ne", "gt", "lt"):
            plural = ".plural" if op in ("gt", "lt") and self.is_plural(left) else ""
            return self.say(f"with.{op}{plural}", other[0], name=name)
        if op == "eq" and self.is_plural(left) and self.number(right) not in (None, 1):
            return self.say("with", a=self.say("so_many", count=self.number(right) or 0, name=name))
        return self.say("whose", name=name, a=self.bound(op, right))

    def of_group(self, test: Term) -> str | None:
        """Words to follow "3 cards", for a test of them all together."""
        if test.op in ("same", "run") and is_variable(test.args[0], "it") and not test.args[2:]:
            key = "alike" if test.op == "same" else "in_a_run"
            return self.say(key, name=self.measure(test.args[1]))
        if test.op == "term" and is_of_it(test):
            is_thing = not grammar.is_predicate(self.written(test.name))
            return self.say("that.make", a=self.one_that_is(test)) if is_thing else None
        total = test.args[0] if test.op in MIRRORED and not uses(test.args[1], "it") else test
        if total.op == "sum" and is_variable(total.args[0], "it") and is_of_it(total.args[1]):
            bound = self.bound(test.op, test.args[1])
            return self.say("adding_up", a=bound, name=self.measure(total.args[1]))
        return None

    def groups(self, key: str, term: Term) -> str | None:
        """The groups of cards that pass some tests."""
        items, tests = selected(term)
        after = [self.of_group(test) for test in tests] if items.op == "groups" else [None]
        if not all(after):
            return None
        found = Description(after=tuple(filter(None, after)))
        return self.modified(self.say(key, *items.args), found)

    def bound(self, op: str, value: Term) -> str:
        """Such as "at least 3"."""
        return self.phrase(value) if op == "eq" else self.say(f"bound.{op}", value)


def _label(test: Term) -> str | None:
    is_trait = test.op == "eq" and bare(test.args[0]).op == "field" and is_of_it(test.args[0])
    if is_trait and test.args[1].op == "symbol" and test.args[1].type.trait:
        return test.args[1].name
    return label_tested(test)


def labels_tested(test: Term) -> list[str]:
    """X and Y, for `it is X or it is Y`."""
    labels = [_label(part) for part in parts(test, "or")]
    return [label for label in labels if label] if len(labels) > 1 and all(labels) else []
