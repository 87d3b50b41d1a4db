"""Play many nearby settings a little each, fit how the results respond, and move to the best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log
from random import Random

from deckgen.diagnostics import Problems, UsageError, failure
from deckgen.playtest.balance.fitting import Sample, fit, predict
from deckgen.playtest.balance.knobs import Knob, adjusted, find_knobs
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.check import Progress
from deckgen.playtest.games import Run
from deckgen.playtest.workers import Job, Workers

# How far trials stray from the best guess in each round, as a fraction of each setting.
SPREADS = (0.2, 0.1, 0.05, 0.04)
# A role this far from an even share is as bad as a length this far from the one asked for.
TOLERANCE = 0.05
# With no length asked for, it may drift so many times further.
LEEWAY = 4

Settings = tuple[int, ...]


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
    settings: Settings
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
        self.start = tuple(knob.setting for knob in knobs)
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
        best = tuple(knob.clamped(knob.setting) for knob in self.knobs)
        for spread in SPREADS:
            self._explore(best, spread)
            best = self._best(best, spread, target)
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
        return Balanced(self.knobs, best, before + blind[:half], after + blind[half:], is_better)

    def _target(self, fullest: Job) -> float:
        """The median turns to aim for: as asked, or else as now but within the lesson."""
        seconds, lesson = self.spec.seconds_per_turn or 1, self.spec.lesson_minutes
        if self.aim.minutes:
            return self.aim.minutes * 60 / seconds
        is_timed = lesson and self.spec.seconds_per_turn
        room = (lesson or 0) * 60 / seconds / max(1, fullest.tally.length(0.95)) if is_timed else 1
        return max(1, fullest.tally.length(0.5) * min(1, room))

    def _jobs(self, settings: Settings | None, games: int, seed: int) -> list[Job]:
        source = settings and adjusted(self.deck, self.knobs, settings)
        return [
            Job(Run(players, self.aim.bots, games, seed, most_unfinished=games // 100 + 1), source)
            for players in self.spec.players.counts
        ]

    def _play(self, jobs: list[Job]) -> None:
        for _ in self.workers.play(jobs):
            self.progress(self.played + sum(job.tally.games for job in jobs), self.planned)
        self.played += sum(job.tally.games for job in jobs)

    def _explore(self, centre: Settings, spread: float) -> None:
        pairs, trials = max(4, 2 * len(self.knobs)), []
        for _ in range(pairs):
            steps = [self.random.choice((-1, 1)) * max(1, abs(at) * spread) for at in centre]
            for sign in (-1, 1):
                moved = zip(self.knobs, centre, steps, strict=True)
                settings = tuple(knob.clamped(at + sign * step) for knob, at, step in moved)
                games, seed = max(2, self.aim.games // (2 * pairs)), self.random.getrandbits(48)
                trials.append((settings, self._jobs(settings, games, seed)))
        self._play([job for _, jobs in trials for job in jobs])
        self.trials += trials

    def _best(self, centre: Settings, spread: float, target: float) -> Settings:
        """Descends on planes fitted to all the trials so far, the nearest counting most."""
        scales = [max(4, abs(at)) for at in centre]

        def point(settings: Sequence[int]) -> list[float]:
            return [(s - c) / k for s, c, k in zip(settings, centre, scales, strict=True)]

        responses: dict[object, list[Sample]] = {}
        for settings, jobs in self.trials:
            at = point(settings)
            nearness = 1 / (1 + (sum(x * x for x in at) / len(at) / (1.5 * spread) ** 2) ** 2)
            for key, (miss, games) in self._misses(jobs, target).items():
                responses.setdefault(key, []).append((at, miss, games * nearness))
        planes = {key: fit(samples) for key, samples in responses.items()}

        def cost(settings: Settings) -> float:
            at = point(settings)
            predicted = {key: predict(plane, at) for key, plane in planes.items()}
            return _badness(predicted) + 0.05 * sum(x * x for x in at)

        best = centre
        for size in (0.1, 0.03, 0.01, 0):
            while (better := min(self._around(best, centre, spread, size), key=cost)) != best:
                best = better
        return best

    def _around(
        self, settings: Settings, centre: Settings, spread: float, size: float
    ) -> list[Settings]:
        """These settings, then each knob and all knobs turned either way, near the trials."""
        everything = range(len(settings))
        found = [settings]
        for turned in (*([index] for index in everything), everything):
            for sign in (-1, 1):
                moved = list(settings)
                for index in turned:
                    step = sign * max(1, abs(settings[index]) * size)
                    if abs(moved[index] + step - centre[index]) <= max(
                        2, abs(centre[index]) * 2 * spread
                    ):
                        moved[index] = self.knobs[index].clamped(moved[index] + step)
                found.append(tuple(moved))
        return found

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
