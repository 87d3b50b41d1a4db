"""What the games that were played say about a deck."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from deckgen.engine.records import record_of
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.findings import Finding, sampled, value_at
from deckgen.playtest.flaws import results
from deckgen.playtest.flaws.piles import empty_piles
from deckgen.playtest.games import logged_game
from deckgen.playtest.proofs.outline import Outline
from deckgen.playtest.tally import Share
from deckgen.playtest.workers import Job

# Too few wins to be expected make "never" mere bad luck.
WINS_TO_SAY_NEVER = 10


def is_unending(job: Job) -> bool:
    """Over 1% of a sensible bot's games do not end. Slow random play is no fault."""
    run = job.run
    return run.bots != "random" and run.is_plain and job.tally.unfinished * 100 > run.games


def sensible(jobs: Sequence[Job]) -> list[Job]:
    """The runs that are most like people's games. Random play counts only if there is no other."""
    plain = [job for job in jobs if job.run.is_plain]
    return [job for job in plain if job.run.bots != "random"] or plain


def stalls(knowledge: BotKnowledge, jobs: Sequence[Job]) -> list[Finding]:
    """Each way in which games failed to finish, for the first run in which it shows."""
    found: dict[object, Finding] = {}
    for job in jobs:
        for ending in ("fault", "stuck", "frozen", "endless", "unfinished"):
            is_harmless = ending == "unfinished" and not is_unending(job)
            key = (ending, ending == "endless" and is_unending(job))
            if job.tally.endings[ending] and key not in found and not is_harmless:
                found[key] = _witnessed(knowledge, job, ending)
    return list(found.values())


def with_likely_cause(finding: Finding, outline: Outline, jobs: Sequence[Job]) -> Finding:
    """A game that stalls or is never won has often just run out of cards."""
    if finding.severity == "error" and (empty := next(empty_piles(outline, jobs), None)):
        mend = f"{finding.mend} The likely cause is on line {empty.place.line}: {empty.message}."
        return replace(finding, mend=mend)
    return finding


def flaws(outline: Outline, jobs: Sequence[Job], is_shuffled: bool) -> list[Finding]:
    """What is wrong with games that finish. A flaw that explains the others is given alone."""
    usual, plain = sensible(jobs), [job for job in jobs if job.run.is_plain]
    for alone in (results.decided_at_once(outline, usual), results.never_plays(outline, usual)):
        if finding := next(alone, None):
            return [finding]
    tied = list(results.always_tied(outline, plain))[:1]
    # With the same deal every time, somebody is bound to have the best of it.
    uneven = [*results.seat_advantage(outline, usual), *_idle_roles(outline, plain)]
    overruns = list(_overruns(outline, plain))[-1:]
    return [
        *tied,
        *(uneven if is_shuffled and not tied else ()),
        *empty_piles(outline, usual),
        *overruns,
    ]


def _witnessed(knowledge: BotKnowledge, job: Job, ending: str) -> Finding:
    tally, turn = job.tally, knowledge.engine.spec.play_place
    game, error = logged_game(knowledge, job.run, tally.first[ending])
    often = f"in {tally.endings[ending]} of {tally.games} {job.among}"
    severity: Literal["error", "warning"] = "error"
    if error:
        cause = error.diagnostics[0]
        code, message, place, mend = cause.code, cause.message, cause.place, cause.mend
    elif ending == "stuck":
        code, message, place = (
            "no-legal-move",
            f"a player had no legal move, {often}",
            game.blame or turn,
        )
        mend = (
            "add a move that is always allowed, or `otherwise: []` to a `one_of`, to let them pass."
        )
    elif ending == "frozen":
        code, place = "frozen", turn
        message = f"the table froze, with everyone only able to pass, {often}"
        mend = "let players discard, refill the piles that run out, or add an `end` for this case."
        piles = knowledge.engine.spec.piles.values()
        if any(pile.refill_from and not pile.refill_keeps for pile in piles):
            mend += " If a refill should leave the top discard, say `refill_keeps: 1`."
    elif ending == "endless":
        code, message, place = "endless", f"play went round in a circle for ever, {often}", turn
        mend = "add a shuffle or a choice that breaks the circle, or an `end` after so many turns."
        severity = "error" if is_unending(job) else "warning"
    else:
        code, place = "never-ends", Outline(knowledge.engine).goal_place
        message = (
            f"nobody had won after {game.turns:,} turns, though moves remained, {often}: "
            f"{Share(tally.unfinished, tally.games)}"
        )
        mend = "make this easier to reach, or raise `turn_limit` if games really are so long."
    return Finding(severity, code, message, place, mend, "witnessed", record_of(game))


def _idle_roles(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    for number, design in enumerate(outline.rules.designs):
        held = sum(job.tally.roles[number] for job in jobs)
        expected = sum(j.tally.roles[number] * j.tally.fair_share(j.run.players) for j in jobs)
        if expected >= WINS_TO_SAY_NEVER and not any(job.tally.role_wins[number] for job in jobs):
            message = (
                f"the player who starts with `{design.id}` won none of {held} games: "
                f"{Share(0, held)}, where {expected / held:.0%} would be fair"
            )
            mend = "make it easier; `deckgen balance` can search for fairer numbers."
            yield sampled("role-never-wins", message, design.place, mend)


def _overruns(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    section = outline.spec
    if not (section.lesson_minutes and section.seconds_per_turn):
        return
    for job in jobs:
        late = job.tally.longer_than(section.lesson_minutes * 60 / section.seconds_per_turn)
        if job.run.bots == "greedy" and late.interval[0] > 0.1:
            message = f"{late} of {job.among} outlast the {section.lesson_minutes}-minute lesson"
            mend = "lower the costs or the goal; `deckgen balance` can search for a length."
            place = value_at(outline.deck.source, "rules", "lesson_minutes") or section
            yield sampled("too-long", message, place.place, mend)
