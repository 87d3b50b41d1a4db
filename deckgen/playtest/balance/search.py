"""Play many nearby settings a little each, fit how the results respond, and move to the best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf, log
from random import Random

from deckgen.diagnostics import Problems, UsageError, failure
from deckgen.playtest.balance.fitting import Sample, fit, predict
from deckgen.playtest.balance.knobs import Knob, Values, adjusted, find_knobs
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.check import Progress
from deckgen.playtest.games import Run
from deckgen.playtest.workers import Job, Workers

# How far trials stray from the best guess in each round, as a fraction of each setting.
SPREADS = (0.2, 0.1, 0.05, 0.04)
# Once the totals are about right, further rounds also move weight within each list, by this much.
WAVE_ROUNDS, WAVE_SPREAD = 4, 0.35
# How much a whole wave may be expected to change the wins of its own card's role, and of another.
OWN_SLOPE, OTHER_SLOPE = 0.15, 0.05
# A role this far from an even share is as bad as a length this far from the one asked for.
TOLERANCE = 0.05
# With no length asked for, it may drift so many times further.
LEEWAY = 4

# A value for each axis.
Settings = tuple[float, ...]
Cost = Callable[[Sequence[float]], float]


@dataclass(frozen=True)
class Axis:
    """One way to move: a knob's total, or else its wave of this order."""

    knob: Knob
    order: int = 0

    def clamped(self, setting: float) -> float:
        if self.order:
            return min(max(setting, -1 / self.order), 1 / self.order)
        return min(max(setting, self.knob.clamped(-(10**12))), self.knob.clamped(10**12))

    def unit(self, at: float) -> float:
        """A total is measured against itself, and a wave is a fraction already."""
        return 1 if self.order else max(4, abs(at))

    def stride(self, at: float, spread: float) -> float:
        return WAVE_SPREAD / self.order if self.order else max(1, abs(at) * spread)


@dataclass(frozen=True)
class Aim:
    """`minutes` is the median with the most players; None keeps the length as it is."""

    bots: BotName = "greedy"
    games: int = 500
    minutes: float | None = None
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class Balanced:
    """`before` and `after` were played on seeds that the search never saw."""

    knobs: list[Knob]
    values: Values
    before: list[Job]
    after: list[Job]
    is_better: bool


def gaps(job: Job) -> dict[int, float]:
    """How far each role's share of wins is from even."""
    even = job.tally.fair_share(job.run.players)
    return {design: job.tally.role(design).rate - even for design in sorted(job.tally.roles)}


def balance(knowledge: BotKnowledge, aim: Aim, progress: Progress) -> Balanced:
    deck, section, problems = knowledge.engine.deck, knowledge.engine.spec, Problems()
    knobs = find_knobs(deck, problems)
    problems.raise_errors()
    if not knobs:
        mend = "list them under `rules:`, as in `adjustable: {hand_size: {min: 3, max: 8}}`."
        raise failure("missing-key", "no numbers are marked as adjustable", section.place, mend)
    if aim.minutes and not section.seconds_per_turn:
        raise UsageError("`--minutes` needs the deck's rules to state `seconds_per_turn`.")
    with Workers(knowledge, aim.jobs) as workers:
        return _Search(knowledge, knobs, aim, workers, progress).run()


class _Search:
    def __init__(
        self,
        knowledge: BotKnowledge,
        knobs: list[Knob],
        aim: Aim,
        workers: Workers,
        progress: Progress,
    ) -> None:
        self.deck, self.spec, self.knobs = knowledge.engine.deck, knowledge.engine.spec, knobs
        self.aim, self.workers, self.progress = aim, workers, progress
        self.random = Random(aim.seed)
        self.axes = [Axis(knob) for knob in knobs]
        self.trials: list[tuple[Settings, list[Job]]] = []
        self.played = 0
        self.planned = (len(SPREADS) + 4) * aim.games * len(self.spec.players.counts)

    def run(self) -> Balanced:
        fresh, games = self.random.getrandbits(48), self.aim.games
        before = self._jobs(None, games, fresh)
        self._play(before)
        if any(job.tally.stuck or not job.is_open for job in before):
            raise UsageError("Games of this deck do not all finish. See `deckgen check` first.")
        target = self._target(before[-1])
        waves = [Axis(knob, order + 1) for knob in self.knobs for order in range(knob.shapes)]
        # With no roles to even out, there is only a length, and totals are enough for that.
        if not any(job.tally.roles for job in before):
            waves = []
        self.planned += bool(waves) * WAVE_ROUNDS * games * len(before)
        best: Settings = tuple(knob.clamped(knob.setting) for knob in self.knobs)
        for spread in SPREADS:
            best = self._improve(best, spread, target)
        if waves:
            self.axes += waves
            flat = (0,) * len(waves)
            self.trials = [(settings + flat, jobs) for settings, jobs in self.trials]
            best += flat
            for _ in range(WAVE_ROUNDS):
                best = self._improve(best, SPREADS[-1] * 0.75, target)
        after = self._jobs(best, games, fresh)
        # How fair a game is depends on how it is played, so blind play is shown beside it.
        blind = [
            Job(replace(job.run, bots="random", most_unfinished=10), job.source)
            for job in (*before, *after)
            if self.aim.bots != "random"
        ]
        self._play(after + blind)
        is_sound = all(job.is_open and not job.tally.stuck for job in after)
        is_better = is_sound and self._measured(after, target) < self._measured(before, target)
        half = len(blind) // 2
        values = self._values(best)
        return Balanced(self.knobs, values, before + blind[:half], after + blind[half:], is_better)

    def _values(self, settings: Settings) -> Values:
        values = []
        for knob in self.knobs:
            total, *waves = (s for a, s in zip(self.axes, settings, strict=True) if a.knob is knob)
            values.append(knob.at(round(total), waves))
        return values

    def _target(self, fullest: Job) -> float:
        """The median turns to aim for: as asked, or else as now but within the lesson."""
        seconds, lesson = self.spec.seconds_per_turn or 1, self.spec.lesson_minutes
        if self.aim.minutes:
            return self.aim.minutes * 60 / seconds
        is_timed = lesson and self.spec.seconds_per_turn
        room = (lesson or 0) * 60 / seconds / max(1, fullest.tally.length(0.95)) if is_timed else 1
        return max(1, fullest.tally.length(0.5) * min(1, room))

    def _jobs(self, settings: Settings | None, games: int, seed: int) -> list[Job]:
        source = settings and adjusted(self.deck, self.knobs, self._values(settings))
        return [
            Job(Run(players, self.aim.bots, games, seed, most_unfinished=games // 100 + 1), source)
            for players in self.spec.players.counts
        ]

    def _play(self, jobs: list[Job]) -> None:
        for _ in self.workers.play(jobs):
            self.progress(self.played + sum(job.tally.games for job in jobs), self.planned)
        self.played += sum(job.tally.games for job in jobs)

    def _improve(self, centre: Settings, spread: float, target: float) -> Settings:
        strides = [axis.stride(at, spread) for axis, at in zip(self.axes, centre, strict=True)]
        self._explore(centre, strides)
        return self._descend(centre, strides, self._model(centre, spread, target))

    def _explore(self, centre: Settings, strides: list[float]) -> None:
        pairs, trials = max(4, 2 * len(self.knobs), min(len(self.axes) * 2 // 3, 30)), []
        for _ in range(pairs):
            steps = [self.random.choice((-1, 1)) * stride for stride in strides]
            for sign in (-1, 1):
                moved = [at + sign * step for at, step in zip(centre, steps, strict=True)]
                games, seed = max(2, self.aim.games // (2 * pairs)), self.random.getrandbits(48)
                settings = self._playable(moved)
                trials.append((settings, self._jobs(settings, games, seed)))
        self._play([job for _, jobs in trials for job in jobs])
        self.trials += trials

    def _playable(self, settings: Sequence[float]) -> Settings:
        pairs = zip(self.axes, settings, strict=True)
        return tuple(axis.clamped(at if axis.order else round(at)) for axis, at in pairs)

    def _model(self, centre: Settings, spread: float, target: float) -> Cost:
        """How bad settings look on planes fitted to all the trials, the nearest counting most."""
        units = [axis.unit(at) for axis, at in zip(self.axes, centre, strict=True)]
        totals = len(self.knobs)

        def point(settings: Sequence[float]) -> list[float]:
            return [(s - c) / unit for s, c, unit in zip(settings, centre, units, strict=True)]

        responses: dict[object, list[Sample]] = {}
        for settings, jobs in self.trials:
            at = point(settings)
            distance = sum(x * x for x in at[:totals]) / totals / (1.5 * spread) ** 2
            for key, (miss, games) in self._misses(jobs, target).items():
                responses.setdefault(key, []).append((at, miss, games / (1 + distance**2)))
        planes = {key: fit(samples, self._likely(key)) for key, samples in responses.items()}

        def cost(settings: Sequence[float]) -> float:
            at = point(settings)
            predicted = {key: predict(plane, at) for key, plane in planes.items()}
            # Of settings that look equally fair, the plainest is likeliest to be so.
            waves = zip(self.axes[totals:], settings[totals:], strict=True)
            ripple = sum((axis.order * height) ** 2 for axis, height in waves)
            return _badness(predicted) + 0.05 * sum(x * x for x in at) + 0.05 * ripple

        return cost

    def _likely(self, key: object) -> list[float]:
        role = self.deck.cards[key[1]].id if isinstance(key, tuple) else None
        own = (axis.knob.path[:2] == ("cards", role) for axis in self.axes)
        return [
            (OWN_SLOPE if is_own else OTHER_SLOPE) / axis.order if axis.order else inf
            for axis, is_own in zip(self.axes, own, strict=True)
        ]

    def _descend(self, centre: Settings, strides: list[float], cost: Cost) -> Settings:
        """Turns each axis, and then all the totals together, while that helps. Stays near."""
        totals = range(len(self.knobs))
        best, least = list(centre), cost(centre)

        def turn(turned: Sequence[int], steps: Sequence[float]) -> bool:
            nonlocal best, least
            for sign in (-1, 1):
                moved = best[:]
                for index in turned:
                    axis, to = self.axes[index], best[index] + sign * steps[index]
                    if abs(to - centre[index]) <= strides[index] * (1 if axis.order else 2):
                        moved[index] = axis.clamped(to)
                if (badness := cost(moved)) < least - 1e-5:
                    best, least = moved, badness
                    return True
            return False

        def settle(steps: Sequence[float]) -> None:
            moves = [*([index] for index in range(len(centre))), totals]
            while sum(turn(turned, steps) for turned in moves):
                pass

        # A wave pays only if the totals follow it, by less than a whole number at a time.
        for fraction in (0.5, 0.15, 0.05, 0.02):
            settle([stride * fraction for stride in strides])
        best = list(self._playable(best))
        least = cost(best)
        settle([0.02 if axis.order else 1 for axis in self.axes])
        return tuple(best)

    def _misses(self, jobs: list[Job], target: float) -> dict[object, tuple[float, int]]:
        """How far each figure is from its aim, and on how many games that rests."""
        fullest = jobs[-1].tally
        misses: dict[object, tuple[float, int]] = {
            (job.run.players, design): (gap, job.tally.roles[design])
            for job in jobs
            for design, gap in gaps(job).items()
        }
        drift = log(max(1, fullest.length(0.5)) / target) / (1 if self.aim.minutes else LEEWAY)
        return misses | {"length": (drift, fullest.games)}

    def _measured(self, jobs: list[Job], target: float) -> float:
        return _badness({key: miss for key, (miss, _) in self._misses(jobs, target).items()})


def _badness(misses: dict[object, float]) -> float:
    """The fourth power makes the worst role count most."""
    roles = [(miss / TOLERANCE) ** 4 for key, miss in misses.items() if key != "length"]
    worst: float = (sum(roles) / len(roles)) ** 0.5 if roles else 0
    return worst + (misses["length"] / TOLERANCE) ** 2
