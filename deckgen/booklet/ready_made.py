"""What templates may print of a ready-made game: its rules sheet, its notes and its key."""

from collections.abc import Iterable

from deckgen.booklet.record import Record
from deckgen.booklet.words import WORDS
from deckgen.deck.games.model import GameSet, KeyItem
from deckgen.deck.wording import Wording
from deckgen.messages import Message

_SHOWN_HEIGHT = 34  # Millimetres.


def ready_made_record(wording: Wording) -> Record | None:
    if not (game := wording.deck.game):
        return None
    sheet, (width, height) = game.sheet, wording.deck.sets[0].size_mm

    def say(message: Message | None) -> str:
        return wording.say(message, **game.sets[0].facts)

    def each(messages: Iterable[Message | None]) -> tuple[str, ...]:
        return tuple(map(say, messages))

    return Record(
        title=say(game.title),
        players=say(sheet.players),
        minutes=sheet.minutes,
        shows=tuple(name for name in sheet.shows if name in wording.deck.by_id),
        card_width=max(5, min(200, round(_SHOWN_HEIGHT * width / height))),
        goal=say(sheet.goal),
        setup=each(sheet.setup),
        play=each(sheet.play),
        ending=each(sheet.ending),
        tip=say(sheet.tip),
        notes=tuple(teachers_notes(wording)),
        key_text=say(game.key_text),
        key_headings=tuple(map(wording.say, game.key_headings)),
        key_has_pictures=bool(game.key_pictures),
        sets=tuple(_set(wording, one) for one in game.sets),
    )


def teachers_notes(wording: Wording) -> list[str]:
    """Each is said once, with the sets that it is true of, unless that is all of them."""
    sets = wording.deck.game.sets if wording.deck.game else ()
    letters: dict[str, list[str]] = {}
    for each in sets:
        for note in each.notes:
            letters.setdefault(wording.say(note.message, **note.values), []).append(each.letter)
    return [
        text
        if len(found) == len(sets)
        else wording.say(WORDS["in-sets"], sets=", ".join(found), text=text)
        for text, found in letters.items()
    ]


def _set(wording: Wording, one: GameSet) -> Record:
    def cell(items: Iterable[KeyItem]) -> Record:
        texts = [wording.say(item.text) for item in items if item.text]
        pictures = tuple(str(item.picture) for item in items if item.picture)
        return Record(text=" · ".join(texts), pictures=pictures)

    return Record(
        letter=one.letter,
        answers=tuple(tuple(map(cell, row)) for row in one.answers),
        solution=tuple(
            Record(ids=tuple(card.id for card in line), turns=tuple(card.turn for card in line))
            for line in one.solution
        ),
    )
