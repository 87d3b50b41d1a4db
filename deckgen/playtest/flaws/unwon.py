"""Games that no bot has won. That says little about the game until a win has been looked for."""

from collections.abc import Iterator
from dataclasses import replace

from deckgen.diagnostics import DeckError, Problems
from deckgen.engine.event_log import EventLog
from deckgen.engine.records import Replay, record_of
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.findings import Finding
from deckgen.playtest.games import Run
from deckgen.playtest.proofs.outline import Outline
from deckgen.playtest.referee import referee_of
from deckgen.playtest.verdict import is_unending
from deckgen.playtest.winning import Search, search_for_win
from deckgen.playtest.workers import Job, Workers
from deckgen.source.files import find_beside

# Bots go on for so many games, or so many turns and decisions.
GAMES_WITHOUT_A_WIN, EFFORT = 1000, 100_000
# Games that do not end are slow, so fewer of them must do.
ENDLESS_GAMES_WITHOUT_A_WIN = 20


def unwon(knowledge: BotKnowledge, jobs: list[Job], workers: Workers) -> list[Finding]:
    """`hard-to-win` or `never-won`, for the first player count that earns it. Adds to `jobs`."""
    faults: list[Finding] = []
    recorded = {game.board.players: game for game in _recorded_wins(knowledge, faults)}
    hard: Finding | None = None
    seed = jobs[0].run.seed
    for players in dict.fromkeys(job.run.players for job in jobs):
        if any(job.tally.won for job in jobs if job.run.players == players):
            continue
        # Once the game is known to be hard, a search is quicker than many more lost games.
        is_patient = not (hard or players in recorded or _has_stalled(jobs))
        if is_patient and _is_won_at_length(jobs, players, workers):
            continue
        if _has_stalled(jobs) and not (hard or _may_need_a_plan(knowledge, jobs)):
            return faults
        search = Search(recorded.get(players))
        search = search if search.win else search_for_win(knowledge, players, seed)
        if _has_stalled(jobs):
            run = Run(players, "greedy", ENDLESS_GAMES_WITHOUT_A_WIN, seed, most_won=1)
            if not search.win or (not hard and workers.finish([run])[0].tally.won):
                return faults
        if search.win:
            hard = hard or _hard_to_win(knowledge, jobs, search.win, players in recorded)
        elif is_patient or not _is_won_at_length(jobs, players, workers):
            return [*faults, _never_won(knowledge, jobs, players, search)]
    return [*faults, hard] if hard else faults


def _has_stalled(jobs: list[Job]) -> bool:
    return any(job.tally.stuck or is_unending(job) for job in jobs)


def _may_need_a_plan(knowledge: BotKnowledge, jobs: list[Job]) -> bool:
    """Whether games may be running on only because the bots cannot find the way to win.

    Rivals who hold each other up for ever are not excused by a game in which they all help.
    """
    is_all_aimless = not any(job.tally.stuck or job.tally.won for job in jobs)
    return is_all_aimless and referee_of(knowledge).is_cooperative


def _recorded_wins(knowledge: BotKnowledge, faults: list[Finding]) -> Iterator[EventLog]:
    """Those that are wins under the rules as they now stand. The others join `faults`."""
    engine = knowledge.engine
    mend = "play a win with `deckgen play --record`, and name that file; or remove this."
    for name in engine.spec.recorded_win:
        problems = Problems()
        try:
            path = find_beside(name, problems, engine.deck.folder)
            if path is None:
                raise problems.as_error()
            game = Replay(path, engine).play()
            why = "" if game.winners else "nobody wins it"
        except DeckError as error:
            why = error.diagnostics[0].message
        if why:
            message = f"`{name}` does not show a win: {why}"
            faults.append(Finding("warning", "record", message, name.place, mend, "witnessed"))
        else:
            yield game


def _is_won_at_length(jobs: list[Job], players: int, workers: Workers) -> bool:
    """Let both bots go on trying. A run in which nobody wins takes the place of the shorter one."""

    def longer_run(bots: BotName) -> Job:
        games = GAMES_WITHOUT_A_WIN
        run = Run(players, bots, games, jobs[0].run.seed, False, games // 100 + 1, most_won=1)
        return workers.finish([replace(run, most_effort=EFFORT)])[0]

    def put_first(longer: Job) -> None:
        same = (players, longer.run.bots, False)
        jobs[:] = [
            longer,
            *(j for j in jobs if (j.run.players, j.run.bots, j.run.challenge) != same),
        ]

    runs = (job for job in jobs if job.run.is_plain and job.run.players == players)
    earlier = next((job for job in runs if job.run.bots == "greedy"), None)
    is_long = earlier is not None and earlier.tally.games >= GAMES_WITHOUT_A_WIN
    sensible = earlier if earlier and is_long else longer_run("greedy")
    if sensible.tally.won:
        return True
    # Looking one move ahead can steer away from the only way to win.
    is_sound = not (sensible.tally.stuck or is_unending(sensible))
    if is_sound and (lucky := longer_run("random")).tally.won:
        if is_long:
            put_first(lucky)
        return True
    put_first(sensible)
    return False


def _bots_lost(jobs: list[Job], players: int) -> str:
    games = sum(job.tally.games for job in jobs if job.run.players == players)
    return f"bots won none of {games:,} games with {players} player{'s' if players > 1 else ''}"


def _hard_to_win(
    knowledge: BotKnowledge, jobs: list[Job], game: EventLog, is_recorded: bool
) -> Finding:
    how = "your recorded game shows" if is_recorded else "a search with every card open found"
    message = f"{_bots_lost(jobs, game.board.players)}, but {how} a win in {game.turns:,} turns"
    mend = (
        "people who plan ahead may well win. Try it with `deckgen play`; then make winning easier, "
        "or add `accept: hard-to-win` to the rules."
    )
    place = Outline(knowledge.engine).goal_place
    return Finding("warning", "hard-to-win", message, place, mend, "witnessed", record_of(game))


def _never_won(knowledge: BotKnowledge, jobs: list[Job], players: int, search: Search) -> Finding:
    deals = f"{search.deals:,} deal{'s' if search.deals > 1 else ''}"
    searched = (
        f"a search of {deals} with every card open found no win either, though it could not try "
        "every way to play"
    )
    if search.exhausted >= search.deals - 1 > 0:
        searched = f"in {search.exhausted:,} deals, every way to play was tried, and none wins"
    mend = (
        "make winning easier, or let the game go on for longer. If you know how to win, save a "
        "game with `deckgen play --record win.json`, and add `recorded_win: win.json` to the rules."
    )
    message = f"no win is known: {_bots_lost(jobs, players)}, and {searched}"
    return Finding(
        "error", "never-won", message, Outline(knowledge.engine).goal_place, mend, "sampled"
    )
