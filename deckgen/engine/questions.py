"""A position and its question, in words for a person. All text is card markup."""

from collections.abc import Iterable, Iterator

from deckgen.engine.ids import cards_in, counter_base
from deckgen.engine.machine import Machine
from deckgen.engine.narration import MOST_NAMED, Narrator
from deckgen.engine.views import seen_piles
from deckgen.messages import messages
from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.model import BOX
from deckgen.rules.sentences.grammar import words
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import flatten

_WORDS = messages(
    "questions",
    {
        "pay": "{player}, pay at least {amount}:",
        "turn": "{player}, your move:",
        "react": "{player}, do you answer that with a card?",
        "choose": "{player}, choose the {name}:",
        "insert": "{player}, choose the position that the card is to have:",
        "secret": "{player}, your move, in secret:",
        "lose": "{player}, choose a card to give up:",
        "move": "{player}, choose a card to move:",
        "take": "{player}, choose a card to take:",
        "discard": "{player}, choose a card to discard:",
        "pass": "{player}, choose a card to pass:",
        "full": "{player}, there is no room. Choose a card to discard:",
        "position": "position ({number})",
    },
)
_BUILT_IN = messages("questions.answer", {"yes": "Yes", "no": "No", "done": "No more"})


def table_lines(machine: Machine, narrator: Narrator, seat: int | None) -> Iterator[str]:
    """Each pile that has cards and each counter, as a seat sees them, or else with all shown."""
    board, stacks = machine.board, _stacks(machine)
    is_inserting = any(isinstance(step, steps.Insert) for step in board.rules.all_steps)
    for number, cards in seen_piles(machine, seat or 0).items():
        pile = board.program.piles[number]
        is_open = seat is None and board.sees[number]
        shown = machine.piles[number][::-1] if is_open else [c for c in cards if c is not None]
        if not cards or pile.name == BOX:
            continue
        if board.is_spread[number] and (board.sees[number] != board.everyone or is_inserting):
            row = _row(machine, narrator, number, seat)
            yield f"{_capital(narrator.holder(pile))}: {row}"
            continue
        is_stack = pile.name in stacks and len(cards) > 1
        is_long = len(cards if is_stack else {machine.face[card] for card in shown}) > MOST_NAMED
        is_summed_up = pile.seat < 0 and (is_long or pile.name == "discard")
        # Another player's hand has no top that one can see.
        has_order = board.sees[number] in (0, board.everyone) or seat in (None, pile.seat)
        is_top_told = (is_summed_up or is_stack) and has_order and (is_open or cards[0] is not None)
        top = f", with {narrator.cards(shown[:1])} on top" if is_top_told else ""
        named = [] if is_summed_up else sorted(shown, key=machine.face.__getitem__)
        listed = narrator.cards(named, len(cards) - len(named), with_worth=pile.name == "hand")
        yield f"{_capital(narrator.holder(pile))}: {listed}{top}"
    idle = {name for role, name in board.rules.built_in.items() if role != "dealer"}
    for number, counter in enumerate(board.program.counters):
        if counter.name in idle and not machine.counters[number]:
            continue
        is_seen = seat is None or board.sees_counter[number] >> seat & 1
        if counter.seat < board.players and is_seen and narrator.is_told(counter):
            value = narrator.value(machine.counters[number], counter_base(board, number))
            yield f"{_capital(narrator.holder(counter))}: {value}"


def _row(machine: Machine, narrator: Narrator, pile: int, seat: int | None) -> str:
    """Each card by its position. One that was turned back is for the player to remember."""
    sees = machine.board.sees[pile]

    def named(card: int) -> str:
        if machine.is_up(card) or (sees if seat is None else sees >> seat & 1):
            return narrator.cards([card])
        designs = machine.clues.get((card, seat or 0), ())
        return f"? {in_common(machine, narrator, designs)}".strip()

    cards = sorted(machine.piles[pile], key=machine.position)
    return "; ".join(f"({machine.position(card)}) {named(card)}" for card in cards)


def in_common(machine: Machine, narrator: Narrator, designs: Iterable[int]) -> str:
    """What a card's clues leave open, of each trait that they narrow."""
    rules, parts = machine.board.rules, []
    for trait, values in rules.traits.items():
        left = {rules.designs[design].facts.get(trait) for design in designs}
        if 0 < len(left) < len(values):
            parts.append("/".join(narrator.wording.label(v, trait) for v in values if v in left))
    return " ".join(parts)


def _stacks(machine: Machine) -> set[str]:
    """The piles whose top card some rule asks for."""
    checked = machine.board.deck.rules
    assert checked
    parts = (part for term in checked.terms.values() for part in term.walk())
    tops = (part.args[0] for part in parts if part.op in ("top", "top_few"))
    return {name for cards in tops if cards.op == "contents" for name in cards.args[0].type.piles}


def question(machine: Machine, narrator: Narrator) -> str:
    node, who = machine.site.node, narrator.player(machine.player)

    def say(key: str, **values: str | int) -> str:
        return narrator.wording.catalogue.say(_WORDS[key], player=who, **values)

    if not isinstance(node, k.Choose):
        return say("pay", amount=machine.bill)
    if node.purpose == "move":
        return say("turn")
    if node.purpose == "react":
        return say("react")
    if isinstance(node.step, steps.Choose):
        return say("choose", name=words(node.step.choose))
    if isinstance(node.step, steps.Insert):
        return say("insert")
    if isinstance(node.step, steps.Play | steps.OneOf):
        return say("secret")
    if isinstance(node.step, steps.May):
        return f"{who}: {_explained(node.step, machine, narrator)}"
    if isinstance(node.step, steps.Transfer):
        is_lost = (
            node.step.verb() != "discard" and machine.player != machine.current and not machine.seal
        )
        return say("lose" if is_lost else node.step.verb())
    return say("full")


def option_labels(machine: Machine, narrator: Narrator) -> Iterator[str]:
    """For each option or, at a payment, for each card in the purse."""
    node, say = machine.site.node, narrator.wording.catalogue.say
    if not isinstance(node, k.Choose):
        yield from (narrator.cards([card], with_worth=True) for card in machine.purse)
        return
    for number, value in machine.options:
        branch = node.branches[number]
        title = narrator.title(branch) if branch.move else ""
        if branch.among is None:
            usual = _BUILT_IN.get(branch.name)
            yield title or (say(usual) if usual else narrator.title(branch))
        else:
            if branch.values in ("card", "group"):
                named = narrator.cards(cards_in(value, branch.values), 0, True)
            elif branch.values == "position":
                named = say(_WORDS["position"], number=value)
            else:
                named = narrator.value(value, branch.values)
            yield f"{title}: {named}" if title else named


def _explained(step: steps.May, machine: Machine, narrator: Narrator) -> str:
    """A card's own text says it best; else the author's text for the step, or a generated one."""
    deck, wording = machine.board.deck, narrator.wording
    assert deck.rules
    for card, design in zip(deck.cards, deck.rules.rules.designs, strict=True):
        behaviour = design.behaviour
        scripts = (behaviour.when_played, behaviour.when_drawn, behaviour.when_swapped)
        scripts += (behaviour.reaction.do if behaviour.reaction else None,)  # type: ignore[assignment]
        if any(each is step for script in scripts for each in steps.walk(script or ())):
            return wording.face(card, card.front).text
    return "\n".join(flatten(Sentences(deck.rules, wording).step(step)))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
