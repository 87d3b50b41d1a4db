"""Sort a deck's cards into the groups and reference entries that a booklet shows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from deckgen.booklet.contents import contents
from deckgen.booklet.record import Record, outline_records
from deckgen.booklet.words import WORDS
from deckgen.deck.model import Card, Group
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.rules.model import HOOKS
from deckgen.rules.sentences.voice import Outline, flatten
from deckgen.typeset import icon_names

Key = TypeVar("Key", bound=Hashable)

_FAN = 3
_MOST_NAMED = 8
_LEAST_SHARING = 4  # Fewer cards that say the same are clearer with an entry each.


def sorted_by(cards: Iterable[Card], key: Callable[[Card], Key]) -> dict[Key, list[Card]]:
    """The cards that share each key, in the deck's order."""
    found = defaultdict(list)
    for card in cards:
        found[key(card)].append(card)
    return found


class CardIndex:
    def __init__(self, wording: Wording) -> None:
        self._wording, self._deck = wording, wording.deck
        self.cards = [card for card in self._deck.cards if card.copies]
        self.secrets = Secrets(self._deck)
        self._designs: dict[Card, Record] = {}
        # The cards of each kind and of each value of a trait.
        self._members = {k: v for k, v in sorted_by(self.cards, lambda c: c.kind).items() if k}
        for trait, values in self._deck.traits.items():
            for value, cards in self._by_trait(self.cards, trait).items():
                self._members |= {values[value]: cards} if value in values else {}
        self._labels: dict[Card, list[Group]] = defaultdict(list)
        for group, cards in self._members.items():
            for card in cards:
                self._labels[card].append(group)

    def design(self, card: Card) -> Record:
        if card not in self._designs:
            wording = self._wording
            words = wording.face(card, card.front)
            fields = {name: wording.fact(card.id, name) for name in (*card.facts, *card.texts)}
            self._designs[card] = Record(
                id=card.id,
                title=wording.title(card),
                kind=card.kind.id if card.kind else None,
                count=card.copies,
                subtitle=words.subtitle,
                label=words.label,
                text=words.text,
                flavor=words.flavor,
                about=wording.say(card.about, card),
                fields=Record(**fields),
            )
        return self._designs[card]

    def groups(self) -> tuple[Record, ...]:
        """One for each kind, then one for each set's cards that have no kind."""
        say = self._wording.say
        found = [
            self._group(say(kind.title), kind, self._members[kind])
            for kind in self._deck.kinds.values()
            if kind in self._members
        ]
        for card_set in self._deck.sets:
            if cards := [card for card in card_set.cards if card.kind is None]:
                found.append(self._group(say(card_set.title), None, cards))
        return tuple(found)

    def boxed(self, least_players: int) -> tuple[Record, ...]:
        """The cards that stay in the box, for each number of players that they need."""
        limited = sorted_by(self.cards, lambda card: card.min_players or 0)
        return tuple(
            Record(players=players, title=self.name(cards), count=_count(cards), ids=_fan(cards))
            for players, cards in sorted(limited.items())
            if players > least_players
        )

    def name(self, cards: Sequence[Card], most: int | None = None) -> str:
        """The fewest titles that cover these cards: a trait's value stands for all that have it."""
        left, titles = set(cards), []
        for card in cards:
            if card not in left:
                continue
            whole = [g for g in self._labels[card] if left.issuperset(self._members[g])]
            group = max(whole, key=lambda each: len(self._members[each]), default=None)
            if group and len(self._members[group]) > 1:
                titles.append(self._wording.say(group.title))
                left.difference_update(self._members[group])
            else:
                titles.append(self._wording.title(card))
        if len(titles) > (most or _MOST_NAMED):
            return self._wording.say(WORDS["many-cards"], count=len(cards))
        return self._wording.catalogue.listing(titles)

    def _group(self, title: str, kind: Group | None, cards: list[Card]) -> Record:
        entries = tuple(
            self._entry(sharing, *said)
            for said, alike in sorted_by(cards, self._explanation).items()
            if any(said)
            for sharing in ([alike] if len(alike) >= _LEAST_SHARING else [[c] for c in alike])
        )
        return Record(
            title=title,
            about=self._wording.say(kind.about if kind else None),
            color=kind.color if kind else self._deck.color,
            icon=_icon(kind),
            count=_count(cards),
            ids=_fan(cards),
            designs=tuple(map(self.design, cards)),
            parts=self._parts(cards),
            contents=contents(self._wording, cards)
            if self.secrets.cards.isdisjoint(cards)
            else None,
            entries=entries,
            has_actions=any(map(self._is_action, cards)),
            acts=any(entry.values["acts"] for entry in entries),
        )

    def _is_action(self, card: Card) -> bool:
        """Whether it does more than lie where it is played."""
        if not self._deck.rules:
            return False
        behaviour = self._deck.rules.rules.by_id[card.id].behaviour
        return bool(behaviour.reaction) or any(getattr(behaviour, hook) for hook in HOOKS)

    def _parts(self, cards: list[Card]) -> tuple[Record, ...]:
        """The cards divided by the trait with the fewest values that all of them have."""
        shared = [t for t in self._deck.traits if all(t in card.facts for card in cards)]
        splits = [(trait, self._by_trait(cards, trait)) for trait in shared]
        useful = [(trait, split) for trait, split in splits if 1 < len(split) < len(cards)]
        if not useful:
            return ()
        trait, split = min(useful, key=lambda pair: len(pair[1]))
        groups = ((self._deck.traits[trait][value], each) for value, each in split.items())
        return tuple(
            Record(
                title=self._wording.say(group.title),
                color=group.color,
                icon=_icon(group),
                count=_count(each),
                ids=_fan(each),
            )
            for group, each in groups
        )

    @staticmethod
    def _by_trait(cards: list[Card], trait: str) -> dict[str, list[Card]]:
        return sorted_by(cards, lambda card: str(card.facts.get(trait, "")))

    def _explanation(self, card: Card) -> tuple[str, Outline, str]:
        """Its text or else its rules, and what more is said of it."""
        wording = self._wording
        # Questions, and the cards of a game that is only told in words, are for meeting in play.
        is_kept = card in self.secrets.cards or self._deck.rules_text
        text = "" if is_kept else wording.say(card.front.text, card)
        traits = (group for group in self._labels[card] if group is not card.kind)
        abouts = [wording.say(card.about, card), *(wording.say(g.about) for g in traits)]
        return text, () if text else wording.rules_of(card), "\n".join(filter(None, abouts))

    def _entry(self, cards: list[Card], text: str, rules: Outline, about: str) -> Record:
        labels = {self.design(card).values["label"] for card in cards}
        return Record(
            title=self.name(cards),
            count=_count(cards),
            ids=_fan(cards),
            label=labels.pop() if len(labels) == 1 else "",
            text=text,
            rules=outline_records(rules),
            about=about,
            summary=" ".join(text.splitlines()) or "\n".join(flatten(rules)),
            length=len(text) + len(about) + sum(map(len, flatten(rules))),
            acts=bool(self._wording.rules_of(cards[0])),
        )


def _count(cards: Sequence[Card]) -> int:
    return sum(card.copies for card in cards)


def _fan(cards: Sequence[Card]) -> tuple[str, ...]:
    """The ids of a few cards, spread evenly from the first to the last."""
    places = (round(n * (len(cards) - 1) / (_FAN - 1)) for n in range(_FAN))
    return tuple(cards[place].id for place in dict.fromkeys(places))


def _icon(group: Group | None) -> str:
    return f":{group.symbol}:" if group and group.symbol in icon_names() else ""
