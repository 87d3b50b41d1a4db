"""Piles that run out, when the rules do not seem to expect it."""

from collections.abc import Iterator, Sequence

from deckgen.playtest.findings import Finding, sampled
from deckgen.playtest.proofs.outline import Outline, formulas_of, piles_holding, steps_from
from deckgen.playtest.tally import SURE, Share
from deckgen.playtest.workers import Job
from deckgen.rules import steps
from deckgen.rules.steps import Formula

# The share of games that must surely be touched.
NOW_AND_THEN = 0.03
# Where a game is meant to run down, the share of all turns that must find the pile empty.
MOST_TURNS = 0.5


def empty_piles(outline: Outline, jobs: Sequence[Job]) -> Iterator[Finding]:
    """One finding for a pile, however many steps take from it."""
    worst: dict[str, tuple[int, Finding]] = {}
    for number, landmark in enumerate(outline.engine.program.landmarks):
        step = landmark.subject
        if landmark.kind != "empty" or not isinstance(
            step, steps.Deal | steps.Draw | steps.Transfer
        ):
            continue
        names = sorted(piles_holding(outline.terms[step.from_]))
        # To take what another player has, if anything, is an ordinary rule.
        if not names or (isinstance(step, steps.Transfer) and outline.rules.is_owned(names[0])):
            continue
        for job in jobs:
            tries = job.tally.found_empty[number]
            if tries > worst.get(names[0], (0,))[0] and (
                said := _harm(outline, job, number, names[0])
            ):
                worst[names[0]] = (
                    tries,
                    sampled("empty-pile", said, step.place, _mend(outline, step, names[0])),
                )
    return (finding for _, finding in worst.values())


def _harm(outline: Outline, job: Job, landmark: int, pile: str) -> str | None:
    tally, step = job.tally, outline.engine.program.landmarks[landmark].subject
    assert isinstance(step, steps.Step)
    is_deal, is_foreseen = isinstance(step, steps.Deal), _is_foreseen(outline, step, pile)
    if is_deal and not (is_foreseen and _is_in_play(outline, step)):
        games, what = tally.reached[landmark], f"players were dealt short, as `{pile}` had run out,"
    elif not is_foreseen or tally.found_empty[landmark] > MOST_TURNS * tally.watched_turns > 0:
        games, what = tally.kept_trying[landmark], f"players kept drawing from an empty `{pile}`"
    else:
        return None
    is_often = Share(games, tally.watched).within(SURE)[0] > NOW_AND_THEN
    return f"{what} in {games} of {tally.watched} {job.among}" if is_often else None


def _is_in_play(outline: Outline, step: steps.Step) -> bool:
    """Whether it comes in somebody's turn, and so is not the deal that begins a game or round."""
    spec = outline.spec
    turns = [
        s.turns if isinstance(s, steps.Turns) else s.then
        for s in outline.steps
        if isinstance(s, steps.Turns | steps.Tricks)
    ]
    scripts = [spec.turn, spec.end_of_turn, *turns, *outline.card_scripts]
    return any(step is each for each in steps_from(scripts, spec))


def _is_foreseen(outline: Outline, step: steps.Step, pile: str) -> bool:
    """Whether play goes on until this pile is empty, or the hands that it fills are."""
    stops: list[Formula | None] = [*outline.stops, *outline.aims]
    endings: list[Formula | None] = [*outline.stops]
    hands = outline.filled_by([step]) - outline.filled_by([])
    for each in outline.steps:
        if isinstance(each, steps.Turns):
            endings.append(each.until)
        elif isinstance(each, steps.Tricks) and each.takes_all:
            hands_played = piles_holding(outline.terms[each.from_])
            if hands & hands_played and any(
                step is s for s in steps_from([each.then], outline.spec)
            ):
                return True
        elif isinstance(each, steps.If | steps.GoOut):
            leaves = steps.Win | steps.Lose | steps.EndGame | steps.EndPhase | steps.EndRound
            if any(isinstance(s, leaves | steps.GoOut) for s in steps.walk([each])):
                endings += [formula for _, formula in formulas_of(each)]
    return pile in _counted(outline, stops + endings) or bool(hands & _counted(outline, endings))


def _counted(outline: Outline, formulas: Sequence[Formula | None]) -> set[str]:
    counts = (part for part in outline.parts(formulas) if part.op in ("size", "can_draw"))
    return {name for part in counts for name in piles_holding(part.args[0])}


def _mend(outline: Outline, step: steps.Step, pile: str) -> str:
    piles, spec = outline.rules.piles, outline.spec
    if (
        not any(d.behaviour.first_pile == pile for d in outline.designs)
        and pile not in outline.filled
    ):
        return f"no card gets into it. Give cards `starts_in: {pile}`, or name another pile."
    if stock := piles[pile].refill_from:
        return (
            f"`{stock}`, which refills it, runs out too. Add more copies, see that used cards go "
            f"to `{stock}`, or limit how many a player may keep."
        )
    is_gathered = any(isinstance(each, steps.Gather) for each in outline.steps)
    if spec.rounds and (spec.rounds.count or spec.rounds.until) and not is_gathered:
        return f"begin each round with `gather: {pile}` and `shuffle: {pile}`, or add more copies."
    if isinstance(step, steps.Deal) and not _is_in_play(outline, step):
        return "deal fewer cards, add more copies, or allow fewer players."
    refill = "give it `refill_from: discard`, " if "discard" in piles and pile != "discard" else ""
    return f"{refill}add more copies, or end the game when `{pile}` runs out."
