"""What the games that were played say about a deck."""

from collections.abc import Iterator, Sequence
from typing import Literal

from deckgen.diagnostics import Place
from deckgen.engine.records import record_of
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.findings import Finding, value_at
from deckgen.playtest.games import logged_game
from deckgen.playtest.proofs.outline import Outline, scripts_of
from deckgen.playtest.tally import Share, Tally
from deckgen.playtest.workers import Job
from deckgen.rules import steps
from deckgen.rules.kernel import Choose

GAMES_WITHOUT_A_WIN = 1000
# Too few games, or too few wins to be expected, make "never" mere bad luck.
GAMES_TO_SAY_NEVER = 30
WINS_TO_SAY_NEVER = 10


def is_unending(job: Job) -> bool:
    """Over 1% of a sensible bot's games do not end. Slow random play is no fault."""
    run = job.run
    return run.bots != "random" and not run.challenge and job.tally.unfinished * 100 > run.games


def judge(knowledge: BotKnowledge, jobs: Sequence[Job]) -> list[Finding]:
    """Each kind of fault once, for the first run in which it shows."""
    found: dict[object, Finding] = {}
    for job in jobs:
        for ending in ("fault", "stuck", "frozen", "endless", "unfinished"):
            is_harmless = ending == "unfinished" and not is_unending(job)
            key = (ending, ending == "endless" and is_unending(job))
            if job.tally.endings[ending] and key not in found and not is_harmless:
                found[key] = _witnessed(knowledge, job, ending)
    findings = list(found.values())
    plain = [job for job in jobs if not job.run.challenge]
    findings += list(_never_won(knowledge, jobs))[:1]
    if not any(finding.severity == "error" for finding in findings):
        findings += [*_idle_roles(knowledge, plain), *_never_used(knowledge, plain)]
        findings += list(_overruns(knowledge, plain))[-1:]
    return findings


def _among(job: Job) -> str:
    return f"{job.run.players}-player games between {job.run.bots} bots"


def _goal(knowledge: BotKnowledge) -> Place:
    section = knowledge.engine.spec
    condition = section.win or section.end
    wins = (step.place for step in Outline(knowledge.engine).steps if isinstance(step, steps.Win))
    until = section.rounds and section.rounds.until and section.rounds.until.place
    return (condition and condition.when.place) or until or next(wins, section.place)


def _witnessed(knowledge: BotKnowledge, job: Job, ending: str) -> Finding:
    tally, turn = job.tally, knowledge.engine.spec.play_place
    game, error = logged_game(knowledge, job.run, tally.first[ending])
    often = f"in {tally.endings[ending]} of {tally.games} {_among(job)}"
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
    elif ending == "endless":
        code, message, place = "endless", f"play went round in a circle for ever, {often}", turn
        mend = "add a shuffle or a choice that breaks the circle, or an `end` after so many turns."
        severity = "error" if is_unending(job) else "warning"
    else:
        code, place = "never-ends", _goal(knowledge)
        message = (
            f"nobody had won after {game.turns:,} turns, though moves remained, {often}: "
            f"{Share(tally.unfinished, tally.games)}"
        )
        mend = "make this easier to reach, or raise `turn_limit` if games really are so long."
    return Finding(severity, code, message, place, mend, "witnessed", record_of(game))


def _never_won(knowledge: BotKnowledge, jobs: Sequence[Job]) -> Iterator[Finding]:
    for job in jobs:
        tally = job.tally
        won = sum(other.tally.won for other in jobs if other.run.players == job.run.players)
        is_sensible = job.run.bots != "random" and not job.run.challenge
        if is_sensible and not won and tally.games >= GAMES_WITHOUT_A_WIN:
            most = Share(0, tally.games).interval[1]
            message = (
                f"nobody won any of {tally.games:,} {_among(job)}, so the chance of a win is "
                f"under {most:.1%} (95% interval)"
            )
            mend = "make winning easier, or let the game go on for longer."
            yield Finding("error", "never-won", message, _goal(knowledge), mend, "sampled")


def _idle_roles(knowledge: BotKnowledge, jobs: Sequence[Job]) -> Iterator[Finding]:
    for number, design in enumerate(knowledge.engine.rules.designs):
        held = sum(job.tally.roles[number] for job in jobs)
        expected = sum(j.tally.roles[number] * j.tally.fair_share(j.run.players) for j in jobs)
        if expected >= WINS_TO_SAY_NEVER and not any(job.tally.role_wins[number] for job in jobs):
            message = (
                f"the player who starts with `{design.id}` won none of {held} games: "
                f"{Share(0, held)}, where {expected / held:.0%} would be fair"
            )
            mend = "make it easier; `deckgen balance` can search for fairer numbers."
            yield Finding("warning", "role-never-wins", message, design.place, mend, "sampled")


def _never_used(knowledge: BotKnowledge, jobs: Sequence[Job]) -> Iterator[Finding]:
    """Only random bots can be counted on to try everything."""
    engine, everything = knowledge.engine, Tally()
    if sum(job.tally.games for job in jobs if job.run.bots == "random") < GAMES_TO_SAY_NEVER:
        return
    for job in jobs:
        everything.add(job.tally)
    often = f"in none of {everything.games:,} games: {Share(0, everything.games)}"
    mend = "see that its conditions can be met, or remove it."
    most_players = max(job.run.players for job in jobs)
    for number, design in enumerate(engine.rules.designs):
        has_use = scripts_of(design) or design.behaviour.plays_to
        is_dealt = design.copies and most_players >= (design.behaviour.min_players or 0)
        if has_use and is_dealt and not everything.used[number]:
            message = f"`{design.id}` was used {often}"
            yield Finding("warning", "unused-card", message, design.place, mend, "sampled")
    taken: dict[Place, tuple[str, int]] = {}
    for site in engine.compiled.sites:
        branches = site.node.branches if isinstance(site.node, Choose) else ()
        for branch, mark in zip(branches, site.marks, strict=True):
            if branch.move:
                _, before = taken.get(branch.move.place, ("", 0))
                taken[branch.move.place] = (branch.name, before + everything.used[mark])
    for place, (name, times) in taken.items():
        if not times:
            message = f"the move `{name}` was made {often}"
            yield Finding("warning", "unused-rule", message, place, mend, "sampled")


def _overruns(knowledge: BotKnowledge, jobs: Sequence[Job]) -> Iterator[Finding]:
    section = knowledge.engine.spec
    if not (section.lesson_minutes and section.seconds_per_turn):
        return
    for job in jobs:
        late = job.tally.longer_than(section.lesson_minutes * 60 / section.seconds_per_turn)
        if job.run.bots == "greedy" and late.interval[0] > 0.1:
            message = f"{late} of {_among(job)} outlast the {section.lesson_minutes}-minute lesson"
            mend = "lower the costs or the goal; `deckgen balance` can search for a length."
            place = value_at(knowledge.engine.deck.source, "rules", "lesson_minutes") or section
            yield Finding("warning", "too-long", message, place.place, mend, "sampled")
