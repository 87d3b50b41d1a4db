"""Everything that a template may print, as plain records of card markup and numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from deckgen.booklet.card_index import CardIndex
from deckgen.booklet.field_tables import field_tables
from deckgen.booklet.ready_made import ready_made_record
from deckgen.booklet.record import Plain, Record, outline_records
from deckgen.deck.model import Guide
from deckgen.deck.wording import Wording
from deckgen.messages import Message
from deckgen.playtest.example import Scene
from deckgen.rules.sentences.voice import Outline, OutlineItem
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import SheetFile
from deckgen.typeset import escape_markup

_ITEM = re.compile(r"([-•*]|(?P<number>\d{1,3})[.)])\s+")
_NO_GUIDE = Guide((), (), (), (), (), (), ())


@dataclass(frozen=True)
class KitFacts:
    """What a booklet says about its kit, beyond what the deck knows."""

    options: PrintOptions
    sheet_files: Sequence[SheetFile]
    # By player count: the median and 90th-percentile minutes of games between bots.
    minutes: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    example: Outline = ()
    # Without them, the guide only asks its questions, and there is no key.
    answers: bool = True


def template_data(wording: Wording, facts: KitFacts, folded_flip: str | None) -> dict[str, Plain]:
    index = CardIndex(wording)
    return {
        "game": _game(wording),
        "rules": _rules(wording, facts, index),
        "groups": index.groups(),
        "designs": tuple(map(index.design, index.cards)),
        "tables": field_tables(wording, index),
        "guide": _guide(wording, facts.answers),
        "ready_made": ready_made_record(wording),
        "kit": _kit(wording, facts, folded_flip),
    }


def _texts(wording: Wording, messages: Iterable[Message]) -> tuple[str, ...]:
    return tuple(map(wording.say, messages))


def _game(wording: Wording) -> Record:
    deck, say = wording.deck, wording.say
    variants = {
        each.id: Record(id=escape_markup(each.id), title=say(each.title), text=say(each.text))
        for each in deck.variants
    }
    return Record(
        title=say(deck.title),
        subtitle=say(deck.subtitle),
        about=say(deck.about),
        ages=say(deck.ages),
        color=deck.color,
        rules_text=_paragraphs(say(deck.rules_text)),
        has_guide=bool(deck.guide or deck.rulings),
        has_cover=deck.cover is not None,
        count=sum(card.copies for card in deck.cards),
        numbers=Record(**deck.numbers),
        credits=_texts(wording, (*deck.credits, *wording.catalogue.credits)),
        variant=variants.pop(deck.variant.id) if deck.variant else None,
        variants=tuple(variants.values()),
    )


def _paragraphs(text: str) -> tuple[Record, ...]:
    """Rules in plain words. Each line is a paragraph, or an item of a list if it is marked so."""
    found = []
    for line in filter(None, map(str.strip, text.splitlines())):
        marked = _ITEM.match(line)
        number = int(marked["number"]) if marked and marked["number"] else None
        words = line[marked.end() :] if marked else line
        found.append(Record(text=words, is_item=bool(marked), number=number))
    return tuple(found)


def _scene(line: OutlineItem) -> Record:
    ids = line.ids if isinstance(line, Scene) else ()
    return Record(title=line.title, text=line.text, children=(), columns=(), ids=ids)


def _rules(wording: Wording, facts: KitFacts, index: CardIndex) -> Record | None:
    book, checked = wording.rulebook, wording.deck.rules
    if book is None or checked is None:
        return None
    section = checked.rules.spec
    return Record(
        min_players=section.players.min,
        max_players=section.players.max,
        goal=outline_records(book.goal()),
        table=outline_records(book.table()),
        boxed=index.boxed(section.players.min),
        setup=outline_records(book.setup()),
        turn=outline_records(book.turn()),
        routines=outline_records(book.routines()),
        procedures=outline_records(book.procedures()),
        terms=outline_records(book.terms()),
        has_rounds=section.rounds is not None,
        ending=outline_records(book.ending()),
        example=tuple(map(_scene, facts.example)),
        times=tuple(
            Record(players=players, usual=_rounded(usual), long=_rounded(long))
            for players, (usual, long) in sorted(facts.minutes.items())
        ),
    )


def _rounded(minutes: int) -> int:
    """An estimate for a long game is not good to the minute."""
    return minutes if minutes <= 20 else 5 * round(minutes / 5)


def _guide(wording: Wording, with_answers: bool) -> Record:
    guide, say = wording.deck.guide or _NO_GUIDE, wording.say
    lesson, start = [], 0
    for minutes, text in guide.lesson:
        lesson.append(Record(start=start, end=start + minutes, minutes=minutes, text=say(text)))
        start += minutes
    return Record(
        aims=_texts(wording, guide.aims),
        introduction=_texts(wording, guide.introduction),
        lesson=tuple(lesson),
        minutes=start,
        questions=_texts(wording, guide.questions),
        answers=tuple(map(say, guide.answers if with_answers else ()))
        or ("",) * len(guide.questions),
        science=_texts(wording, guide.science),
        invented=_texts(wording, guide.invented),
        notes=_texts(wording, guide.notes),
        rulings=tuple(
            Record(source=say(each.source), play=say(each.play), why=say(each.why))
            for each in wording.deck.rulings
        ),
    )


def _kit(wording: Wording, facts: KitFacts, folded_flip: str | None) -> Record:
    files = tuple(
        Record(
            name=escape_markup(file.path),
            title=wording.say(file.card_set.title),
            count=file.cards,
            sheets=file.sheets,
            instruction=file.instruction(wording),
        )
        for file in facts.sheet_files
    )
    return Record(
        files=files,
        tables=facts.options.tables,
        two_sided=any(file.flip in ("long", "short") for file in facts.sheet_files),
        folded=folded_flip,
    )
