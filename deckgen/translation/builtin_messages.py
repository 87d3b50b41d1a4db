"""deckgen's own words: the headings, instructions and sentences that no deck has to write."""

from functools import cache
from importlib import import_module

from deckgen.booklet.templates import bundled_messages
from deckgen.messages import Message, messages

CREDITS = messages(
    "translation",
    {
        "machine": "This kit is a machine translation. No native speaker has reviewed it.",
        "machine-words": "The standard headings, sentences and printing instructions in this kit "
        "are a machine translation. No native speaker has reviewed them.",
    },
)

# Every module that defines messages, so that none has to be imported just to register them.
MODULES = (
    *("faces.faces", "faces.backs", "messages", "deck.wording", "booklet.words"),
    *("rules.sentences.steps", "rules.sentences.phrases", "engine.narration"),
    *("sheets.captions", "sheets.plan", "sheets.extras", "sheets.manual_steps"),
    *("sheets.inventory", "sheets.box", "sheets.calibration", "translation.builtin_messages"),
)


@cache
def defined_in(module: str) -> tuple[Message, ...]:
    values = vars(import_module(f"deckgen.{module}")).values()
    members = (each for v in values for each in (v.values() if isinstance(v, dict) else [v]))
    return tuple(each for each in members if isinstance(each, Message))


@cache
def builtin_messages() -> dict[str, Message]:
    """All of them, by key, with those of the bundled templates."""
    found = [*(m for module in MODULES for m in defined_in(module)), *bundled_messages()]
    return {message.key: message for message in found}
