"""Looks: the designs for flash cards, and which layout each face gets."""

from dataclasses import replace

from deckgen.deck.model import Card, Deck, Face
from deckgen.diagnostics import Problems, suggest
from deckgen.faces.content import Content
from deckgen.faces.layouts import FOLDER, Layouts
from deckgen.source.values import Text
from deckgen.typeset import lone_emoji

LOOKS = ("bright", "plain", "notebook", "early")
_LIGHT_LOOKS = ("plain", "notebook")
_PREFIX = "look-"
# Andika has the a and g that children are taught to write.
_FONTS = {"early": "Andika"}


def look_fonts(deck: Deck) -> dict[str, Text]:
    if deck.look and (font := _FONTS.get(deck.look.lower())):
        return dict.fromkeys(("titles", "text"), Text(font, deck.look.place))
    return {}


class Looks:
    def __init__(self, deck: Deck, layouts: Layouts, problems: Problems) -> None:
        self._layout = Text(_PREFIX + (deck.look or LOOKS[0]).lower(), deck.place)
        if deck.look and not layouts.exists(self._layout):
            own = (name for name in layouts.own_names() if name.startswith(_PREFIX))
            known = [*LOOKS, *(name.removeprefix(_PREFIX) for name in own)]
            mend = suggest(deck.look, known, f"write it as {FOLDER}/{self._layout}.yaml")
            problems.error("unknown-name", f"there is no look `{deck.look}`", deck.look.place, mend)
            self._layout = Text(_PREFIX + LOOKS[0], deck.place)
        cards = [card for card in deck.cards if card.front.flash or card.back.flash]
        self._layouts, self._is_chosen = layouts, deck.look is not None
        # A ready-made game has layouts of its own, which a look only changes.
        look = (deck.look or LOOKS[0]).lower()
        flags = [f"look {look}", *(["low ink"] if look in _LIGHT_LOOKS else [])]
        self._game_flags = frozenset(flags) if deck.game else None
        # A deck that restyles the usual layouts keeps them, unless it asks for a look.
        usual = ("card", "back") if cards and not deck.look else ()
        self._restyled = {name for name in usual if layouts.is_replaced(name)}
        # A set's backs share one edge, so they are all light or none is. A game keeps its own.
        self._light_sets = {card.set for card in cards if card.back.flash or not deck.rules}

    def dress(self, card: Card, face: Face, content: Content) -> tuple[Text, Content]:
        """The name of the face's layout, and its content as that layout takes it."""
        if content.panels:
            panels = tuple((name, _with_emoji_as_picture(each)) for name, each in content.panels)
            content = replace(content, panels=panels)
        if face.layout and self._game_flags is not None:
            flags = content.flags | self._game_flags
            return face.layout, replace(_with_emoji_as_picture(content), flags=flags)
        if face.layout:
            return face.layout, content
        if face.image and face.image.bleed_mm:
            return Text("image", face.place), content
        usual = "card" if face is card.front else "back"
        is_flash = face.flash if face is card.front else card.set in self._light_sets
        # A look has no place for a table of other cards.
        if (is_flash or self._is_chosen) and usual not in self._restyled and not content.tables:
            return self._layout, _with_one_text(_with_emoji_as_picture(content))
        pictured = _with_emoji_as_picture(content)
        is_usual = pictured is content or not self._layouts.is_replaced(usual)
        return Text(usual, face.place), pictured if is_usual else content


def _with_emoji_as_picture(content: Content) -> Content:
    for name in () if content.image or content.emoji else ("text", "title"):
        if name in content.texts and (emoji := lone_emoji(content.texts[name].markup)):
            words = tuple(each for each in content.words if each[0] != name)
            return replace(content, words=words, emoji=emoji)
    return content


def _with_one_text(content: Content) -> Content:
    """A side's only words are its title, however long."""
    if "title" in content.texts or "text" not in content.texts:
        return content
    words = dict(content.texts)
    words["title"] = words.pop("text")
    return replace(content, words=tuple(words.items()), authored=content.authored | {"title"})
