"""A move that is always the one to take. That bots like it is only a lead, to be tested."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckgen.engine.machine import Site
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.findings import Finding, listed, sampled
from deckgen.playtest.habits import Habit
from deckgen.playtest.referee import referee_of
from deckgen.playtest.tally import SURE, Share, Tally, total
from deckgen.playtest.workers import Job, Workers
from deckgen.rules import steps
from deckgen.rules.kernel import Choose

NEARLY_ALWAYS = 0.9
ENOUGH_CHOICES = 100
TRIALS = 60
# Luck leaves a habit that is as good as the bot's own play within so many standard errors of even.
LUCK = 2
# The other moves that are tried, at most.
RIVALS = 4


def dominant_moves(
    knowledge: BotKnowledge, jobs: Sequence[Job], workers: Workers
) -> Iterator[Finding]:
    """Tried at the smallest table, if the bots favour it at every one."""
    jobs = [job for job in jobs if job.run.bots == "greedy"]
    for site in knowledge.engine.compiled.sites if jobs else ():
        node, tally = site.node, total(job.tally for job in jobs)
        if not (isinstance(node, Choose) and isinstance(node.step, steps.OneOf)):
            continue
        mark = max(site.marks, key=tally.taken.__getitem__)
        if not all(_is_favourite(site, mark, job.tally) for job in jobs):
            continue
        rivals = [each for each in site.marks if each != mark and tally.offered[each]]
        rivals = sorted(rivals, key=tally.offered.__getitem__, reverse=True)[:RIVALS]
        if tally.contested[mark] >= ENOUGH_CHOICES and (
            cost := _try(knowledge, jobs[0], mark, rivals, workers)
        ):
            branches = dict(zip(site.marks, node.branches, strict=True))
            move, asked = branches[mark], sum(tally.taken[each] for each in site.marks)
            others = listed([branches[each].name for each in rivals], "or")
            message = (
                f"the move `{move.name}` is nearly always on offer and always best: greedy bots "
                f"took it {tally.taken[mark]:,} times in {asked:,}, and taking {others} half of "
                f"the time {cost}"
            )
            mend = f"give `{move.name}` a cost or a `require`, or make the other moves worth more."
            yield sampled("dominant-move", message, (move.move or node).place, mend)


def _is_favourite(site: Site, mark: int, tally: Tally) -> bool:
    """It must be a main choice of the game, and one that seldom goes to any other move on offer."""
    asked = sum(tally.taken[each] for each in site.marks)
    rivals = (each for each in site.marks if each != mark)
    return (
        asked >= tally.watched_turns / 2
        and tally.taken[mark] >= NEARLY_ALWAYS * asked
        and tally.contested[mark] >= asked / 2
        and all(tally.taken[each] <= (1 - NEARLY_ALWAYS) * tally.offered[each] for each in rivals)
    )


def _try(
    knowledge: BotKnowledge, job: Job, mark: int, rivals: list[int], workers: Workers
) -> str | None:
    """What it costs to stray from the move, if that surely costs and nothing tried does better."""
    is_cooperative = referee_of(knowledge).is_cooperative
    even = 0.5 if is_cooperative else job.tally.fair_share(job.run.players)
    run = replace(job.run, games=TRIALS, challenge=True, most_unfinished=3, most_won=None)

    def results(habits: list[Habit]) -> list[Share]:
        return [
            each.tally.challenge for each in workers.finish(replace(run, habit=h) for h in habits)
        ]

    mixed = results([Habit(rival, chance=0.5) for rival in rivals])
    strayed = Share(sum(share.hits for share in mixed), sum(share.tries for share in mixed))
    if strayed.surprise(even) > -SURE or any(share.surprise(even) > 0 for share in mixed):
        return None
    # Another move may pay at the start, or just now and then, where a greedy bot cannot see it.
    early = results([Habit(rival, times=times) for rival in rivals for times in (1, 3)])
    (always,) = results([Habit(mark)])
    if always.surprise(even) < -LUCK or any(share.surprise(even) > LUCK for share in early):
        return None
    if is_cooperative:
        return f"did worse in {strayed.tries - strayed.hits} of {strayed.tries} deals that differed"
    return f"cut a player's wins from {even:.0%} to {strayed}"
