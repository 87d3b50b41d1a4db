"""What a playtest shows, in plain sentences. None of them calls a game simply fair."""

from collections.abc import Callable, Iterator

from deckgen.deck.wording import Wording
from deckgen.playtest.check import Playtest
from deckgen.playtest.tally import Share
from deckgen.playtest.workers import Job
from deckgen.typeset import plain_text


def conclusions(playtest: Playtest, wording: Wording) -> Iterator[str]:
    """For each bot, as length and fairness depend on how people play. A broken game has none."""
    cards = wording.deck.cards
    for bots in dict.fromkeys(job.run.bots for job in playtest.runs if playtest.playable):
        jobs = [job for job in playtest.runs if job.run.bots == bots]
        if bots != "random":
            yield from _lesson(playtest, jobs)
            yield from _skill(playtest, jobs)
        contests = [job for job in jobs if job.run.players > 1 and job.tally.won]
        yield from _widest_gap(contests, "seat", seat_shares, lambda seat: f"seat {seat + 1}")
        yield from _widest_gap(
            contests, "role", role_shares, lambda design: plain_text(wording.title(cards[design]))
        )


def seat_shares(job: Job) -> dict[int, Share]:
    return {n: Share(job.tally.seat_wins[n], job.tally.games) for n in range(job.run.players)}


def role_shares(job: Job) -> dict[int, Share]:
    return {design: job.tally.role(design) for design in sorted(job.tally.roles)}


def _lesson(playtest: Playtest, jobs: list[Job]) -> Iterator[str]:
    section = playtest.knowledge.engine.spec
    if section.seconds_per_turn and section.lesson_minutes:
        turns = section.lesson_minutes * 60 / section.seconds_per_turn
        job = max(reversed(jobs), key=lambda job: job.tally.longer_than(turns).rate)
        late = job.tally.longer_than(turns)
        yield (
            f"With {job.run.players} {job.run.bots} bots, the slowest table, "
            f"{Share(late.tries - late.hits, late.tries)} of games fit in the "
            f"{section.lesson_minutes}-minute lesson."
        )


def _skill(playtest: Playtest, jobs: list[Job]) -> Iterator[str]:
    job = jobs[0]
    if skill := playtest.skill(job.run):
        even = job.tally.fair_share(job.run.players)
        shows = (
            "Skill matters" if skill.interval[0] > even else "Skill has not been shown to matter"
        )
        yield (
            f"{shows}: a {job.run.bots} bot won {skill} of {job.run.players}-player games against "
            f"random play, where an equal would win {even:.0%}."
        )


def _widest_gap(
    jobs: list[Job],
    what: str,
    shares: Callable[[Job], dict[int, Share]],
    name: Callable[[int], str],
) -> Iterator[str]:
    gaps = [
        (_surprise(share, job.tally.fair_share(job.run.players)), key, share, job)
        for job in jobs
        for key, share in shares(job).items()
    ]
    if gaps:
        surprise, key, share, job = max(gaps, key=lambda gap: gap[0])
        # The widest of many gaps is expected to reach two or so standard errors by luck.
        verdict = "more than luck explains" if surprise > 3.3 else "which luck could explain"
        yield (
            f"Between {job.run.bots} bots, the {what} furthest from an even share is {name(key)} "
            f"with {job.run.players} players: it won {share} against "
            f"{job.tally.fair_share(job.run.players):.0%}, {verdict}."
        )


def _surprise(share: Share, even: float) -> float:
    """How many standard errors a share is from even."""
    spread = even * (1 - even) / share.tries
    return abs(share.rate - even) / spread**0.5 if spread else 0
