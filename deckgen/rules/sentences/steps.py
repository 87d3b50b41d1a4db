"""Steps as an outline of sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import assert_never

from deckgen.messages import messages
from deckgen.rules import steps
from deckgen.rules.checks import CheckedRules
from deckgen.rules.sentences.phrases import Phrases, is_me, label_tested, words
from deckgen.rules.sentences.voice import Outline, OutlineItem, Voice
from deckgen.rules.steps import Formula
from deckgen.rules.terms import TRUTH, Term
from deckgen.source.schema import Prose

SENTENCES = messages(
    "sentence",
    {
        "shuffle": "Shuffle {pile}.",
        "deal": "Deal {cards} from {source} to each player’s {pile}.",
        "deal.trait": "Deal {cards} from {source} to each {pile}.",
        "draw": "Draw {cards} from {source}.",
        "draw.to": "Draw {cards} from {source} into {pile}.",
        "move": "Move {cards} to {pile}.",
        "move.from": "Move {cards} from {source} to {pile}.",
        "take": "Take {cards} into {pile}.",
        "take.from": "Take {cards} from {source} into {pile}.",
        "discard": "Discard {cards}.",
        "discard.from": "Discard {cards} from {source}.",
        "under": "Cards go underneath, one at a time.",
        "where": "A card counts only if {condition}.",
        "highest": "Pick the highest {field}.",
        "lowest": "Pick the lowest {field}.",
        "at_random": "Pick at random.",
        "owner_picks": "Their owner picks.",
        "name": "Call this “the {name}”.",
        "swap": "Swap {first} with {second}.",
        "reveal": "Show {cards} to everyone.",
        "reveal.to": "Show {cards} to {players}.",
        "play": "Play a card from {source}.",
        "play.to": "Play a card from {source} to {pile}.",
        "play.where": "You may play it only if {condition}.",
        "pay": "Pay {amount} {field} with cards from {source}.",
        "pay.formula": "With cards from {source}, pay as much {field} as {amount}.",
        "pay.to": "They go to {pile}.",
        "no_change": "You get no change.",
        "choose": "Choose one of {among} as the {name}.",
        "choose.card": "Choose a card from {among} as the {name}.",
        "choose.trait": "Name any {trait} as the {name}.",
        "choose.where": "You may choose it only if {condition}.",
        "require": "You may do this only if {condition}.",
        "let": "Call {value} “the {name}”.",
        "set": "Set {counter} to {value}.",
        "add": "Add {value} to {counter}.",
        "subtract": "Take {value} off {counter}.",
        "if": "If {condition}:",
        "then": "Then:",
        "else": "Otherwise:",
        "for_each": "Take each of {among} in turn as the {name}:",
        "for_each.trait": "Take each {trait} in turn as the {name}:",
        "for_each.where": "Skip it unless {condition}.",
        "repeat": ("Do this {count} time:", "Do this {count} times:"),
        "repeat.formula": "Do this as many times as {times}:",
        "while": "As long as {condition}, keep doing this:",
        "while.always": "Keep doing this until your turn ends:",
        "as": "This is done by {players}, as “you”:",
        "against": "Do this to {players}, as the target, unless they stop it:",
        "may": "You may do this:",
        "one_of": "Make **one** of these moves:",
        "otherwise": "If you have no move:",
        "otherwise.pass": "If you have no move, pass.",
        "any_number_of": "Make as many of these moves as you like, or none:",
        "nothing": "Do nothing.",
        "run": "Follow “{title}”.",
        "next_turn": "The next turn goes to {player}.",
        "win": "The game is won by {players}.",
        "win.me": "You win.",
        "lose": "That is the end of the game for {players}.",
        "lose.me": "You lose, and leave the game.",
        "prevent": "Stop that card from taking effect.",
        "end_turn": "The turn ends.",
        "end_game": "The game ends.",
        "deal.all": "Deal out all the cards of {source}, one at a time.",
        "pass": "Pass {cards} to {pile}.",
        "pass.from": "Pass {cards} from {source} to {pile}.",
        "pass.by_round": (
            "Use the first of these in the first round, the next in the next, and so on."
        ),
        "gather": "Gather all the cards back into {pile}.",
        "insert": "Put {card} wherever you like in {pile}.",
        "insert.by": "Put {card} where it belongs in {pile}.",
        "turn_up": "Turn over {cards} for everyone to see.",
        "turn_down": "Turn {cards} back over.",
        "reveal.only": "For each of {cards}, tell {players} just this: {fact}.",
        "roll": "Roll {count} × a die with {sides} sides, and add up.",
        "choose.group": "Choose {count} cards from {among} as the {name}.",
        "blind": "Pick without looking.",
        "secretly": "Keep your choice secret.",
        "run.with": "There, “the {name}” is {value}.",
        "attempt.right": "If the others agree that you got it right:",
        "each_player": "Each player does this:",
        "each_team": "Each team does this:",
        "at_once": "Everyone chooses in secret, and then all do this at the same time:",
        "first": "The first to play is {player}.",
        "first.usual": "The player on the dealer’s left starts.",
        "turns": "Take turns. On your turn:",
        "turns.each": "Turns for each player: {count}.",
        "turns.until": "Stop taking turns when {condition}.",
        "tricks": (
            "Play tricks until the cards run out. In a trick, each player in turn plays one card."
        ),
        "tricks.count": "Tricks to play: {count}. In a trick, each player in turn plays one card.",
        "tricks.opens_with": "Whoever holds {card} starts the first trick with it.",
        "tricks.follow": (
            "If you can, you must play a card with the same {trait} as the first card."
        ),
        "tricks.avoid": "Unless you have no other to play, you may not play a card if {condition}.",
        "tricks.highest": "The card with the highest {measure} wins.",
        "tricks.highest.led": (
            "Of the cards with the same {trait} as the first, the one with the highest "
            "{measure} wins."
        ),
        "tricks.trumps": "But if anyone plays a card of {trumps}, the highest of those wins.",
        "tricks.won": "If you win the trick, put its cards in {pile} and start the next one.",
        "end_phase": "Go straight on to the next part of the round.",
        "end_round": "The round ends.",
        "reverse": "Play now goes round the other way.",
        "skip": "Skip the next turn of {players}.",
        "go_out": "There are no more turns for {players}; the others play on.",
        "go_out.where": "This applies only if {condition}.",
        "come_back": "There are turns again for {players}.",
        "when_played": "When you play this:",
        "when_drawn": "When you draw this:",
        "when_swapped": "When you get this in a swap:",
        "before": "Play this at once when {cards} is about to take effect:",
        "after": "Play this just after an opponent has played {cards}:",
        "plays_to": "Play this to {pile}.",
        "stands_for": "It can stand in for one {cards}.",
        "goal": "You win if, on your turn, {condition}.",
        "end": "The game ends after any turn when {condition}.",
        "rank.most": "The winner is the player for whom this is highest: {measure}.",
        "rank.fewest": "The winner is the player for whom this is lowest: {measure}.",
        "tie.most": "In a tie, it is the one for whom this is highest: {measure}.",
        "tie.fewest": "In a tie, it is the one for whom this is lowest: {measure}.",
        "tie.shared": "Players who are still tied share the win.",
        "last_left": "If only one player is left in the game, that player wins.",
        "turn_order": "Turns pass to the left, clockwise.",
        "per.player": "Each player has one.",
        "per.trait": "There is one for each {trait}.",
        "seen_by.everyone": "Its cards lie face up.",
        "seen_by.owner": "Only its owner may see its cards.",
        "seen_by.nobody": "Its cards lie face down.",
        "refill": "When it is empty and a card must be drawn, shuffle {source} to make it anew.",
        "limit": "It holds at most {cards}.",
        "limit.replace": "It holds at most {cards}; to add another, discard one first.",
        "counter.start": "It starts at {number}.",
        "counter.min": "It never goes below {number}.",
        "counter.max": "It never goes above {number}.",
        "counter.holds": "It keeps track of one {trait}.",
        "counter.player": "It keeps track of one player.",
        "counter.flag": "It is either set or not, and starts unset.",
    },
)
_ALWAYS = Term("truth", TRUTH, number=1)


@dataclass(frozen=True)
class Sentences:
    checked: CheckedRules
    voice: Voice
    card: str | None = None

    @property
    def phrases(self) -> Phrases:
        return Phrases(self.voice, self.card)

    def say(self, key: str, **values: Formula | str | int) -> str:
        filled = {
            name: self.phrases.phrase(self.checked.terms[v]) if isinstance(v, Formula) else v
            for name, v in values.items()
        }
        return self.voice.catalogue.say(SENTENCES[key], **filled)

    def prose(self, prose: Prose) -> str:
        return self.voice.prose(prose, self.card)

    def conditional(self, key: str, formula: Formula | None) -> Outline:
        if formula is None:
            return ()
        clause, bullets = self.phrases.condition(self.checked.terms[formula])
        return (OutlineItem(self.say(key, condition=clause), bullets),)

    def script(self, script: Iterable[steps.AnyStep]) -> Outline:
        return tuple(line for step in script for line in self.step(step))

    def title(self, name: str, move: steps.Titled) -> str:
        return self.prose(move.title) if move.title else self.voice.name_as_title(name)

    def titled(self, name: str, move: steps.Titled) -> OutlineItem:
        if move.text:
            return OutlineItem(self.prose(move.text), title=self.title(name, move))
        first, *more = self.script(move.do) or (OutlineItem(self.say("nothing")),)
        whole = OutlineItem("", (first, *more)) if more else first
        return OutlineItem(whole.text, whole.children, self.title(name, move))

    def step(self, step: steps.AnyStep) -> Outline:
        """An author's text wins, and an empty one hides the step. Moves are always listed."""
        if step.text is None:
            return self._generated(step)
        text = self.prose(step.text)
        if steps.moves_of(step) and text:
            moves = tuple(self.titled(*move) for move in steps.moves_of(step).items())
            return (OutlineItem(text, moves), *self._otherwise(step))
        return (OutlineItem(text),) if text else ()

    def _generated(self, step: steps.AnyStep) -> Outline:
        """A step that holds others is a heading over them. Any other is one line."""
        terms, phrases = self.checked.terms, self.phrases
        lines: Outline
        match step:
            case steps.If():
                otherwise = self._under(self.say("else"), step.else_) if step.else_ else ()
                return self._provided("if", step.if_, step.then) + otherwise
            case steps.While() if self.checked.terms[step.while_] == _ALWAYS:
                return self._under(self.say("while.always"), step.do)
            case steps.While():
                return self._provided("while", step.while_, step.do)
            case steps.ForEach():
                heading = self._among("for_each", step.for_each, step.among)
                skip = self.conditional("for_each.where", step.where)
                return (OutlineItem(heading, skip + self.script(step.do)),)
            case steps.Repeat():
                count = self.phrases.number(self.checked.terms[step.repeat])
                if count is None:
                    return self._under(self.say("repeat.formula", times=step.repeat), step.do)
                return self._under(self.say("repeat", count=count), step.do)
            case steps.As() | steps.Against():
                players = self._each(step.as_ if isinstance(step, steps.As) else step.against)
                return self._under(self.say(step.verb(), players=players), step.do)
            case steps.May():
                return self._under(self.say("may"), step.may)
            case steps.OneOf() | steps.AnyNumberOf():
                moves = tuple(self.titled(*move) for move in steps.moves_of(step).items())
                is_forced = len(moves) == 1 and isinstance(step, steps.OneOf)
                offer = moves if is_forced else (OutlineItem(self.say(step.verb()), moves),)
                return offer + self._otherwise(step)
            case steps.EachPlayer() | steps.EachTeam() | steps.AtOnce():
                return self._under(self.say(step.verb()), getattr(step, step.verb()))
            case steps.Turns():
                each = self._line("turns.each", count=step.each) if step.each else ()
                limits = each + self.conditional("turns.until", step.until)
                return self._first(step.first) + self._under(self.say("turns"), step.turns) + limits
            case steps.Tricks():
                return self._tricks(step)
            case steps.Attempt():
                right = self._under(self.say("attempt.right"), step.then)
                wrong = self._under(self.say("else"), step.else_) if step.else_ else ()
                return (OutlineItem(self.prose(step.attempt)), *right, *wrong)
            case steps.Gather():
                lines = self._line("gather", pile=step.gather)
            case steps.Insert():
                key = "insert.by" if step.by else "insert"
                lines = self._line(key, card=step.insert, pile=step.into)
            case steps.TurnUp() | steps.TurnDown():
                lines = self._line(step.verb(), cards=self._cards(getattr(step, step.verb())))
            case steps.Roll():
                lines = self._line("roll", count=step.roll, sides=step.sides)
            case steps.Skip() | steps.GoOut() | steps.ComeBack():
                lines = self._line(step.verb(), players=getattr(step, step.verb()))
                lines += self.conditional("go_out.where", getattr(step, "where", None))
            case steps.EndPhase() | steps.EndRound() | steps.Reverse():
                lines = self._line(step.verb())
            case steps.Deal() if step.deal not in terms:
                lines = self._line("deal.all", source=step.from_)
            case steps.Reveal() if step.only:
                told = step.to or phrases.say("players")
                lines = self._line(
                    "reveal.only", cards=self._cards(step.reveal), players=told, fact=step.only
                )
            case steps.Note():
                lines = (OutlineItem(self.prose(step.note)),)
            case steps.Shuffle():
                lines = self._line("shuffle", pile=step.shuffle)
            case steps.Deal():
                pile, cards = step.to or "hand", phrases.cards(terms[step.deal])
                key = "deal" if self.checked.rules.piles[pile].per == "player" else "deal.trait"
                title = self.voice.holder_title(pile)
                lines = self._line(key, cards=cards, source=step.from_, pile=title)
            case steps.Draw():
                key = "draw" if step.to.text == "me.hand" else "draw.to"
                cards = phrases.cards(terms[step.draw])
                lines = self._line(key, cards=cards, source=step.from_, pile=step.to)
            case steps.Transfer():
                lines = self._transfer(step)
            case steps.Swap():
                lines = self._line("swap", first=step.swap, second=step.with_)
            case steps.Reveal():
                key = "reveal.to" if step.to else "reveal"
                lines = self._line(key, cards=self._cards(step.reveal), players=step.to or "")
            case steps.Play():
                key = "play.to" if step.to else "play"
                playing = self._line(key, source=step.play, pile=step.to or "")
                lines = playing + self.conditional("play.where", step.where)
            case steps.Pay():
                key = "pay.formula" if phrases.number(terms[step.pay]) is None else "pay"
                field = self.voice.field_title(step.with_)
                paying = self._line(key, amount=step.pay, field=field, source=step.from_)
                spent = self._line("pay.to", pile=step.to) if step.to else ()
                lines = paying + spent + self._line("no_change")
            case steps.Choose():
                choosing = OutlineItem(self._among("choose", step.choose, step.among))
                if step.how_many:
                    group = self.say(
                        "choose.group",
                        count=step.how_many,
                        among=step.among,
                        name=words(step.choose),
                    )
                    choosing = OutlineItem(group)
                ways = [key for key in ("at_random", "blind", "secretly") if getattr(step, key)]
                blind = [line for key in ways for line in self._line(key)]
                lines = (choosing, *blind, *self.conditional("choose.where", step.where))
            case steps.Require():
                lines = self.conditional("require", step.require)
            case steps.Let():
                lines = tuple(
                    OutlineItem(self.say("let", name=words(n), value=v))
                    for n, v in step.let.items()
                )
            case steps.Set():
                lines = tuple(
                    OutlineItem(self.say("set", counter=c, value=v)) for c, v in step.set.items()
                )
            case steps.Add():
                lines = tuple(OutlineItem(self._add(c, v)) for c, v in step.add.items())
            case steps.Run():
                routine = self.checked.rules.spec.routines[step.run]
                lines = self._line("run", title=self.title(step.run, routine))
                for given, value in step.with_.items():
                    lines += self._line("run.with", name=words(given), value=value)
            case steps.NextTurn():
                lines = self._line("next_turn", player=step.next_turn)
            case steps.Win() | steps.Lose():
                who = step.win if isinstance(step, steps.Win) else step.lose
                suffix = ".me" if is_me(terms[who]) else ""
                lines = self._line(step.verb() + suffix, players=who)
            case steps.Prevent() | steps.EndTurn() | steps.EndGame():
                lines = self._line(step.verb())
            case _:
                assert_never(step)
        name = getattr(step, "name", None)
        return _joined(lines + (self._line("name", name=words(name)) if name else ()))

    def _first(self, player: Formula | None) -> Outline:
        return self._line("first", player=player) if player else self._line("first.usual")

    def _tricks(self, step: steps.Tricks) -> Outline:
        terms, name = self.checked.terms, self.phrases.measure
        lines = (
            self._line("tricks")
            if step.takes_all
            else self._line("tricks.count", count=step.tricks)
        )
        if step.opens_with:
            lines += self._line("tricks.opens_with", card=step.opens_with)
        else:
            lines += self._first(step.first)
        trait = name(terms[step.follow]) if step.follow else ""
        lines += self._line("tricks.follow", trait=trait) if trait and not step.freely else ()
        lines += self.conditional("play.where", step.where)
        for condition in step.avoid:
            lines += self.conditional("tricks.avoid", condition)
        key = "tricks.highest.led" if trait else "tricks.highest"
        lines += self._line(key, trait=trait, measure=name(terms[step.highest]))
        lines += self._line("tricks.trumps", trumps=step.trumps) if step.trumps else ()
        return (
            *lines,
            OutlineItem(self.say("tricks.won", pile=step.won_to), self.script(step.then)),
        )

    def _under(self, heading: str, script: steps.Script) -> Outline:
        return (OutlineItem(heading, self.script(script) or (OutlineItem(self.say("nothing")),)),)

    def _provided(self, key: str, condition: Formula, script: steps.Script) -> Outline:
        (heading,) = self.conditional(key, condition)
        if heading.children:
            return (heading, *self._under(self.say("then"), script))
        return self._under(heading.text, script)

    def _otherwise(self, step: steps.Step) -> Outline:
        script = getattr(step, "otherwise", None)
        if script is None:
            return ()
        return (
            self._under(self.say("otherwise"), script) if script else self._line("otherwise.pass")
        )

    def _line(self, key: str, **values: Formula | str | int) -> Outline:
        return (OutlineItem(self.say(key, **values)),)

    def _each(self, players: Formula) -> str:
        term = self.checked.terms[players]
        return self.phrases.phrase(term) if term.is_one else self.phrases.say("each_of", term)

    def _among(self, verb: str, name: str, among: Formula) -> str:
        term = self.checked.terms[among]
        if term.op == "every":
            trait = self.voice.field_title(term.name)
            return self.say(f"{verb}.trait", trait=trait, name=words(name))
        key = "choose.card" if (verb, term.type.base) == ("choose", "card") else verb
        return self.say(key, among=among, name=words(name))

    def _cards(self, formula: Formula) -> str:
        term = self.checked.terms[formula]
        return (
            self.phrases.say("cards.in", term)
            if term.op == "contents"
            else self.phrases.phrase(term)
        )

    def _add(self, counter: Formula, value: Formula) -> str:
        number = self.phrases.number(self.checked.terms[value])
        if number is not None and number < 0:
            return self.say("subtract", counter=counter, value=-number)
        return self.say("add", counter=counter, value=value)

    def _transfer(self, step: steps.Transfer) -> Outline:
        terms, pile = self.checked.terms, getattr(step, "to", "")
        label = None
        if self.checked.picks(step):
            label = label_tested(terms[step.where] if step.where else None)
            cards = self.phrases.cards(None if step.takes_all else terms[step.what], label)
            cards = self.phrases.say("cards.fewer", a=cards) if step.or_fewer else cards
            lines = self._line(f"{step.verb()}.from", cards=cards, source=step.from_, pile=pile)
            lines += self._picking(step)
        else:
            lines = self._line(step.verb(), cards=self._cards(step.what), pile=pile)
        if isinstance(step, steps.Pass) and terms[step.to].op == "list":
            lines += self._line("pass.by_round")
        lines += self._line("under") if getattr(step, "under", False) else ()
        return lines + (() if label else self.conditional("where", step.where))

    def _picking(self, step: steps.Transfer) -> Outline:
        lines: Outline = ()
        if name := step.highest or step.lowest:
            key = "highest" if step.highest else "lowest"
            lines = self._line(key, field=self.voice.field_title(name))
        if step.at_random:
            return lines + self._line("at_random")
        source = self.checked.terms[step.from_]
        is_theirs = source.op == "pile" and source.args and source.args[0].type.base == "player"
        is_open = not (lines or step.takes_all or step.from_ in self.checked.blind)
        if is_theirs and is_open and not is_me(source.args[0]):
            return self._line("owner_picks")
        return lines


def _joined(lines: Outline) -> Outline:
    """One step's sentences as one line."""
    children = tuple(child for line in lines for child in line.children)
    return (OutlineItem(" ".join(line.text for line in lines), children),) if lines else ()
