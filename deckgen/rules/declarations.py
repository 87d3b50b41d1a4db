"""Check the piles, counters and names that rules declare, before any formula uses them."""

from collections.abc import Iterable

from deckgen.diagnostics import Place, Problems, suggest
from deckgen.rules.model import Design, Rules
from deckgen.rules.names import PLAYER_PARTS, RESERVED
from deckgen.rules.schema import Counter, Pile
from deckgen.source.values import Text


def check_declarations(rules: Rules, problems: Problems) -> bool:
    """Whether they are sound enough for formulas to be checked against them."""
    found = Problems()
    _Declarations(rules, found).check()
    problems.extend(found.diagnostics)
    return not found.has_errors


class _Declarations:
    def __init__(self, rules: Rules, problems: Problems) -> None:
        self.rules, self.spec, self.problems = rules, rules.spec, problems

    def check(self) -> None:
        players = self.spec.players
        if players.min > players.max:
            self.invalid("`min` is more than `max`", players.place, "swap them.")
        for name, pile in self.spec.piles.items():
            self.new_name(name, self.rules.numbers)
            self.pile(name, pile)
        for name, counter in self.spec.counters.items():
            self.new_name(name, [*self.rules.numbers, *self.spec.piles])
            self.counter(counter)
        unplaced = [design for design in self.rules.designs if not design.behaviour.starts_in]
        if unplaced and ("deck" not in self.spec.piles or self.is_special("deck")):
            message = f"`{unplaced[0].id}` has no pile to start in"
            mend = "declare a shared pile `deck` with no limit, or give the card `starts_in`."
            self.invalid(message, unplaced[0].place, mend)
        for design in self.rules.designs:
            self.design(design)

    def invalid(self, message: str, place: Place, mend: str) -> None:
        self.problems.error("invalid", message, place, mend)

    def known(self, name: Text | None, what: str, known: Iterable[str]) -> bool:
        if name is not None and name not in (known := list(known)):
            message = f"there is no {what} `{name}`"
            self.problems.error("unknown-name", message, name.place, suggest(name, known))
            return False
        return name is not None

    def new_name(self, name: Text, taken: Iterable[str]) -> None:
        if name in (*taken, *RESERVED, *PLAYER_PARTS):
            message = f"`{name}` already means something else"
            self.problems.error("duplicate", message, name.place, "choose another name.")

    def is_special(self, name: str) -> bool:
        pile = self.rules.piles.get(name)
        return pile is not None and bool(pile.per or pile.limit)

    def pile(self, name: str, pile: Pile) -> None:
        self.known(pile.per, "trait", ["player", *self.rules.traits])
        if pile.seen_by == "owner" and pile.per != "player":
            self.invalid("this pile has no owner to see it", pile.place, "add `per: player`.")
        for limit in pile.limit:
            self.known(limit.of, "card or kind", self.rules.labels)
        source = pile.refill_from
        if source and self.known(source, "pile", self.spec.piles):
            if self.spec.piles[source].per not in (None, pile.per):
                mend = "refill from a shared pile, or give both piles the same `per`."
                self.invalid(f"it is not clear whose `{source}` this is", source.place, mend)
            if source == name:
                mend = "name the pile that its cards end up in, such as `discard`."
                self.invalid("a pile cannot be refilled from itself", source.place, mend)
            if pile.limit:
                message = "a pile with a limit cannot be refilled"
                self.invalid(message, source.place, "remove `limit` or `refill_from`.")

    def counter(self, counter: Counter) -> None:
        self.known(counter.holds, "type", ["number", "yes-no", "player", *self.rules.traits])
        numeric = counter.model_fields_set & {"start", "min", "max"}
        if counter.holds not in (None, "number") and numeric:
            message = "only a counter that holds a number has `start`, `min` or `max`"
            self.invalid(message, counter.place, "give it its first value in `setup`, with `set`.")
        bounds = [n for n in (counter.min, counter.start, counter.max) if n is not None]
        if bounds != sorted(bounds):
            message = f"this counter starts at {counter.start}, outside its `min` and `max`"
            self.invalid(message, counter.place, "give a `start` between them.")

    def design(self, design: Design) -> None:
        behaviour, piles = design.behaviour, self.rules.piles
        if design.id in self.rules.kinds and len(self.rules.labels[design.id]) > 1:
            message = f"`{design.id}` is both a card and a kind, so `is {design.id}` is ambiguous"
            self.problems.error("duplicate", message, design.place, "rename one of them.")
        start = behaviour.starts_in
        if start and self.known(start, "pile", piles) and self.is_special(start):
            mend = "start them in a shared pile with no limit, and deal them in `setup`."
            self.invalid(f"cards cannot start in `{start}`", start.place, mend)
        for name in (behaviour.discard_to, behaviour.plays_to):
            if name and self.known(name, "pile", piles) and piles[name].per not in (None, "player"):
                mend = "name a shared pile or a player's pile, and use `move` for the rest."
                self.invalid(f"it is not clear which `{name}` this is", name.place, mend)
        discard = self.rules.piles.get(behaviour.discard_to or "discard")
        if discard and discard.limit:
            mend = "remove the limit, or discard to another pile."
            self.invalid("a discard pile cannot have a limit", discard.limit[0].place, mend)
        for name in behaviour.stands_for:
            self.known(name, "card or kind", self.rules.labels)
        if reaction := behaviour.reaction:
            for name in (*reaction.before, *reaction.after):
                self.known(name, "card or kind", self.rules.labels)
            if bool(reaction.before) == bool(reaction.after):
                mend = "name the cards that it answers under one of them."
                self.invalid("a reaction needs either `before` or `after`", reaction.place, mend)
            if getattr(self.rules.piles.get("hand"), "per", None) != "player":
                mend = "declare it: `hand: {per: player, seen_by: owner}`."
                self.invalid("reactions are played from the pile `hand`", reaction.place, mend)
