"""What is kept from a run of games. It is all counts, so it stays small, and adds in any order."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import ceil, sqrt
from typing import NamedTuple


class Share(NamedTuple):
    hits: int
    tries: int

    @property
    def rate(self) -> float:
        return self.hits / self.tries if self.tries else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        if not self.tries:
            return 0, 1
        z, n, p = 1.96, self.tries, self.rate
        centre, reach = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return max(0, (centre - reach) / (1 + z * z / n)), min(
            1, (centre + reach) / (1 + z * z / n)
        )

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.rate:.0%} (95% interval {low:.0%} to {high:.0%})"

    def as_json(self) -> dict[str, object]:
        interval = [round(bound, 4) for bound in self.interval]
        return {"wins": self.hits, "games": self.tries, "interval": interval}


@dataclass
class Tally:
    """A game's ending is finished, stuck, frozen, fault, endless or unfinished."""

    games: int = 0
    won: int = 0
    decisions: int = 0
    # Wins by the bot that is being measured against random ones.
    challenger_wins: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)
    # By design: the players who had it as their role, and those of them who won.
    roles: Counter[int] = field(default_factory=Counter)
    role_wins: Counter[int] = field(default_factory=Counter)
    # By design or mark: the players who used it, and those of them who won.
    used: Counter[int] = field(default_factory=Counter)
    used_wins: Counter[int] = field(default_factory=Counter)
    # The number of the first game that had each ending.
    first: dict[str, int] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.first = other.first | self.first
        for name in (each.name for each in fields(self) if each.name != "first"):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    @property
    def stuck(self) -> int:
        return self.endings["stuck"] + self.endings["frozen"] + self.endings["fault"]

    @property
    def unfinished(self) -> int:
        return self.endings["endless"] + self.endings["unfinished"]

    def length(self, fraction: float) -> int:
        """The fewest turns within which that fraction of the games were over."""
        wanted = ceil(fraction * self.games - 1e-9)
        for turns, games in sorted(self.turns.items()):
            if (wanted := wanted - games) <= 0:
                return turns
        return 0

    def longer_than(self, turns: float) -> Share:
        return Share(sum(n for length, n in self.turns.items() if length > turns), self.games)

    def fair_share(self, players: int) -> float:
        """How often a player wins, on average."""
        return self.seat_wins.total() / (self.games * players) if self.games else 0

    def minutes(self, fraction: float, seconds_per_turn: float) -> int:
        return max(1, round(self.length(fraction) * seconds_per_turn / 60))

    def role(self, design: int) -> Share:
        return Share(self.role_wins[design], self.roles[design])
