"""Backs that tell the cards of a face-down pile apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from deckgen.deck.model import Card
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.playtest.findings import Evidence, Finding, listed, place_of, written
from deckgen.playtest.proofs.outline import Outline, formulas_of
from deckgen.rules.model import BOX
from deckgen.rules.terms import CARD


def telling_backs(
    outline: Outline, mixed: Iterable[tuple[str, frozenset[str]]]
) -> Iterator[Finding]:
    """`mixed` are piles that games shuffled, each with the piles that its cards had started in."""
    deck, piles = outline.deck, outline.rules.piles
    starts: dict[str, list[Card]] = defaultdict(list)
    for design in outline.designs:
        starts[design.behaviour.first_pile].append(deck.by_id[design.id])
    formulas = [formula for step in outline.steps for _, formula in formulas_of(step)]
    # A rule that looks at the top card of a face-down pile may be reading its back.
    peeks = (part for part in outline.parts(formulas) if part.op == "peek" and part.type.is_a(CARD))
    meant = {name for peek in peeks for part in peek.walk() for name in part.type.piles}
    meant |= {BOX} | {n for n, p in piles.items() if p.side == "back" or p.seen_by == "everyone"}
    looks = _Looks(outline)
    groups = [(name, frozenset([name])) for name in starts]
    for pile, origins in groups + sorted(mixed, key=lambda each: (each[0], sorted(each[1]))):
        cards = [card for origin in sorted(origins) for card in starts[origin]]
        if pile in meant or piles[pile].seen_by != "nobody" or not (odd := looks.odd_ones(cards)):
            continue
        meant.add(pile)
        message = (
            f"{listed([card.id for card in odd])} can be told from other cards in `{pile}` by "
            f"{'their backs' if odd[1:] else 'its back'}, though that pile is face down"
        )
        mend = "give all the cards in that pile one `back`, and one size."
        if len(origins) > 1:
            mend = (
                f"cards from {listed(sorted(origins))} are shuffled together there. Give them one "
                "`back`, or keep them apart with `discard_to`."
            )
        culprit = next((card for card in odd + cards if written(deck, card.id, "back")), odd[0])
        evidence: Evidence = "witnessed" if len(origins) > 1 else "proved"
        yield Finding(
            "warning",
            "backs-give-away",
            message,
            place_of(deck, culprit.id, "back"),
            mend,
            evidence,
        )


class _Looks:
    def __init__(self, outline: Outline) -> None:
        self._deck = outline.deck
        self._sizes = {each.id: each.size_mm for each in self._deck.sets}

    def odd_ones(self, cards: list[Card]) -> list[Card]:
        """Those that differ from most. Cards with answers on their backs are kept face up."""
        if len({(card.back, card.set) for card in cards}) == 1 and not _is_personal(cards[0]):
            return []
        wording, secrets = Wording(self._deck), Secrets(self._deck)
        alike: dict[object, list[Card]] = defaultdict(list)
        for card in cards:
            back, words = card.back, wording.face(card, card.back)
            is_answer = back.flash or back.text or secrets.fields & {*card.facts, *card.texts}
            if is_answer and _is_personal(card):
                continue
            picture = back.image and (back.image.path, back.image.data)
            rows = [row.value for row in wording.labelled_rows(card, back)]
            look = words, *rows, picture, back.color, back.symbol, back.layout, back.qr
            alike[*look, self._sizes.get(card.set)].append(card)
        # A question with its own answer behind it shares its back with few others.
        if len(alike) > 2 and 2 * len(alike) > len(cards) and any(c.back.text for c in cards):
            return []
        usual = max(alike.values(), key=lambda same: sum(card.copies for card in same), default=[])
        return [card for same in alike.values() if same is not usual for card in same]


def _is_personal(card: Card) -> bool:
    """Whether its back is made from the card's own values."""
    back = card.back
    return bool(back.flash or back.rows or any(text.placeholders for text in back.messages))
