"""What a name's spelling says about its use, and how words change where they meet."""

import re
from collections.abc import Mapping

from deckgen.messages import Catalogue, Message

_AFTER_HEAD = re.compile(r" (?:for|of|to|in|on) ")
_VERBS = {"is", "are", "has", "have", "can", "was", "were"}
_SURFACES = {"table", "board", "floor", "field", "market", "bench", "shelf", "track"}
_STACKS = {"pile", "deck", "stack", "stock", "discard", "heap", "tower"}
_PARTICIPLE = re.compile(
    r"\w{3,}[^e]ed|won|taken|kept|held|spent|lost|drawn|shown|chosen|led|laid|used"
)
_SINGULARS = (("lives", "life"), ("(?<=\\w\\w)ies", "y"), ("(?<=ss|ch|sh)es", ""), ("xes", "x"))

# Where a message's own word meets the first word of what fills it, by language.
_CONTRACTIONS = {
    "es": {"de el ": "del ", "a el ": "al "},
    "fr": {
        "de le ": "du ", "de les ": "des ", "à le ": "au ", "à les ": "aux ", "si il": "s’il",
        "de un": "d’un", "de au": "d’au", "de exactement": "d’exactement", "que un": "qu’un",
        "que il": "qu’il", "que elle": "qu’elle", "que au": "qu’au", "que on ": "qu’on ",
    },
}  # fmt: skip


def say(catalogue: Catalogue, message: Message, values: Mapping[str, str | int]) -> str:
    """The message filled in, with "de" and "el mazo" joined as "del mazo"."""
    text = catalogue.say(message, **values)
    for apart, joined in _CONTRACTIONS.get(catalogue.language.partition("-")[0], {}).items():
        word, _, start = apart.partition(" ")
        for value in (v for v in values.values() if isinstance(v, str) and v.startswith(start)):
            rest = re.escape(value.removeprefix(start))
            text = re.sub(rf"\b{apart}(?={rest})", joined, text)
            text = re.sub(rf"\b{word.capitalize()} {start}(?={rest})", joined.capitalize(), text)
    return text


def words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def is_plural(name: str) -> bool:
    """As "hints", "tricks won" and "points for the round" are."""
    head = _AFTER_HEAD.split(words(name))[0].split()
    return any(re.fullmatch(r"\w{2,}[^sui’']s", word) for word in head)


def is_things(name: str) -> bool:
    """Whether it can be gained and lost by number, as "lives" and "gold coins" can."""
    return is_plural(name.rpartition(" ")[2]) and not _AFTER_HEAD.search(name)


def is_statement(name: str) -> bool:
    """As "hearts are broken" is."""
    return bool(_VERBS & set(words(name).split()[1:]))


def denied(statement: str) -> str:
    return re.sub(rf" ({'|'.join(sorted(_VERBS))})\b", r" \1 not", statement, count=1)


def is_predicate(name: str) -> bool:
    """As "beats the table" and "can go" are."""
    first, *more = words(name).split() or [""]
    return first in _VERBS or (first.endswith("s") and bool({"the", "a", "an"} & set(more[:1])))


def is_adjective(name: str) -> bool:
    """As "playable" and "called" are, which need a noun after them."""
    return bool(_PARTICIPLE.fullmatch(name) or re.fullmatch(r"\w{3,}[ai]ble|legal|valid", name))


def is_cryptic(name: str) -> bool:
    """As "x", "n2" and "tmp" are."""
    return bool(re.fullmatch(r"[a-z]{1,2}|[b-df-hj-np-tv-xz]+|.*\d|temp|var|val|idx", name))


def is_surface(name: str) -> bool:
    """Whether cards lie on it, not in it."""
    return words(name).rpartition(" ")[2].lower() in _SURFACES


def is_stack(name: str) -> bool:
    """Whether cards are put on it, though they then lie in it."""
    return words(name).rpartition(" ")[2].lower() in _STACKS


def takes_an(name: str) -> bool:
    return bool(re.match(r"[ai8]|e(?!u)|o(?!ne\b)|u(?!ni|s)|1[18]\b", name, re.IGNORECASE))


def singular(name: str) -> str:
    for ending, instead in _SINGULARS:
        if re.search(f"{ending}$", name):
            return re.sub(f"{ending}$", instead, name)
    return name.removesuffix("s")


def plural(name: str) -> str:
    if is_plural(name):
        return name
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return name + ("es" if re.search("(s|x|ch|sh)$", name) else "s")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def continued(sentence: str) -> str:
    """A generated sentence, as the second half of another."""
    return sentence[:1].lower() + sentence[1:]
