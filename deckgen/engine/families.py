"""Which cards could be mistaken for each other, face down."""

from collections.abc import Hashable, Iterable, Sequence


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


class Families:
    """Cards that look alike from behind are told apart by the pile they start in, until they mix.

    Never changed, so that positions can share one.
    """

    def __init__(self, looks: Sequence[Hashable], origins: Sequence[int]) -> None:
        # By card.
        self.look = _numbered(looks)
        self._family = _numbered(zip(self.look, origins, strict=True))
        self.members: list[list[int]] = [[] for _ in set(self._family)]
        for card, family in enumerate(self._family):
            self.members[family].append(card)
        self._may_mix = len(self.members) > len(set(self.look))

    def mixing(self, cards: Iterable[int]) -> "Families":
        """The families once the table has lost track of which of these cards is which."""
        if not self._may_mix:
            return self
        mixed = set(map(self._family.__getitem__, cards))
        if len(mixed) == len({self.look[self.members[family][0]] for family in mixed}):
            return self
        return Families(self.look, [-1 if family in mixed else family for family in self._family])
