"""deckgen's own words: the headings, instructions and sentences that no deck has to write."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from deckgen.booklet.templates import bundled_messages
from deckgen.deck.games.library import game_messages
from deckgen.messages import Message, messages

CREDITS = messages(
    "translation",
    {
        "machine": "This kit is a machine translation. No native speaker has reviewed it.",
        "machine-words": "The standard headings, sentences and printing instructions in this kit "
        "are a machine translation. No native speaker has reviewed them.",
        "machine-second": "The second language on the cards is a machine translation. No native "
        "speaker has reviewed it.",
    },
)

_PACKAGE = Path(__file__).parents[1]
_DEFINITION = re.compile(rb"\n\w+(?:: [^=\n]+)? = (?:messages|Message)\(")


@cache
def builtin_messages() -> dict[str, Message]:
    """All of them, by key, with those of the bundled templates and games."""
    found = [*(m for module in _modules() for m in _defined_in(module)), *bundled_messages()]
    found += game_messages()
    return {message.key: message for message in found}


def is_builtin(message: Message) -> bool:
    return builtin_messages().get(message.key) == message


def _modules() -> Iterator[str]:
    """Those that define messages. Reading every module is far quicker than importing them all."""
    for path in sorted(_PACKAGE.rglob("*.py"), key=Path.as_posix):
        if _DEFINITION.search(path.read_bytes()):
            yield ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)


def _defined_in(module: str) -> Iterator[Message]:
    values = vars(import_module(module)).values()
    members = (each for v in values for each in (v.values() if isinstance(v, dict) else [v]))
    return (each for each in members if isinstance(each, Message))
