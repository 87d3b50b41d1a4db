"""Each stack of entries becomes a Card to print and a Design to play."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckgen.deck.fields import FieldReader, title_for
from deckgen.deck.layers import Layer, Layers, LayerStack
from deckgen.deck.limits import suggest_among
from deckgen.deck.model import Card, Face, Field, Group, Panel, Picture, is_emoji
from deckgen.deck.schema import Appearance, Back, CardEntry, DeckFile
from deckgen.diagnostics import Place, Problems
from deckgen.messages import Message
from deckgen.rules.model import Design, Fact
from deckgen.rules.schema import Behaviour
from deckgen.source.files import find_beside
from deckgen.source.schema import Invalid, Prose, Stray, message_for
from deckgen.source.validation import report_unknown_key
from deckgen.source.values import Text, is_blank

MAIN_SET = "cards"
DEFAULT_COLOR = "#27508f"
# Kinds with no colour take these in turn; the Okabe-Ito hues, darkened to carry white text.
_KIND_COLORS = ("#0072b2", "#c4500a", "#00805e", "#a84f86", "#8a6d00", "#4b4f9c")
_BEHAVIOUR_KEYS = Behaviour.names()
_NO_BEHAVIOUR = Behaviour.model_construct()


class CardBuilder:
    def __init__(
        self, file: DeckFile, fields: Mapping[str, Field], problems: Problems, pictures: bool
    ) -> None:
        self.file, self.fields, self.problems, self.pictures = file, fields, problems, pictures
        self.color = file.color or DEFAULT_COLOR
        self.layers = Layers(file, problems)
        self.stacks = self.layers.stacks()
        self.kinds = {
            name: _group(name, layer, _KIND_COLORS[index % len(_KIND_COLORS)])
            for index, (name, layer) in enumerate(self.layers.kinds.items())
        }
        self.traits = {
            trait: {name: _group(name, layer, self.color) for name, layer in values.items()}
            for trait, values in self.layers.traits.items()
        }
        kinds = {stack.id: _value(stack, "kind") for stack in self.stacks}
        reader = FieldReader(kinds, self.traits)
        self._read = {id(layer): self._fields(layer, reader) for layer in self.layers.all}
        self._sides = {name: field.print for name, field in fields.items() if field.print}
        self._backs: dict[int, Face] = {}
        self._found: dict[tuple[str, Path], Picture] = {}

    def build(self) -> list[tuple[Card, Design]]:
        return [self._card(stack) for stack in self.stacks]

    def picture(self, name: Text | None, bleed_mm: float | None = None) -> Picture | None:
        if not (name and self.pictures):
            return None
        key, root = (name, name.place.file.path), self.file.place.file.path.parent
        if found := self._found.get(key) or find_picture(name, root, self.problems):
            self._found[key] = found
        return found and replace(found, place=name.place, bleed_mm=bleed_mm)

    def _fields(self, layer: Layer, reader: FieldReader) -> dict[str, Fact | Prose]:
        values = {}
        for name, value in (layer.entry.model_extra or {}).items():
            if name not in self.fields:
                place = layer.source.key_place(name)
                stray = Stray(name, place, [*CardEntry.names(), *self.fields], is_blank(value))
                report_unknown_key(stray, self.problems, "declare it under `fields:`")
                self.layers.faulty.add(name)
            elif not is_blank(value):
                try:
                    values[name] = reader.read(self.fields[name], value)
                except Invalid as invalid:
                    place = invalid.place or value.place
                    self.problems.error("invalid", invalid.message, place, invalid.mend)
                    self.layers.faulty.add(name)
        return values

    def _card(self, stack: LayerStack) -> tuple[Card, Design]:
        facts: dict[str, Fact] = {}
        texts: dict[str, Message] = {}
        for name in filter(stack.top.__contains__, self.fields):
            layer, written = stack.top[name]
            # A layer that a pattern made holds only its traits' values, which need no reading.
            value = self._read.get(id(layer), {name: str(written)}).get(name)
            if isinstance(value, Prose):
                texts[name] = value.message(f"{layer.key}.{name}")
            elif value is not None:
                facts[name] = value
        kind = self.kinds.get(_value(stack, "kind"))
        copies = _value(stack, "copies", 1)
        given = {name: _value(stack, name) for name in _BEHAVIOUR_KEYS if name in stack.top}
        behaviour = Behaviour.model_construct(**given) if given else _NO_BEHAVIOUR
        front, back = self._front(stack, kind), self._back(stack)
        rows = [name for name in self._sides if name in facts or name in texts]
        card = Card(
            id=stack.id,
            place=stack.place,
            copies=copies,
            set=self._set(stack),
            kind=kind,
            front=_listing(front, [name for name in rows if self._sides[name] == "front"]),
            back=_listing(back, [name for name in rows if self._sides[name] == "back"]),
            about=_message(stack, "about"),
            facts=facts,
            texts=texts,
            min_players=behaviour.min_players,
        )
        kind_id = kind.id if kind else None
        return card, Design(card.id, card.place, copies, kind_id, card.facts, behaviour)

    def _set(self, stack: LayerStack) -> str:
        name = _value(stack, "set", MAIN_SET)
        if name != MAIN_SET and name not in self.file.sets:
            mend = suggest_among(name, [MAIN_SET, *self.file.sets], "declare it under `sets:`")
            self.problems.error("unknown-name", f"there is no set `{name}`", name.place, mend)
        return str(name)

    def _front(self, stack: LayerStack, kind: Group | None) -> Face:
        given = stack.top.keys() - self.layers.shadowed
        if not (given & {"title", "text", "image", "corner", "qr", "panels"} or self.layers.faulty):
            message = f"the card `{stack.id}` has nothing to print"
            self.problems.error("missing-key", message, stack.place, "give it a `title:`.")
        look: dict[str, Any] = dict.fromkeys(Appearance.names())
        look |= {n: _message(stack, n) or _value(stack, n) for n in look.keys() & given}
        if "panels" in given:
            look["panels"] = self._panels(stack)
        return self._face(look, stack.place, kind.color if kind else self.color)

    def _panels(self, stack: LayerStack) -> tuple[Panel, ...]:
        key = f"{stack.top['panels'][0].key}.panels"
        return tuple(
            Panel(
                str(name),
                message_for(entry.title, f"{key}.{name}.title"),
                message_for(entry.label, f"{key}.{name}.label"),
                None if is_emoji(entry.image or "") else self.picture(entry.image),
                entry.marked,
                entry.image if is_emoji(entry.image or "") else None,
            )
            for name, entry in _value(stack, "panels").items()
        )

    def _back(self, stack: LayerStack) -> Face:
        back: Back | None = _value(stack, "back", self.file.back)
        if id(back) not in self._backs:
            key = f"{stack.top['back'][0].key}.back" if "back" in stack.top else "back"
            look = {name: getattr(back, name, None) for name in Appearance.names()}
            look |= {n: v.message(f"{key}.{n}") for n, v in look.items() if isinstance(v, Prose)}
            if not any(look[name] for name in ("title", "text", "image", "qr", "flash")):
                look["title"] = message_for(self.file.title, "title")
            color = (self.file.back and self.file.back.color) or self.color
            self._backs[id(back)] = self._face(look, (back or self.file).place, color)
        return self._backs[id(back)]

    def _face(self, look: dict[str, Any], place: Place, color: str) -> Face:
        if (emoji := look["image"]) and is_emoji(emoji):
            # A layout takes a text that is only an emoji for its picture.
            free = [name for name in ("title", "text", "subtitle", "label") if not look[name]]
            if free:
                look |= {"image": None, free[0]: Message("emoji", emoji, place=emoji.place)}
        image = self.picture(look["image"], look.pop("image_bleed"))
        look["image_name"] = look["image"]
        look |= {"color": look["color"] or color, "image": image, "flash": bool(look["flash"])}
        return Face(place, **look)


def find_picture(name: Text, root: Path, problems: Problems) -> Picture | None:
    """One that was pasted into a table, or a file in the deck's folder, `root`."""
    if data := getattr(name, "data", None):
        return Picture(name.place.file.path / name, name.place, None, data)
    path = find_beside(name, problems, root)
    return Picture(path, name.place, None) if path else None


def _listing(face: Face, rows: list[str]) -> Face:
    return replace(face, rows=tuple(rows)) if rows else face


def _group(name: str, layer: Layer, color: str) -> Group:
    entry = layer.entry
    title = title_for(entry.title, f"{layer.key}.title", name)
    about = message_for(entry.about, f"{layer.key}.about")
    return Group(name, title, about, entry.color or color, entry.symbol)


def _value(stack: LayerStack, name: str, default: object = None) -> Any:
    return stack.top[name][1] if name in stack.top else default


def _message(stack: LayerStack, name: str) -> Message | None:
    value = _value(stack, name)
    return value.message(f"{stack.top[name][0].key}.{name}") if isinstance(value, Prose) else None
