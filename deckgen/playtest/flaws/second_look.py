"""Before saying that no game reaches a rule, play many more that might."""

from dataclasses import replace

from deckgen.playtest.findings import Finding
from deckgen.playtest.flaws.coverage import Coverage, Gap
from deckgen.playtest.games import Run, Sought
from deckgen.playtest.proofs.outline import Outline
from deckgen.playtest.tally import total
from deckgen.playtest.workers import Job, Workers

# With fewer games, "never" is mere bad luck.
GAMES_TO_SAY_NEVER = 30
# The most that is spent on further games: so many of them, or so many turns and decisions.
GAMES, EFFORT = 3_000, 200_000
# A build spends this part of it.
BRIEF = 0.2
# However long games are, a check plays so many in all: a rule may have but one chance in each.
LEAST_GAMES = 150


def never_reached(
    outline: Outline, jobs: list[Job], workers: Workers, is_brief: bool
) -> list[Finding]:
    """The further games are random ones, which are quick and try everything. They join `jobs`."""
    plain = [job for job in jobs if job.run.is_plain]
    counts = sorted({job.run.players for job in plain})
    telling = [job for job in plain if job.run.bots == "random" or not is_brief]
    has_enough = sum(job.tally.games for job in telling) >= GAMES_TO_SAY_NEVER

    def gaps() -> list[Gap]:
        found = Coverage(outline, total(job.tally for job in jobs), counts).gaps
        # A rare branch is no rarer than a rare card, but decks have many more of them.
        sampling = {"unused-card", "unused-rule", *([] if is_brief else ["never-runs"])}
        return [
            gap
            for gap in found
            if gap.finding.evidence == "proved" or (has_enough and gap.finding.code in sampling)
        ]

    def owed() -> int:
        return 0 if is_brief else LEAST_GAMES - sum(job.tally.games for job in jobs)

    share = (BRIEF if is_brief else 1) / len(counts)
    for players in reversed(counts):
        games, effort = round(GAMES * share), round(EFFORT * share)
        while games > 0 and (effort > 0 or owed() > 0):
            wanted = [gap.sought for gap in gaps() if not outline.deck.acceptance(gap.finding)]
            used = frozenset().union(*(each.used for each in wanted))
            sought = Sought(used, frozenset().union(*(each.landmarks for each in wanted)))
            if not sought:
                break
            # Runs of one seed have the same deals, so each needs its own.
            seed = plain[0].run.seed + (len(jobs) << 32)
            run = Run(players, "random", games, seed, sought=sought, most_effort=effort)
            if effort <= 0:
                run = replace(run, games=owed(), most_effort=None)
            (job,) = workers.finish([run])
            jobs.append(job)
            if job.tally.stuck:
                return []
            games -= job.tally.games
            effort -= job.tally.effort
    return [gap.finding for gap in gaps()]
