"""Check a deck: prove what can be proved, then play, and say whether the game works."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from deckgen.deck.model import Deck
from deckgen.diagnostics import OutputError
from deckgen.engine.engine import Engine
from deckgen.files import write_file
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.findings import Finding, by_importance
from deckgen.playtest.flaws.backs import telling_backs
from deckgen.playtest.flaws.dominance import dominant_moves
from deckgen.playtest.flaws.second_look import never_reached
from deckgen.playtest.flaws.unwon import unwon
from deckgen.playtest.games import Run
from deckgen.playtest.proofs import prove
from deckgen.playtest.proofs.outline import Outline
from deckgen.playtest.referee import referee_of
from deckgen.playtest.tally import Share
from deckgen.playtest.verdict import flaws, is_unending, stalls, with_likely_cause
from deckgen.playtest.workers import Job, Workers

USUAL_GAMES = {"greedy": 200, "random": 100, "search": 10}
BUILD_GAMES = {"greedy": 25, "random": 10}
# Where greedy bots have many moves to try, a run of theirs ends early, after about so many.
USUAL_TRIALS, BUILD_TRIALS = 150_000, 20_000
# Against random play: as a rule, and at most when a number of games is asked for.
CHALLENGES, MOST_CHALLENGES = 50, 400
# While one of these stands, steps and cards go unused for no fault of their own.
_OVERSHADOWING = ("decided-at-once", "hard-to-win", "never-shuffled")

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
        most = MOST_CHALLENGES if self.games else CHALLENGES
        challenges = [
            replace(run, challenge=True, games=min(run.games, most), most_unfinished=3)
            for run in runs
            if run.bots != "random" and not self.is_brief
        ]
        return runs + challenges

    def _run(self, players: int, bots: BotName) -> Run:
        games = self.games or (BUILD_GAMES if self.is_brief else USUAL_GAMES)[bots]
        enough = BUILD_GAMES["random"] if bots == "random" else games // 100 + 1
        run = Run(players, bots, games, self.seed, most_unfinished=None if self.games else enough)
        if bots == "greedy" and not self.games:
            run = replace(run, most_trials=BUILD_TRIALS if self.is_brief else USUAL_TRIALS)
        return replace(run, follows_lead=not self.is_brief and players > 1)


class Skill(NamedTuple):
    """A bot's wins against random play, and what an equal would win.

    In a cooperative game, they are the deals that it played better, of those that differed.
    """

    won: Share
    even: float


@dataclass(frozen=True)
class Playtest:
    knowledge: BotKnowledge
    findings: tuple[Finding, ...]
    jobs: tuple[Job, ...]
    # The warnings that the deck says are meant.
    accepted: tuple[Finding, ...] = ()

    def adding(self, found: Iterable[Finding]) -> "Playtest":
        deck, everything = self.knowledge.engine.deck, by_importance([*self.findings, *found])
        meant = tuple(each for each in everything if deck.acceptance(each))
        findings = tuple(each for each in everything if each not in meant)
        return replace(self, findings=findings, accepted=self.accepted + meant)

    @property
    def playable(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)

    @property
    def runs(self) -> list[Job]:
        played = [job for job in self.jobs if job.run.is_plain]
        return sorted(played, key=lambda job: job.run.players)

    @property
    def games(self) -> int:
        return sum(job.tally.games for job in self.jobs)

    @property
    def is_cooperative(self) -> bool:
        return referee_of(self.knowledge).is_cooperative

    @property
    def role_noun(self) -> str:
        return referee_of(self.knowledge).role_piles.noun

    def skill(self, run: Run) -> Skill | None:
        """How that run's bot does against random play."""
        for job in self.jobs:
            is_its = job.run.challenge and (job.run.players, job.run.bots) == (
                run.players,
                run.bots,
            )
            if is_its and job.tally.challenge.tries:
                even = 0.5 if self.is_cooperative else job.tally.fair_share(run.players)
                return Skill(job.tally.challenge, even)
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
            "against_random": skill and skill.won.as_json(),
        }


def check_deck(deck: Deck, plan: Plan, progress: Progress | None = None) -> Playtest:
    knowledge = BotKnowledge(Engine(deck))
    counts = knowledge.engine.spec.players.counts if plan.players is None else [plan.players]
    proved = prove(knowledge.engine, counts)
    if any(finding.severity == "error" for finding in proved):
        # A card that cannot be reached or paid for is also useless.
        return Playtest(knowledge, (), ()).adding(f for f in proved if f.code != "useless-card")
    jobs = [Job(run) for run in plan.runs(counts)]
    with Workers(knowledge, plan.jobs) as workers:
        for job in workers.play(jobs):
            is_over = not job.is_open or job.tally.games == job.run.games
            has_failed = is_over and (job.tally.stuck or is_unending(job))
            if job.tally.endings["fault"] or (has_failed and not plan.games):
                _drop(jobs)
            if progress:
                progress(sum(j.tally.games for j in jobs), sum(j.run.games for j in jobs))
        found = _judge(knowledge, plan, jobs, proved, workers)
    return Playtest(knowledge, (), tuple(job for job in jobs if job.tally.games)).adding(found)


def _drop(jobs: Sequence[Job]) -> None:
    """The verdict is certain, and each further game could take as long as the turn limit."""
    for job in jobs:
        job.is_dropped = True


def _judge(
    knowledge: BotKnowledge, plan: Plan, jobs: list[Job], proved: list[Finding], workers: Workers
) -> list[Finding]:
    """Where the games leave a doubt, more are played, and added to `jobs`."""
    outline = Outline(knowledge.engine)
    found = unwon(knowledge, jobs, workers)
    played = [job for job in jobs if job.tally.games]
    is_excused = any(each.code == "hard-to-win" for each in found)
    found += (f for f in stalls(knowledge, played) if not (is_excused and f.code == "never-ends"))
    mixed = {each for job in jobs for each in job.tally.mixed}
    if any(finding.severity == "error" for finding in found):
        found = [with_likely_cause(finding, outline, played) for finding in found]
        return [*proved, *found, *telling_backs(outline, mixed)]
    found += flaws(outline, played, is_shuffled=all(f.code != "never-shuffled" for f in proved))
    codes = {finding.code for finding in (*proved, *found)}
    if codes.isdisjoint(_OVERSHADOWING) and not any(map(_has_idle_seat, played)):
        found += never_reached(outline, jobs, workers, plan.is_brief)
        further = stalls(knowledge, [job for job in jobs if job.run.sought])
        found += (finding for finding in further if finding.code not in codes)
        found += [] if plan.is_brief else dominant_moves(knowledge, played, workers)
    return _one_for_each_cause([*proved, *found, *telling_backs(outline, mixed)])


def _has_idle_seat(job: Job) -> bool:
    return job.run.is_plain and job.tally.watched in job.tally.idle.values()


def _one_for_each_cause(found: list[Finding]) -> list[Finding]:
    """Cards are not called useless if they are never used, or the whole result is amiss."""
    is_void = any(finding.code in ("always-tied", "decided-at-once") for finding in found)
    unused = {finding.place for finding in found if finding.code == "unused-card"}
    return [f for f in found if not (f.code == "useless-card" and (is_void or f.place in unused))]
