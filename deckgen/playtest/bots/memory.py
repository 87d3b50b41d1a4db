"""What a greedy bot remembers of its own decisions, to save time and to get out of ruts."""

from collections import Counter
from collections.abc import Sequence

from deckgen.engine.machine import Site
from deckgen.engine.position import Option
from deckgen.playtest.bots.trials import Plan, Trial, World
from deckgen.rules import steps
from deckgen.rules.kernel import Choose

# Decisions without a new best position, after which it tries its luck.
PATIENCE = 60
# What has come to nothing so many times running is tried just every so often.
SETBACKS, SECOND_LOOK = 3, 5


class Patience:
    """Some games are won only by first getting worse, so a long stall brings random moves."""

    def __init__(self) -> None:
        self._best = float("-inf")
        self._stalls = 0
        # Decisions since the best position, and the random moves that are due.
        self.waited = self.restless = 0

    def note(self, worth: float) -> None:
        if worth > self._best:
            self._best, self.waited = worth, 0
        elif self.waited > PATIENCE:
            self._stalls += 1
            self._best, self.restless = float("-inf"), min(2**self._stalls, PATIENCE)


class Setbacks:
    """The moves that have only lost ground lately."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Site, Option]] = Counter()

    def others(self, site: Site, options: Sequence[Option]) -> Sequence[Option]:
        if not self._counts:
            return options
        return [o for o in options if self._counts.get((site, o), 0) < SETBACKS] or options

    def note_trials(self, world: World, tried: dict[Plan, Trial]) -> None:
        site = world.now.site
        if isinstance(site.node, Choose) and site.node.purpose == "move":
            for plan, trial in tried.items():
                if len(plan) == 1 and site.node.branches[plan[0][0]].among is None:
                    if trial.worth < world.standing():
                        self._counts[site, plan[0]] += 1
                    else:
                        self._counts.pop((site, plan[0]), None)

    def note_gamble(self, site: Site, option: Option, has_lost: bool) -> None:
        """Cards that somebody chose are not as random as a bot imagines, so losing is a lesson."""
        self._counts[site, option] += SETBACKS if has_lost else -1


class LastLook:
    """The options of a decision that may well come again in the same turn."""

    def __init__(self, world: World, tried: dict[Plan, Trial], chosen: Plan) -> None:
        self._world, self._tried, self._chosen = world, tried, chosen

    def shortcut(self, world: World) -> Option | None:
        """A choice that needs no look at all the options again."""
        before, now = self._world.now, world.now
        if now.turns != before.turns or not set(now.options) <= set(before.options):
            return None
        if isinstance(now.site.node.step, steps.AnyNumberOf):
            return self._next_best(world)
        # If the card that it drew was no help, the same pile is still the best to draw from.
        drew = self._world.unseen_moved(self._tried[self._chosen].after)
        is_same = now.options == before.options and world.standing() == self._world.standing()
        return self._chosen[0] if drew and is_same else None

    def _next_best(self, world: World) -> Option | None:
        """The best of the other moves, if it still gains as much."""
        made, options = self._chosen[0], world.now.options
        left = {p: t for p, t in self._tried.items() if p[0] != made and p[0] in options}
        if not left:
            return None
        plan = max(left, key=lambda each: left[each].worth)
        gain = left[plan].worth - self._world.standing()
        if gain <= 0 or world.worth(plan) - world.standing() < gain:
            return None
        self._tried, self._chosen = left, plan
        return plan[0]
