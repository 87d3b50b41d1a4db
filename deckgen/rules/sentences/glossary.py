"""The definitions that sentences rely on: the deck's terms, and which values rank higher."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from deckgen.rules import steps
from deckgen.rules.checks import CheckedRules
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.shapes import as_it, attribute, bare, can_be_it, parts
from deckgen.rules.sentences.speaker import Speaker
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.rules.terms import Term

_IN_PLACE: WeakKeyDictionary[CheckedRules, set[str]] = WeakKeyDictionary()


def glossary(speaker: Speaker) -> Outline:
    checked = speaker.checked
    left_out = explained_in_place(checked) | _for_bots_alone(checked)
    terms = (_definition(speaker, name) for name in checked.rules.terms if name not in left_out)
    return tuple(line for line in (*_orders(speaker), *terms) if line.text)


def explained_in_place(checked: CheckedRules) -> set[str]:
    """The terms with cases that one step adds to a counter. Their tables stand at that step."""
    if checked not in _IN_PLACE:
        uses = Counter(name for term in checked.terms.values() for name in _terms_in(term))
        said = (step for script in checked.spec.main_scripts for step in _generated(script))
        added = (v for step in said if isinstance(step, steps.Add) for v in step.add.values())
        _IN_PLACE[checked] = {
            term.name
            for term in (checked.terms[value] for value in added)
            if term.op == "term" and not term.args[2:] and uses[term.name] == 1
            if checked.meanings[term.name].op == "if" and not checked.rules.terms[term.name].text
        }
    return _IN_PLACE[checked]


def _generated(script: steps.Script) -> Iterator[steps.Step]:
    """Those that are sure to be said in generated words."""
    for step in (step for step in script if step.text is None):
        yield step
        for inner in () if steps.moves_of(step) else steps.scripts_in(step):
            yield from _generated(inner)


def _terms_in(term: Term) -> Iterator[str]:
    """Those that it names itself."""
    if term.op == "term":
        yield term.name
    for arg in term.args[term.op == "term" :]:
        yield from _terms_in(arg)


def _for_bots_alone(checked: CheckedRules) -> set[str]:
    advice = {each.most or each.fewest for each in checked.spec.advice}
    advised = {name for f in advice if f for name in _terms_in(checked.terms[f])}
    others = (term for formula, term in checked.terms.items() if formula not in advice)
    return advised - {name for term in others for name in _terms_in(term)}


def _definition(speaker: Speaker, name: str) -> OutlineItem:
    declared, meaning = speaker.checked.rules.terms[name], speaker.checked.meanings[name]
    title = grammar.capitalised(speaker.voice.holder_title(name))
    if declared.text is not None:
        return OutlineItem(speaker.prose(declared.text), title=title)
    if meaning.op == "if":
        return case_table(speaker, name)
    speaker = _inside(speaker, name)
    if meaning.type.base != "truth":
        trait = next(
            (t for t in declared.given.values() if t in speaker.checked.rules.traits), None
        )
        key = "term.is.trait" if trait and len(declared.given) == 1 else "term.is"
        about = speaker.phrases.field_name(trait) if trait else ""
        return OutlineItem(
            speaker.say(key, value=_value(speaker, meaning), trait=about), title=title
        )
    written = speaker.phrases.written(name)
    is_thing = not (grammar.is_predicate(written) or grammar.is_statement(written))
    if (
        is_thing
        and list(declared.given.values()) == ["card"]
        and can_be_it(meaning, *declared.given)
    ):
        (line,) = _kind_of_card(speaker, name, as_it(meaning, *declared.given))
    elif is_thing and list(declared.given.values()) in (["cards"], ["card"]):
        thing = speaker.phrases.one_that_is(Term("term", meaning.type, name=name))
        (line,) = speaker.conditional(
            f"term.{next(iter(declared.given.values()))}", meaning, thing=thing
        )
    else:
        (line,) = speaker.conditional("term.when", meaning)
    return replace(line, title=title)


def _kind_of_card(speaker: Speaker, name: str, test: Term) -> Outline:
    phrases = speaker.phrases
    found = replace(phrases, reader=None).describe(parts(test, "and"), False)
    if found.rest or len(found.after) > 1:
        thing = phrases.one_that_is(Term("term", test.type, name=name))
        return speaker.conditional("term.card", test, thing=thing)
    found = phrases.describe(parts(test, "and"), False)
    card = phrases.modified(phrases.sorted_noun(phrases.one_card(found.label), found), found)
    return speaker.line("term.is", value=card)


def _inside(speaker: Speaker, name: str) -> Speaker:
    """Inside a term, what it is given is "the card" or "that suit"."""
    phrases, rules, names = speaker.phrases, speaker.checked.rules, {}
    declared = rules.terms[name]
    for variable, type_ in declared.given.items():
        if len(declared.given) == 1 and type_ in rules.traits:
            names[str(variable)] = phrases.say("that.trait", name=phrases.field_name(type_))
        elif len(declared.given) == 1 and type_ in ("card", "cards", "player", "number"):
            names[str(variable)] = phrases.say(f"given.{type_}")
        else:
            names[str(variable)] = phrases.say("variable", name=phrases.given_name(variable))
    place = declared.is_.place if declared.is_ else declared.place
    return replace(speaker, names=names, place=place, actor=None)


def case_table(speaker: Speaker, name: str) -> OutlineItem:
    """Each row has a condition as its text, and the value as its title."""
    speaker, term, rows = _inside(speaker, name), speaker.checked.meanings[name], []
    while term.op == "if":
        test, value, term = term.args
        for option in parts(test, "or"):
            said = _value(speaker, value)
            when = speaker.say("row", what=speaker.phrases.clause(option))
            rows.append(OutlineItem(when, title=said))
    said = _value(speaker, term)
    rows.append(OutlineItem(speaker.say("term.otherwise"), title=said))
    title = grammar.capitalised(speaker.voice.holder_title(name))
    return OutlineItem(speaker.say("term.cases"), tuple(rows), title, (speaker.say("when"), title))


def _value(speaker: Speaker, term: Term) -> str:
    """A trait that stands for a number comes with the number for each of its values."""
    phrases = speaker.phrases
    said = phrases.phrase(term)
    if term.op != "rank":
        return said
    ranked = [(speaker.voice.label(v, term.name), n) for n, v in _ranked(speaker, term.name)]
    if all(label == str(number) for label, number in ranked):
        return said
    worths = (phrases.say("worth", name=label, count=number) for label, number in ranked)
    return phrases.say("worths", a=said, b=speaker.voice.catalogue.listing(worths))


def _orders(speaker: Speaker) -> Iterator[OutlineItem]:
    """From low to high, the values of each trait whose order matters."""
    rules, terms = speaker.checked.rules, speaker.checked.terms
    compared: set[str | None] = {*rules.spec.order}
    for part in (part for term in terms.values() for part in term.walk()):
        if part.op in ("above", "below", "lt", "le", "gt", "ge"):
            compared |= {arg.type.trait for arg in part.args}
        elif part.op in ("run", "longest_run", "in_order", "highest", "lowest", "best", "worst"):
            compared.add(bare(part.args[1]).type.trait)
        compared |= {part.name} if part.op == "rank" else set()
    for step in rules.all_steps:
        if isinstance(step, steps.Transfer):
            compared |= {step.highest, step.lowest}
        elif isinstance(step, steps.Tricks) and attribute(terms[step.highest]):
            compared.add(bare(terms[step.highest]).name)
    for trait in (name for name in rules.traits if name in compared):
        ranked = [value for _, value in _ranked(speaker, trait)]
        if not all(map(str.isdecimal, ranked)) or ranked != sorted(ranked, key=int):
            labels = speaker.voice.catalogue.listing(speaker.voice.label(v, trait) for v in ranked)
            title = grammar.capitalised(speaker.voice.field_title(trait))
            yield OutlineItem(speaker.say("order", values=labels), title=title)


def _ranked(speaker: Speaker, trait: str) -> list[tuple[int, str]]:
    """The values that are in the pack, with what each counts as."""
    rules = speaker.checked.rules
    used = {design.facts.get(trait, design.kind) for design in rules.designs if design.copies}
    pairs = zip(rules.ranks(trait), rules.values_of(trait), strict=True)
    return sorted(pair for pair in pairs if pair[1] in used)
