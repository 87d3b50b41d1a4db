"""Check a deck: prove what can be proved, then play, and say whether the game works."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from deckgen.deck.model import Deck
from deckgen.diagnostics import OutputError
from deckgen.engine.engine import Engine
from deckgen.files import write_file
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.findings import Finding
from deckgen.playtest.games import Run
from deckgen.playtest.proofs import prove
from deckgen.playtest.tally import Share
from deckgen.playtest.verdict import GAMES_WITHOUT_A_WIN, is_unending, judge
from deckgen.playtest.workers import Job, Workers

USUAL_GAMES = {"greedy": 200, "random": 100, "search": 10}
BUILD_GAMES = {"greedy": 25, "random": 10}
CHALLENGES = 50

# Told the games played so far, and the games planned.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Plan:
    """With no `players`, every count is tried. `games` that are asked for are all played."""

    players: int | None = None
    bots: tuple[BotName, ...] = ("greedy", "random")
    games: int | None = None
    seed: int = 0
    jobs: int = 1
    # A build plays fewer games, and does not measure skill.
    is_brief: bool = False

    def runs(self, counts: Sequence[int]) -> list[Run]:
        runs = [self._run(players, bots) for bots in self.bots for players in counts]
        challenges = [
            replace(run, challenge=True, games=min(run.games, CHALLENGES), most_unfinished=3)
            for run in runs
            if run.bots != "random" and run.players > 1 and not self.is_brief
        ]
        return runs + challenges

    def _run(self, players: int, bots: BotName) -> Run:
        games = self.games or (BUILD_GAMES if self.is_brief else USUAL_GAMES)[bots]
        enough = BUILD_GAMES["random"] if bots == "random" else games // 100 + 1
        return Run(players, bots, games, self.seed, most_unfinished=None if self.games else enough)


@dataclass(frozen=True)
class Playtest:
    knowledge: BotKnowledge
    findings: tuple[Finding, ...]
    jobs: tuple[Job, ...]

    @property
    def playable(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    @property
    def runs(self) -> list[Job]:
        played = [job for job in self.jobs if not job.run.challenge]
        return sorted(played, key=lambda job: job.run.players)

    @property
    def games(self) -> int:
        return sum(job.tally.games for job in self.jobs)

    def skill(self, run: Run) -> Share | None:
        """How often that run's bot wins when all the others play at random."""
        for job in self.jobs:
            if job.run.challenge and (job.run.players, job.run.bots) == (run.players, run.bots):
                return Share(job.tally.challenger_wins, job.tally.games)
        return None

    def minutes(self, job: Job) -> tuple[int, int] | None:
        """The median and the 90th percentile, if the deck says how long a turn takes."""
        if not (seconds := self.knowledge.engine.spec.seconds_per_turn):
            return None
        return job.tally.minutes(0.5, seconds), job.tally.minutes(0.9, seconds)

    @property
    def playing_time(self) -> dict[int, tuple[int, int]]:
        """The minutes that sensible bots take, by player count."""
        times = ((j.run.players, self.minutes(j)) for j in self.runs if j.run.bots == "greedy")
        return {players: minutes for players, minutes in times if minutes}

    def saving_games(self, folder: Path) -> "Playtest":
        """Write each witness for `deckgen replay`. The verdict stands even if that fails."""
        findings = []
        for finding in self.findings:
            path = folder.absolute() / f"{finding.code}.json"
            with suppress(OutputError):
                if finding.record:
                    write_file(path, finding.record)
                    finding = replace(finding, path=path)
            findings.append(finding)
        return replace(self, findings=tuple(findings))

    def runs_as_json(self) -> list[dict[str, object]]:
        return [self._as_json(job) for job in self.runs]

    def _as_json(self, job: Job) -> dict[str, object]:
        run, tally = job.run, job.tally
        ids = [design.id for design in self.knowledge.engine.rules.designs]
        minutes, skill = self.minutes(job), self.skill(run)
        return {
            "players": run.players,
            "bots": run.bots,
            "games": tally.games,
            "finished": tally.endings["finished"],
            "won": tally.won,
            "stuck": tally.stuck,
            "unfinished": tally.unfinished,
            "decisions": tally.decisions,
            "turns": {"median": tally.length(0.5), "p90": tally.length(0.9)},
            "minutes": minutes and {"median": minutes[0], "p90": minutes[1]},
            "seat_wins": [tally.seat_wins[seat] for seat in range(run.players)],
            "roles": {ids[design]: tally.role(design).as_json() for design in sorted(tally.roles)},
            "against_random": skill and skill.as_json(),
        }


def check_deck(deck: Deck, plan: Plan, progress: Progress | None = None) -> Playtest:
    knowledge = BotKnowledge(Engine(deck))
    counts = knowledge.engine.spec.players.counts if plan.players is None else [plan.players]
    proved = prove(knowledge.engine, counts)
    if any(finding.severity == "error" for finding in proved):
        return Playtest(knowledge, tuple(proved), ())
    jobs = [Job(run) for run in plan.runs(counts)]
    with Workers(knowledge, plan.jobs) as workers:
        for job in workers.play(jobs):
            is_over = not job.is_open or job.tally.games == job.run.games
            has_failed = is_over and (job.tally.stuck or is_unending(job))
            if job.tally.endings["fault"] or (has_failed and not plan.games):
                _drop(jobs)
            if progress:
                progress(sum(j.tally.games for j in jobs), sum(j.run.games for j in jobs))
        if not any(job.is_dropped or job.tally.stuck or is_unending(job) for job in jobs):
            _extend(jobs, plan, workers)
    played = tuple(job for job in jobs if job.tally.games)
    return Playtest(knowledge, (*proved, *judge(knowledge, played)), played)


def _drop(jobs: Sequence[Job]) -> None:
    """The verdict is certain, and each further game could take as long as the turn limit."""
    for job in jobs:
        job.is_dropped = True


def _extend(jobs: list[Job], plan: Plan, workers: Workers) -> None:
    """Where nobody has won, let both bots go on trying before saying that nobody can."""

    def longer_run(players: int, bots: BotName) -> Job:
        games = GAMES_WITHOUT_A_WIN
        job = Job(Run(players, bots, games, plan.seed, False, games // 100 + 1, most_won=1))
        for _ in workers.play([job]):
            pass
        return job

    def put_first(longer: Job) -> None:
        same = (longer.run.players, longer.run.bots, False)
        jobs[:] = [
            longer,
            *(j for j in jobs if (j.run.players, j.run.bots, j.run.challenge) != same),
        ]

    for players in dict.fromkeys(job.run.players for job in jobs):
        same = [job for job in jobs if job.run.players == players]
        if any(job.tally.won for job in same):
            continue
        earlier = next((j for j in same if j.run.bots == "greedy" and not j.run.challenge), None)
        is_long = earlier is not None and earlier.tally.games >= GAMES_WITHOUT_A_WIN
        sensible = earlier if earlier and is_long else longer_run(players, "greedy")
        if sensible.tally.won:
            continue
        # Looking one move ahead can steer away from the only way to win.
        is_sound = not (sensible.tally.stuck or is_unending(sensible))
        if is_sound and (lucky := longer_run(players, "random")).tally.won:
            if is_long:
                put_first(lucky)
            continue
        put_first(sensible)
        return
