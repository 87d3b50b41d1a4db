"""JSON Schema for deck.yaml, derived from the models that validate it.

Pydantic's own export knows nothing of short forms or blank keys, nor that an editor, unlike
deckgen, reads `title: 1984` as a number.
"""

import json
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import yaml
from pydantic import BeforeValidator

from deckgen.deck.schema import FORMAT, SIZES_MM, CardEntry, DeckFile
from deckgen.diagnostics import Place, SourceFile
from deckgen.rules.schema import RulesSection
from deckgen.rules.steps import VERBS, Formula, Step, help_for
from deckgen.source.schema import Model, Prose, ReadBy, as_list
from deckgen.source.values import Entries, Text

Schema = dict[str, Any]

_SCALAR = ["string", "number", "boolean"]
_BLANK = {"type": "null"}
_PLURAL = {
    "type": "object",
    "properties": {
        "one": {"type": _SCALAR, "description": "The text when the number is 1."},
        "other": {"type": _SCALAR, "description": "The text for any other number."},
        "count": {"type": "string", "description": "The name of that number."},
    },
    "required": ["one", "other", "count"],
    "additionalProperties": False,
}
_PLAIN: dict[object, Schema] = {
    bool: {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no", "on", "off"]}]},
    int: {"type": "integer"},
    Formula: {"type": [*_SCALAR, "array"]},
    Prose: {"$ref": "#/definitions/Words"},
    Step: {"$ref": "#/definitions/Step"},
    tuple[float, float]: {"type": "string", "examples": [*SIZES_MM, "70 x 120 mm"]},
}


def deck_schema() -> Schema:
    """Draft 7, which every editor reads. Keys are optional, as `extends` may supply any of them."""
    builder = _SchemaBuilder()
    deck = builder.mapping(DeckFile)
    title = f"A deckgen deck, format {FORMAT}"
    header = {"$schema": "http://json-schema.org/draft-07/schema#", "title": title}
    return {**header, **deck, "definitions": builder.definitions}


def schema_text() -> str:
    return json.dumps(deck_schema(), indent=1) + "\n"


def describe(model: type[Model], key: str) -> str:
    """Empty for a key that descriptions.yaml lacks, which the tests do not allow."""
    if issubclass(model, Step):
        return help_for(VERBS[model.verb()], key)
    for owner in model.__mro__:
        if key in (described := _descriptions().get(owner.__name__, {})):
            return described[key]
    return ""


@cache
def _descriptions() -> dict[str, dict[str, str]]:
    text = Path(__file__).with_name("descriptions.yaml").read_text(encoding="utf-8")
    descriptions: dict[str, dict[str, str]] = yaml.load(text, yaml.BaseLoader)
    return descriptions


class _SchemaBuilder:
    def __init__(self) -> None:
        self.definitions: Schema = {"Words": {"anyOf": [{"type": _SCALAR}, _PLURAL]}}
        self.raw: dict[str, Schema] = {}
        bare = [verb for verb, step in VERBS.items() if not _required(step)]
        self.definitions["Step"] = _any_of({"enum": bare}, *map(self.model, VERBS.values()))
        card = _any_of(self.model(CardEntry), {"type": _SCALAR}, _BLANK)
        values = _any_of(_named(card), {"type": "array", "items": {"type": _SCALAR}})
        # These are validated piece by piece, so their annotations do not say what they hold.
        self.raw = {
            "DeckFile.cards": _any_of(_named(card), {"type": "string"}),
            "DeckFile.kinds": _named(card),
            "DeckFile.traits": _named(values),
            "DeckFile.rules": _any_of(self.model(RulesSection), {"type": "string"}),
            "VariantEntry.change": {"$ref": "#"},
        }

    def model(self, model: type[Model]) -> Schema:
        name = model.__name__
        if name not in self.definitions:
            self.definitions[name] = {}  # A model may contain itself.
            mapping = self.mapping(model)
            short = mapping["properties"].get(_short_form(model))
            self.definitions[name] = _any_of(mapping, *short["anyOf"][:-1]) if short else mapping
        return {"$ref": f"#/definitions/{name}"}

    def mapping(self, model: type[Model]) -> Schema:
        properties = {}
        for key, field in zip(model.names(), model.model_fields.values(), strict=True):
            raw = self.raw.get(f"{model.__name__}.{key}")
            value = raw or self.value(field.annotation, field.metadata)
            properties[key] = {"description": describe(model, key), **_any_of(value, _BLANK)}
        # A card's other keys are the fields that its deck declares.
        is_open = model.model_config.get("extra") == "allow"
        schema = {"type": "object", "properties": properties, "additionalProperties": is_open}
        if issubclass(model, Step):
            schema["required"] = _required(model) or [model.verb()]
        return schema

    def value(self, type_: Any, validators: Any = ()) -> Schema:
        origin, arguments = get_origin(type_), get_args(type_)
        if origin is Annotated:
            return self.value(arguments[0], arguments[1:])
        if any(isinstance(validator, ReadBy) for validator in validators):
            return _BLANK if type_ in (None, NoneType) else _PLAIN.get(type_, {"type": _SCALAR})
        if origin in (Union, UnionType):
            return _any_of(*(self.value(option) for option in arguments if option is not NoneType))
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin is dict:
            named = _named(self.value(arguments[1]))
            # Such a validator lets names alone stand for the entries.
            if any(isinstance(validator, BeforeValidator) for validator in validators):
                return _any_of(
                    named, {"type": "array", "items": {"type": _SCALAR}}, {"type": _SCALAR}
                )
            return named
        if origin is tuple:
            item = self.value(arguments[0])
            listed = {"type": "array", "items": item}
            return _any_of(listed, item) if BeforeValidator(as_list) in validators else listed
        return self.model(type_)


def _required(model: type[Model]) -> list[str]:
    return [
        field.alias or name for name, field in model.model_fields.items() if field.is_required()
    ]


def _short_form(model: type[Model]) -> str | None:
    """The key whose value may stand for the whole mapping."""
    expanded = model.expand(Text("1", Place(SourceFile(Path()))))
    return next(iter(expanded)) if isinstance(expanded, Entries) else None


def _named(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": _any_of(value, _BLANK)}


def _any_of(*options: Schema) -> Schema:
    """Flattened, as editors explain a mistake better that way."""
    flat = [each for option in options for each in option.get("anyOf", [option])]
    return {"anyOf": [each for index, each in enumerate(flat) if each not in flat[:index]]}
