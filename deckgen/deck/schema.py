"""The keys of deck.yaml. Cards, kinds, traits and rules are validated one by one, later."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from deckgen.deck.limits import MAX_COPIES, MAX_PUPILS
from deckgen.diagnostics import suggest
from deckgen.rules.schema import Behaviour, Ids
from deckgen.source.schema import (
    Color,
    Flag,
    Id,
    Invalid,
    Model,
    Number,
    Raw,
    ReadBy,
    Word,
    Words,
    as_list,
    between,
    read_text,
    short_form,
)
from deckgen.source.values import Entries, Items, Text, Value

FORMAT = 1

SIZES_MM = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (69.85, 120.65),
    "square": (63.5, 63.5),
}
_MM_PER_UNIT = {"mm": 1, "cm": 10, "in": 25.4}


def _read_size(value: object) -> tuple[float, float]:
    text = read_text(value).lower()
    if (name := text.removesuffix("landscape").strip() or "poker") in SIZES_MM:
        width, height = SIZES_MM[name]
        return (height, width) if text.endswith("landscape") else (width, height)
    side = r"(\d{1,4}(?:\.\d+)?) *"
    found = re.fullmatch(f"{side}[x×] *{side}(mm|cm|in)", text.replace(",", "."))
    if not found:
        mend = suggest(text, SIZES_MM, "give width, height and unit, as in `70 x 120 mm`")
        raise Invalid(f"`{text}` is not a card size", mend)
    width, height = (round(float(n) * _MM_PER_UNIT[found[3]], 3) for n in found.group(1, 2))
    if min(width, height) < 20:
        raise Invalid("this card is too small to cut out", "make each side at least 20 mm.")
    if max(width, height) > 420:
        raise Invalid("this card is larger than any paper", "make each side at most 420 mm.")
    return width, height


def _read_language(value: object) -> str:
    text = read_text(value)
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", text):
        raise Invalid(f"`{text}` is not a language code", "use a code such as `en` or `pt-BR`.")
    language, *rest = re.split("[-_]", text)
    return "-".join([language.lower(), *(p.title() if len(p) == 4 else p.upper() for p in rest)])


def _read_bleed(value: object) -> float:
    found = re.fullmatch(r"(\d{0,3}\.?\d{1,6}) *(mm|cm|in)?", read_text(value).replace(",", "."))
    if not found or (mm := float(found[1]) * _MM_PER_UNIT[found[2] or "mm"]) > 20:
        mend = "give a length up to 20 mm, as in `3 mm` or `0.125 in`."
        raise Invalid(f"`{value}` is not a bleed", mend)
    return mm


def _named(value: Value) -> Value:
    """Lets a trait's values be a plain list."""
    if not isinstance(value, Items):
        return value
    named = Entries((), value.place)
    for name in map(read_text, value):
        if name in named:
            raise Invalid(f"`{name}` is listed twice", "remove one.", name.place)
        named[name] = Text("", name.place, quoted=False)
    return named


class Appearance(Model):
    """What is printed on one side of a card."""

    title: Words | None = None
    subtitle: Words | None = None
    text: Words | None = None
    flavor: Words | None = None
    label: Words | None = None
    corner: Words | None = None
    corner_unit: Words | None = None
    layout: Id | None = None
    image: Word | None = None
    color: Color | None = None
    symbol: Id | None = None
    image_bleed: Annotated[float, ReadBy(_read_bleed)] | None = None
    qr: Word | None = None
    flash: Flag = False


# Format 1 once lacked these keys, so a deck's own field or trait of the same name comes first.
LATER_KEYS = ("image_bleed", "qr", "flash", "panels")


class Back(Appearance):
    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("title", value)


class PanelEntry(Model):
    """One of several like areas of a front, such as half of a domino."""

    title: Words | None = None
    label: Words | None = None
    image: Word | None = None
    marked: Flag = False

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("title", value)


class CardEntry(Appearance, Behaviour):
    """A card, or what a kind or a trait's value gives to its cards. Other keys are fields."""

    model_config = ConfigDict(extra="allow")

    kind: Id | None = None
    set: Id | None = None
    copies: Annotated[int, between(0, MAX_COPIES)] = 1
    back: Back | None = None
    about: Words | None = None
    for_each: Ids = ()
    panels: dict[Id, PanelEntry] | None = None


class FieldEntry(Model):
    type: Id
    title: Words | None = None
    per: Id | None = None
    reverse: Id | None = None
    print: Literal["front", "back", "no"] | None = None
    unit: Word | None = None

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("type", value)


class SetFormat(Model):
    title: Words | None = None
    size: Annotated[tuple[float, float], ReadBy(_read_size)] | None = None
    flip: Literal["long", "short"] | None = None


class SetEntry(SetFormat):
    handout: Flag = False


class GameChoice(Model):
    """A ready-made game, which makes the deck's cards from its table."""

    game: Raw | None = None
    pupils: Annotated[int, between(1, MAX_PUPILS)] | None = None
    seed: Number = 0


class RulingEntry(Model):
    source: Words
    play: Words
    why: Words | None = None


_FIXED = ("format", "extends", "variants", "table", *GameChoice.names())


def _check_change(change: dict[Text, Value]) -> dict[Text, Value]:
    """The values are checked when the variant is chosen, as they make sense only in the deck."""
    known = [name for name in DeckFile.names() if name not in _FIXED]
    for key in change:
        if key not in known:
            raise Invalid(f"`{key}` means nothing here", suggest(key, known), key.place)
    return change


class VariantEntry(Model):
    title: Words
    text: Words
    change: Annotated[dict[Word, Raw], AfterValidator(_check_change)]


Paragraphs = Annotated[tuple[Words, ...], BeforeValidator(as_list)]


class LessonPart(Model):
    minutes: Annotated[int, between(1, 600)]
    text: Words


class QuestionEntry(Model):
    text: Words
    answer: Words | None = None

    @classmethod
    def expand(cls, value: Value) -> Value:
        is_long = isinstance(value, Entries) and not value.keys() & {"one", "other"}
        return value if is_long else Entries([("text", value)], value.place)


class GuideEntry(Model):
    """The teacher's guide."""

    aims: Paragraphs = ()
    introduction: Paragraphs = ()
    lesson: tuple[LessonPart, ...] = ()
    questions: Annotated[tuple[QuestionEntry, ...], BeforeValidator(as_list)] = ()
    science: Paragraphs = ()
    invented: Paragraphs = ()
    notes: Paragraphs = ()


class FontsEntry(Model):
    """Fonts by name: Noto Sans, Rubik, Andika, or any in the deck's fonts folder."""

    titles: Word | None = None
    text: Word | None = None


class TableEntry(Model):
    """How the spreadsheet under `cards` is read."""

    front: Word | None = None
    back: Word | None = None
    headings: Flag | None = None
    columns: dict[Word, Word] = Field(default_factory=dict)
    separator: Word | None = None
    row_separator: Word | None = None
    html: Flag | None = None
    braces: Flag = False


class DeckFile(SetFormat, GameChoice):
    """`size` and `flip` here are those of every set that does not give its own."""

    format: Number = FORMAT
    extends: Word | None = None
    language: Annotated[str, ReadBy(_read_language)] = "en"
    subtitle: Words | None = None
    about: Words | None = None
    ages: Words | None = None
    cover: Word | None = None
    color: Color | None = None
    look: Id | None = None
    fonts: FontsEntry | None = None
    icons: dict[Id, Word] = Field(default_factory=dict)
    back: Back | None = None
    credits: Paragraphs = ()
    guide: GuideEntry | None = None
    sets: dict[Id, SetEntry] = Field(default_factory=dict)
    numbers: dict[Id, Number] = Field(default_factory=dict)
    fields: dict[Id, FieldEntry] = Field(default_factory=dict)
    traits: dict[Id, Annotated[dict[Id, Raw], BeforeValidator(_named)]] = Field(
        default_factory=dict
    )
    kinds: dict[Id, Raw] = Field(default_factory=dict)
    cards: dict[Word, Raw] = Field(default_factory=dict)
    table: TableEntry | None = None
    rules: Raw | None = None
    rulings: dict[Id, RulingEntry] = Field(default_factory=dict)
    variants: dict[Id, VariantEntry] = Field(default_factory=dict)
