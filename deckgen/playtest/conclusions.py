"""What a playtest shows, in plain sentences. None of them calls a game simply fair."""

from collections.abc import Callable, Iterator
from statistics import median_low

from deckgen.deck.wording import Wording
from deckgen.playtest.check import Playtest
from deckgen.playtest.referee import referee_of
from deckgen.playtest.tally import STAGES, Share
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
            yield from _lead(jobs[-1])
        contests = [job for job in jobs if job.run.players > 1 and job.tally.won]
        seated = [job for job in contests if job.tally.won > job.tally.tied]
        yield from _widest_gap(seated, "seat", seat_shares, lambda seat: f"seat {seat + 1}")
        yield from _widest_gap(
            contests,
            playtest.role_noun,
            role_shares,
            lambda design: plain_text(wording.title(cards[design])),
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
    run = jobs[0].run
    if not any(job.tally.decisions for job in jobs):
        yield "Skill has not been shown to matter: players have no choices to make."
        return
    if not (skill := playtest.skill(run)) or skill.even == 1:
        return
    won, even = skill
    shows = "Skill matters" if won.interval[0] > even else "Skill has not been shown to matter"
    side = referee_of(playtest.knowledge).side_of(run.players, 0)
    is_team = run.players > 1 and (playtest.is_cooperative or len(side) > 1)
    who = f"a team of {run.bots} bots" if is_team else f"a {run.bots} bot"
    if playtest.is_cooperative:
        yield (
            f"{shows}: given the same deals, {who} did better than random play in {won} of the "
            f"{won.tries} in which they did not do equally well."
        )
    else:
        yield (
            f"{shows}: {who} won {won} of {run.players}-player games against random play, where "
            f"an equal would win {even:.0%}."
        )


def _lead(job: Job) -> Iterator[str]:
    if (tally := job.tally).followed:
        changes = median_low(tally.lead_changes.elements())
        yield (
            f"In {job.among}, the winner was ahead at half time in "
            f"{Share(tally.winner_ahead[STAGES // 2], tally.followed)}, and the lead typically "
            f"changed hands {'once' if changes == 1 else f'{changes} times'}."
        )


def _widest_gap(
    jobs: list[Job],
    what: str,
    shares: Callable[[Job], dict[int, Share]],
    name: Callable[[int], str],
) -> Iterator[str]:
    gaps = [
        (abs(share.surprise(job.tally.fair_share(job.run.players))), key, share, job)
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
