"""Ids for rows that have none. Translations are keyed by them, so none depends on a row's place."""

import hashlib
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence

from deckgen.source.values import Entries, Text, plain

_LONGEST = 40
# Leaving out any other sign could give two titles one id, as with C and C++.
_WORDS_ONLY = re.compile(r"""[\w\s.,:;?!¿¡'’"“”«»()*~^\-–—。，、？！؟،]*""")
_PRINTED = ("title", "subtitle", "text", "image", "back")


def slug(text: str) -> str:
    """Words joined by hyphens, in any script."""
    text = re.sub("[*~^'’]", "", text[:200].lower())
    if not text.isascii():
        text = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
        return "-".join(text.split())
    return "-".join(re.findall("[a-z0-9]+", text))


def name_for(text: str) -> str:
    """A valid id that, short of case and punctuation, no other text has."""
    words = slug(text)
    unmarked = "".join(c for c in text if not unicodedata.category(c).startswith("M"))
    if words and len(words) <= _LONGEST and _WORDS_ONLY.fullmatch(unmarked):
        return words
    return f"{words[:_LONGEST].rstrip('-') or 'card'}-{_digest(text)}"


def card_ids(cards: Sequence[Entries], taken: Collection[str]) -> list[str]:
    """Cards that share a title are told apart by what they print, and then by all that they say."""
    stems = [name_for(_label(card)) for card in cards]
    ids = stems
    for keys in (_PRINTED, None):
        uses = Counter([*ids, *taken])
        ids = [
            name if uses[name] == 1 else f"{stem}-{_digest(_contents(card, keys))}"
            for name, stem, card in zip(ids, stems, cards, strict=True)
        ]
    seen = Counter(taken)
    for index, name in enumerate(ids):
        seen[name] += 1
        if seen[name] > 1:
            ids[index] = f"{name}-{seen[name]}"
    return ids


def _label(card: Entries) -> str:
    labels = (card.get(key) for key in ("title", "text", "image", "corner"))
    return next((label for label in labels if isinstance(label, Text)), "")


def _contents(card: Entries, keys: Collection[str] | None) -> str:
    chosen = {k: plain(v) for k, v in card.items() if k != "copies" and (not keys or k in keys)}
    return json.dumps(chosen, sort_keys=True)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]
