"""Prove that a card, a reaction or an ending can never come into play."""

from collections.abc import Iterator

from deckgen.playtest.findings import Finding, place_of
from deckgen.playtest.proofs.bounds import FALSE, TRUE, Bounds
from deckgen.playtest.proofs.outline import Outline, scripts_of
from deckgen.rules import steps
from deckgen.rules.model import BOX


def unreached(outline: Outline) -> Iterator[Finding]:
    section, deck = outline.spec, outline.deck
    endings = [
        condition.when for condition in (section.win, section.lose, section.end) if condition
    ]
    endings += [section.rounds.until] if section.rounds and section.rounds.until else []
    read = outline.piles_in([*endings, *(rank.most or rank.fewest for rank in section.ranking)])
    reported: set[str] = set()
    for design in outline.designs:
        behaviour = design.behaviour
        pile = behaviour.first_pile
        is_meant_to_stay = pile == BOX and not scripts_of(design)
        if (behaviour.min_players or 0) > section.players.max and BOX not in outline.touched:
            message = f"`{design.id}` needs more players than the game allows, so it is never used"
            place = place_of(deck, design.id, "min_players")
            yield Finding("error", "unreachable-card", message, place, "lower `min_players`.")
        elif not (is_meant_to_stay or pile in outline.touched | read | reported):
            reported.add(pile)
            message = f"`{design.id}` can never be reached: no rule takes cards from `{pile}`"
            mend = (
                "draw or deal from that pile; for a card that is only read, say `starts_in: box`."
            )
            place = place_of(deck, design.id, "starts_in")
            yield Finding("error", "unreachable-card", message, place, mend)
    for name in section.routines.keys() - outline.routines:
        message = f"no rule runs the routine `{name}`"
        mend = f"add `run: {name}` where it belongs, or remove it."
        yield Finding("warning", "unused-rule", message, name.place, mend)


def dead_end(outline: Outline, step: steps.Step, inner: steps.Script | None) -> str | None:
    """Why play cannot enter a list inside a step or, with no list, cannot get past the step."""

    def always(formula: steps.Formula, truth: object) -> bool:
        term, counts = outline.terms[formula], outline.spec.players.counts
        return all(Bounds(outline, players).of(term) == truth for players in counts)

    if inner is None and isinstance(step, steps.Leaving):
        return f"nothing follows `{step.verb()}`"
    if isinstance(step, steps.If) and inner and step.else_ and inner[0] is step.else_[0]:
        return "its condition is always true" if always(step.if_, TRUE) else None
    test = next(
        filter(None, map(vars(step).get, ("if_", "while_") if inner else ("require",))), None
    )
    return (
        "nothing in the rules can make its condition true" if test and always(test, FALSE) else None
    )


def reactions(bounds: Bounds) -> Iterator[Finding]:
    outline, rules = bounds.outline, bounds.rules
    plays = [step for step in outline.steps if isinstance(step, steps.Play | steps.Tricks)]

    def is_played(number: int) -> bool:
        design = rules.designs[number]
        has_use = design.behaviour.when_played is not None or design.behaviour.plays_to
        is_allowed = (
            (has_use or step.to)
            and (step.where is None or bounds.of(outline.terms[step.where], number) != FALSE)
            for step in plays
        )
        return design.copies > 0 and (design.behaviour.reaction is not None or any(is_allowed))

    for design in outline.designs:
        reaction = design.behaviour.reaction
        for label in (*reaction.before, *reaction.after) if reaction else ():
            if not any(map(is_played, rules.labels[label])):
                message = f"this reacts to `{label}`, but no such card can ever be played"
                mend = "name a card that has `when_played` and at least one copy."
                yield Finding("error", "dead-reaction", message, label.place, mend)


def endings(bounds: Bounds) -> Iterator[Finding]:
    outline, section = bounds.outline, bounds.outline.spec
    verbs = {type(step) for step in outline.steps}
    conditions = {"win": section.win, "end": section.end}

    def never_holds(key: str, at: Bounds) -> bool:
        condition = conditions[key]
        return condition is None or at.of(outline.terms[condition.when]) == FALSE

    def is_for_other_counts(key: str) -> bool:
        """A game may have an ending for some player counts only, if it has another for the rest."""
        has_another = (
            verbs & {steps.Win, steps.Lose, steps.EndGame, steps.GoOut}
            or section.rounds
            or section.lose
            or not all(never_holds(other, bounds) for other in conditions)
        )
        elsewhere = (never_holds(key, Bounds(outline, n)) for n in section.players.counts)
        return bool(has_another) and not all(elsewhere)

    for key, condition in conditions.items():
        if condition and never_holds(key, bounds) and not is_for_other_counts(key):
            message = (
                f"{bounds.at_count}, nothing in the rules can ever make this `{key}` come true"
            )
            mend = "add a step that moves toward it, or ask for something within reach."
            place = condition.when.place or condition.place
            yield Finding("error", f"unreachable-{key}", message, place, mend)
    ends = section.end or section.rounds or verbs & {steps.EndGame, steps.GoOut}
    if not (
        section.win
        or section.lose
        or verbs & {steps.Win, steps.Lose}
        or (ends and (section.ranking or section.cooperative))
    ):
        mend = "add `ranking:`, to say who is ahead." if ends else "add `win:` and a condition."
        place = section.end.place if section.end else section.place
        yield Finding("error", "unreachable-win", "these rules give no way to win", place, mend)
