"""A given order of cards, in place of a game's first shuffle."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from deckgen.diagnostics import Place, Problems, suggest
from deckgen.engine.event_log import Fate
from deckgen.engine.setup import Setup
from deckgen.source.files import read_source
from deckgen.source.values import Items, Text


def read_order(path: Path, problems: Problems) -> Items:
    source = read_source(path.absolute(), problems)
    lines = enumerate(map(str.strip, source.text.split("\n")), 1)
    return Items((Text(line, Place(source, n)) for n, line in lines if line), Place(source))


class FirstOrder(Fate):
    """`ids` run from the top, and must be exactly the cards that are shuffled."""

    def __init__(self, board: Setup, ids: Items) -> None:
        self._board, self._ids = board, ids
        self.fitted = False

    def order(self, cards: Sequence[int]) -> list[int] | None:
        if self.fitted:
            return None
        copies: dict[str, list[int]] = defaultdict(list)
        for card in sorted(cards, reverse=True):
            copies[self._board.id_of(self._board.face[card])].append(card)
        problems, ordered = Problems(), []
        for name in self._ids:
            if str(name) not in copies:
                message = f"there is no card `{name}` in the pile that is shuffled first"
                problems.error("order", message, name.place, suggest(str(name), copies))
            elif not copies[str(name)]:
                message = f"`{name}` is listed more often than the pile holds it"
                problems.error("order", message, name.place, "remove this line.")
            else:
                ordered.append(copies[str(name)].pop())
        left_out = [name for name, spare in copies.items() for _ in spare]
        if left_out and not problems.has_errors:
            message = f"this lists {len(ordered)} of the {len(cards)} cards that are shuffled"
            names = ", ".join(left_out[:8]) + (", …" if len(left_out) > 8 else "")
            problems.error("order", message, self._ids.place, f"add the others: {names}.")
        problems.raise_errors()
        self.fitted = True
        return ordered[::-1]
