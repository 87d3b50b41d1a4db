"""How games come out: over at once, won from one seat, or tied."""

from collections.abc import Iterator, Sequence

from deckgen.diagnostics import Place
from deckgen.playtest.findings import Finding, sampled
from deckgen.playtest.proofs.bounds import TRUE, Bounds
from deckgen.playtest.proofs.outline import Outline, formulas_of
from deckgen.playtest.roles import is_cooperative
from deckgen.playtest.tally import SURE, Share
from deckgen.playtest.workers import Job
from deckgen.rules import steps
from deckgen.rules.schema import Condition

# A lucky deal may end a game early. It is a flaw once it surely happens in this share of them.
OFTEN = 0.2
# A seat's odds of winning must be FAR from even, and surely more than BEYOND. With two players,
# that is a rate of 75%, and surely over 67%.
FAR, BEYOND = 3, 2
# Less will do where the set-up has a step for one player alone, which is usually a slip.
FAR_WITH_CAUSE, BEYOND_WITH_CAUSE = 1.5, 1
NEARLY_ALWAYS = 0.9
# Games in which a seat must never have had a turn.
NEVER = 10


def decided_at_once(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    has_turns = not outline.spec.rounds or any(
        isinstance(step, steps.Turns | steps.Tricks) or outline.engine.checked.asks(step)
        for step in outline.steps
    )
    for job in jobs if has_turns else ():
        tally = job.tally
        short = Share(tally.cut_short.total(), tally.watched)
        if short.within(SURE)[0] > OFTEN and _benched(job) is None:
            who = "everyone has had a turn" if job.run.players > 1 else "a second turn"
            message = f"the game is over before {who}, in {short.hits} of {short.tries} {job.among}"
            landmark = tally.cut_short.most_common(1)[0][0]
            place, mend = _early_ending(outline, job.run.players, landmark)
            yield sampled("decided-at-once", message, place, mend)


def _early_ending(outline: Outline, players: int, landmark: int | None) -> tuple[Place, str]:
    spec = outline.spec
    if landmark is None:
        mend = "see that the turns do not stop as they begin: look at `until`, `each` and `go_out`."
        turns = (
            s for s in outline.steps if isinstance(s, steps.Turns | steps.Tricks | steps.GoOut)
        )
        step = next(turns, None)
        until = step.until if isinstance(step, steps.Turns) else None
        return (until and until.place) or (step.place if step else spec.play_place), mend
    ending = outline.engine.program.landmarks[landmark].subject
    if not isinstance(ending, Condition):
        mend = f"put this `{ending.verb()}` under a condition that takes several turns to meet."
        return ending.place, mend
    key = "win" if ending is spec.win else "lose" if ending is spec.lose else "end"
    is_certain = Bounds(outline, players).of(outline.terms[ending.when]) == TRUE
    when = "is always true" if is_certain else "holds after the set-up, or after a turn or so"
    mend = (
        f"this `{key}` {when}. Check which way it compares, and ask for more, or deal differently."
    )
    return ending.when.place or ending.place, mend


def _benched(job: Job) -> int | None:
    """A seat that never has a turn, though there are turns enough to go round."""
    tally = job.tally
    is_long = tally.watched >= NEVER and tally.length(0.5) >= job.run.players
    return next((seat for seat, n in tally.idle.items() if n == tally.watched and is_long), None)


def never_plays(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    for job in jobs:
        if (seat := _benched(job)) is not None:
            message = f"seat {seat + 1} never had a turn, in {job.tally.watched} {job.among}"
            place, mend = outline.spec.play_place, "see that turns go round to every player."
            if step := _takes_turns_away(outline, job):
                place = step.place
                mend = f"this `{step.verb()}` keeps the turn from them: put it under an `if`, or "
                mend += "remove it. Turns pass to the left by themselves."
            yield sampled("seat-advantage", message, place, mend)


def _takes_turns_away(outline: Outline, job: Job) -> steps.Step | None:
    """Of the steps that change whose turn it is, the one that most games came to."""
    landmarks = outline.engine.program.landmarks
    games = {id(each.subject): job.tally.reached[n] for n, each in enumerate(landmarks)}
    spec = outline.spec
    always = [step for script in spec.main_scripts for step in script]
    always += [s for step in always if isinstance(step, steps.Turns) for s in step.turns]
    changes = steps.NextTurn | steps.Skip | steps.GoOut | steps.Reverse | steps.Lose
    found = [step for step in (*always, *outline.steps) if isinstance(step, changes)]
    return max(found, key=lambda step: games.get(id(step), job.tally.watched), default=None)


def seat_advantage(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    """The seat that is furthest from its share. Games that all win say nothing about seats."""
    found = []
    has_cause = any(_for_first_player(outline.spec.setup, outline))
    far, beyond = (FAR_WITH_CAUSE, BEYOND_WITH_CAUSE) if has_cause else (FAR, BEYOND)
    for job in jobs:
        tally, players = job.tally, job.run.players
        shares = [
            Share(tally.seat_wins[n] - tally.tied, tally.won - tally.tied) for n in range(players)
        ]
        even = sum(share.rate for share in shares) / players
        for seat, share in enumerate(shares if 0 < even < 1 else ()):
            low, high = share.within(SURE)
            is_ahead = share.rate >= _at_odds(even, far) and low > _at_odds(even, beyond)
            is_behind = share.rate <= _at_odds(even, 1 / far) and high < _at_odds(even, 1 / beyond)
            if is_ahead or is_behind:
                message = (
                    f"seat {seat + 1} won {share} of {share.tries} {job.among}"
                    f"{', leaving out ties' * bool(tally.tied)}, where {even:.0%} would be even"
                )
                # Of two seats that mirror each other, the winning one is easier to understand.
                found.append(((round(abs(share.surprise(even)), 6), is_ahead), message, job))
    if found:
        _, message, job = max(found, key=lambda each: each[0])
        yield sampled("seat-advantage", message, *_uneven_rule(outline, job))


def _at_odds(even: float, times: float) -> float:
    return even * times / (1 - even + even * times)


def _uneven_rule(outline: Outline, job: Job) -> tuple[Place, str]:
    spec = outline.spec
    if step := next(_for_first_player(spec.setup, outline), None):
        mend = "in the set-up, this is for the first player alone. Put it under `each_player`, or "
        return step.place, mend + "give the others something to match."
    formulas = [formula for step in outline.steps for _, formula in formulas_of(step)]
    for formula in (*formulas, *outline.aims):
        if formula.place and any(part.op == "seat" for part in outline.parts([formula])):
            return formula.place, "this rule treats the seats differently. Make it even."
    for phase in spec.phases.values():
        step = next(_for_first_player(phase.do, outline), None)
        if step and spec.rounds and (spec.rounds.dealer == "stays" or not spec.rounds.until):
            mend = "in a phase, this is for the player on the dealer's left alone. Put it under "
            return step.place, mend + "`each_player`, or let everyone deal in turn."
    if (step := _takes_turns_away(outline, job)) and isinstance(step, steps.NextTurn):
        return step.place, "this `next_turn` may give one player most of the turns. Make it rarer."
    mend = (
        "the order of play decides the game. Give everyone as many turns, with `end` and "
        "`ranking`; give later seats a head start; or add more luck or choice."
    )
    return outline.goal_place, mend


def _for_first_player(script: steps.Script, outline: Outline) -> Iterator[steps.Step]:
    """Steps that give `me` cards or points, outside any that go round the table."""
    for step in script:
        if isinstance(step, steps.Draw | steps.Transfer | steps.Add | steps.Set):
            targets = [
                *getattr(step, "add", ()),
                *getattr(step, "set", ()),
                getattr(step, "to", None),
            ]
            if any((part.op, part.name) == ("variable", "me") for part in outline.parts(targets)):
                yield step
        elif isinstance(step, steps.If | steps.Repeat | steps.While):
            for inner in steps.scripts_in(step):
                yield from _for_first_player(inner, outline)


def always_tied(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    """Every sort of bot must tie, for two copies of one bot may simply mirror each other."""
    for job in () if is_cooperative(outline.engine) else jobs:
        same = [other.tally for other in jobs if other.run.players == job.run.players]
        tied = Share(sum(each.tied for each in same), sum(each.games for each in same))
        is_usual = all(each.tied >= NEARLY_ALWAYS * each.endings["finished"] for each in same)
        if job.run.players > 1 and is_usual and tied.within(SURE)[0] > 0.5:
            message = f"everyone tied in {tied.hits} of {tied.tries} {job.run.players}-player games"
            yield sampled("always-tied", message, *_level_measure(outline, job.run.players))


def _level_measure(outline: Outline, players: int) -> tuple[Place, str]:
    spec = outline.spec
    if not (spec.ranking and (formula := spec.ranking[0].most or spec.ranking[0].fewest)):
        mend = (
            "name only the winner here. If all are meant to win together, say `cooperative: yes`."
        )
        return outline.goal_place, mend
    parts = list(outline.parts([formula]))
    least, most = Bounds(outline, players).of(outline.terms[formula])
    changes = [step for step in outline.steps if isinstance(step, steps.Add)]
    counters = {part.name for part in parts if part.op == "counter"}
    if least == most:
        names = ", ".join(f"`{name}`" for name in sorted(counters)) or "it"
        mend = f"no rule changes {names}. Add a step that does, or rank by something else."
    elif not any((part.op, part.name) == ("variable", "me") for part in parts):
        mend = (
            "this is the same for everyone, as it says nothing about `me`. Rank by each player's "
            "own score or, if they play together, say `cooperative: yes`."
        )
    else:
        mend = "everyone ends with the same here. Rank by something in which players differ"
        scoring = (s for s in changes if counters & {p.name for p in outline.parts(s.add)})
        step = next(scoring, None)
        mend += f", or see who gets the points on line {step.place.line}." if step else "."
    return formula.place or spec.place, mend
