"""What is kept from a run of games. It is all counts, so it stays small, and adds in any order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from math import ceil, sqrt
from typing import NamedTuple

# The lead is noted at the start of a game, and after each tenth of it.
STAGES = 11
# An accusation needs so many standard errors, which luck gives about once in 700 tries.
SURE = 3


class Share(NamedTuple):
    hits: int
    tries: int

    @property
    def rate(self) -> float:
        return self.hits / self.tries if self.tries else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        return self.within(1.96)

    def within(self, z: float) -> tuple[float, float]:
        """Wilson's interval for so many standard errors."""
        if not self.tries:
            return 0, 1
        n, p = self.tries, self.rate
        centre, reach = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return max(0, (centre - reach) / (1 + z * z / n)), min(
            1, (centre + reach) / (1 + z * z / n)
        )

    def surprise(self, even: float) -> float:
        """How many standard errors it is above an even share."""
        spread = even * (1 - even) / self.tries if self.tries else 0
        return (self.rate - even) / sqrt(spread) if spread else 0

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
    # The moves that bots tried out before choosing.
    trials: int = 0
    # Wins by the bot that is being measured against random ones.
    challenger_wins: int = 0
    # In a cooperative game: the deals in which that bot and random ones did equally well.
    level: int = 0
    # Games that every player won.
    tied: int = 0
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

    # The rest is from the games that were watched.
    watched: int = 0
    watched_turns: int = 0
    # By landmark: the games that reached it.
    reached: Counter[int] = field(default_factory=Counter)
    # By landmark: the tries at an empty pile, and the games that had many.
    found_empty: Counter[int] = field(default_factory=Counter)
    kept_trying: Counter[int] = field(default_factory=Counter)
    # By seat: the games in which it had no turn.
    idle: Counter[int] = field(default_factory=Counter)
    # By the landmark of their ending: the games that were over before everyone had a turn.
    cut_short: Counter[int | None] = field(default_factory=Counter)
    # By mark: how often a move was on offer, was on offer beside another, and was taken.
    offered: Counter[int] = field(default_factory=Counter)
    contested: Counter[int] = field(default_factory=Counter)
    taken: Counter[int] = field(default_factory=Counter)
    # A pile that was shuffled, and the piles that its cards had started in.
    mixed: Counter[tuple[str, frozenset[str]]] = field(default_factory=Counter)
    # The games whose lead was followed; by stage, those in which the winner led or shared the lead.
    followed: int = 0
    winner_ahead: Counter[int] = field(default_factory=Counter)
    winner_level: Counter[int] = field(default_factory=Counter)
    lead_changes: Counter[int] = field(default_factory=Counter)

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

    @property
    def effort(self) -> int:
        """All its turns and decisions, as a measure of work that is the same on any computer."""
        return self.decisions + sum(turns * games for turns, games in self.turns.items())

    @property
    def challenge(self) -> Share:
        return Share(self.challenger_wins, self.games - self.level)

    def longer_than(self, turns: float) -> Share:
        return Share(sum(n for length, n in self.turns.items() if length > turns), self.games)

    def fair_share(self, players: int) -> float:
        """How often a player wins, on average."""
        return self.seat_wins.total() / (self.games * players) if self.games else 0

    def minutes(self, fraction: float, seconds_per_turn: float) -> int:
        return max(1, round(self.length(fraction) * seconds_per_turn / 60))

    def role(self, design: int) -> Share:
        return Share(self.role_wins[design], self.roles[design])


def total(tallies: Iterable[Tally]) -> Tally:
    everything = Tally()
    for tally in tallies:
        everything.add(tally)
    return everything
