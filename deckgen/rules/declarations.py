"""Check the piles, counters and names that rules declare, before any formula uses them."""

from collections.abc import Iterable

from deckgen.diagnostics import Place, Problems, suggest
from deckgen.rules.model import Design, Rules
from deckgen.rules.names import PLAYER_PARTS, RESERVED, Names
from deckgen.rules.schema import Counter, Definition, Pile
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
            self.counter(name, counter)
        for name, definition in self.spec.terms.items():
            rules = self.rules
            self.new_name(name, [*rules.numbers, *rules.piles, *rules.counters, *rules.fields])
            self.definition(definition)
        for routine in self.spec.routines.values():
            self.given(routine.given)
        for trait, values in self.spec.order.items():
            self.order(trait, values)
        self.play()
        unplaced = [design for design in self.rules.designs if not design.behaviour.starts_in]
        if unplaced and ("deck" not in self.spec.piles or self.is_special("deck")):
            message = f"`{unplaced[0].id}` has no pile to start in"
            mend = "declare a shared pile `deck` with no limit, or give the card `starts_in`."
            self.invalid(message, unplaced[0].place, mend)
        for design in self.rules.designs:
            self.design(design)

    def play(self) -> None:
        spec = self.spec
        if spec.teams and (spec.cooperative or spec.teams > spec.players.min):
            message = "there are more teams than players"
            mend = "raise the `min` of `players`, or have fewer teams."
            if spec.cooperative:
                message, mend = "a cooperative game has just one team", "remove `teams`."
            self.invalid(message, spec.players.place, mend)
        if spec.rounds and spec.turn:
            mend = "move the turn's steps into a phase, under `turns:`."
            self.invalid("rules have either `turn` or `rounds`", spec.rounds.place, mend)
        if spec.rounds and not spec.rounds.phases:
            self.invalid("a round needs a phase", spec.rounds.place, "add one under `phases:`.")
        if spec.rounds and spec.first and spec.first.place:
            mend = "give `first` to the `turns` or `tricks` step, or `set` the `dealer` in `setup`."
            self.invalid("with rounds, the dealer's left starts", spec.first.place, mend)

    def definition(self, definition: Definition) -> None:
        self.given(definition.given)
        conditions = [condition.text for condition in definition.cases]
        if bool(definition.is_) == bool(conditions):
            mend = "give it a formula under `is`, or conditions and their values under `cases`."
            self.invalid("a term needs either `is` or `cases`", definition.place, mend)
        elif conditions and conditions[-1] != "otherwise":
            mend = "end them with one such as `otherwise: 0`."
            self.invalid("these cases may leave the term with no value", definition.place, mend)

    def given(self, given: dict[Text, Text]) -> None:
        for name, type_ in given.items():
            if name in RESERVED:
                mend = f"give it a name, as in `given: {{chosen: {type_}}}`."
                self.invalid(f"`{name}` already means something else", name.place, mend)
            if not Names(self.rules).given_type(type_):
                types = ["card", "cards", "player", "players", "number", "decimal", "yes-no"]
                self.known(type_, "type", [*types, *self.rules.traits])

    def order(self, trait: Text, values: tuple[Text, ...]) -> None:
        if not self.known(trait, "trait", self.rules.traits):
            return
        for index, value in enumerate(values):
            if self.known(value, trait, self.rules.traits[trait]) and value in values[:index]:
                self.invalid(f"`{value}` is listed twice", value.place, "remove one.")
        used = {design.facts.get(trait) for design in self.rules.designs if design.copies}
        if left_out := [v for v in self.rules.traits[trait] if v in used and v not in values]:
            mend = "list every value, from the lowest to the highest."
            self.invalid(f"this order leaves out `{left_out[0]}`", trait.place, mend)

    def owner(self, name: str, declared: Pile | Counter) -> None:
        if self.rules.is_per_team(name) and not self.rules.teams:
            self.invalid("this game has no teams", declared.place, "add `teams: 2` to the rules.")
        self.known(declared.per, "trait", ["player", "team", *self.rules.traits])
        if declared.seen_by in ("owner", "others") and not self.rules.is_owned(name):
            what = "pile" if isinstance(declared, Pile) else "counter"
            message = f"this {what} has no owner to see it"
            self.invalid(message, declared.place, "add `per: player`.")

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
        return pile is not None and bool(pile.per or pile.limit or pile.many)

    def pile(self, name: str, pile: Pile) -> None:
        self.owner(name, pile)
        if pile.seen_by == "others" and self.rules.is_per_team(name):
            self.invalid("only a player's own pile can face away", pile.place, "use `per: player`.")
        if pile.many and (pile.per or name in ("hand", "discard")):
            self.invalid("this pile cannot also be `many`", pile.place, "remove `many`.")
        if pile.columns and pile.layout != "grid":
            self.invalid("only a grid has columns", pile.place, "add `layout: grid`.")
        if pile.refill_keeps and not pile.refill_from:
            self.invalid("nothing refills this pile", pile.place, "add `refill_from`.")
        for limit in pile.limit:
            self.known(limit.of, "card or kind", self.rules.labels)
        source = pile.refill_from
        if source and self.known(source, "pile", self.spec.piles):
            if self.spec.piles[source].per not in (None, pile.per) or self.spec.piles[source].many:
                mend = "refill from a shared pile, or give both piles the same `per`."
                self.invalid(f"it is not clear whose `{source}` this is", source.place, mend)
            if source == name:
                mend = "name the pile that its cards end up in, such as `discard`."
                self.invalid("a pile cannot be refilled from itself", source.place, mend)
            if pile.limit:
                message = "a pile with a limit cannot be refilled"
                self.invalid(message, source.place, "remove `limit` or `refill_from`.")

    def counter(self, name: str, counter: Counter) -> None:
        self.owner(name, counter)
        types = ["number", "decimal", "yes-no", "player", "card"]
        self.known(counter.holds, "type", [*types, *self.rules.traits])
        if counter.lasts == "round" and not self.spec.rounds:
            self.invalid("these rules have no `rounds`", counter.place, "remove `lasts`.")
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
            if not (name and self.known(name, "pile", piles)):
                continue
            if piles[name].per not in (None, "player") or piles[name].many:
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
