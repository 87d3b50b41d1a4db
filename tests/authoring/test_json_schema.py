import json
import re

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator

from deckgen.authoring.json_schema import deck_schema
from deckgen.authoring.starters import STARTERS
from deckgen.bundled import bundled_decks
from deckgen.cli import main
from deckgen.rules.steps import VERBS

SCHEMA = deck_schema()
VALIDATOR = Draft7Validator(SCHEMA)


class EditorLoader(yaml.SafeLoader):
    """YAML 1.2, as editors read it: `yes` is text, and `true` is not."""


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def faults(text, loader=EditorLoader):
    data = json.loads(json.dumps(yaml.load(text, loader)))
    return [error.json_path for error in VALIDATOR.iter_errors(data)]


def test_the_command_prints_a_valid_schema():
    printed = json.loads(CliRunner().invoke(main, ["schema"]).stdout)
    Draft7Validator.check_schema(printed)
    assert printed == SCHEMA


def test_every_key_and_step_is_described():
    def keys(schema, path):
        for key, value in schema.get("properties", {}).items():
            yield f"{path}.{key}", value["description"]
        for option in schema.get("anyOf", ()):
            yield from keys(option, path)

    models = {"DeckFile": SCHEMA, **SCHEMA["definitions"]}
    described = {key: text for name, model in models.items() for key, text in keys(model, name)}
    missing = [key for key, text in described.items() if not re.fullmatch(r".{10,}\.", text)]
    assert missing == [], "add these to deckgen/authoring/descriptions.yaml"
    assert {f"{step.__name__}.{verb}" for verb, step in VERBS.items()} <= described.keys()


@pytest.mark.parametrize(
    "path",
    [*bundled_decks().values(), *sorted(STARTERS.glob("*.yaml"))],
    ids=lambda path: f"{path.parent.name}/{path.name}",
)
def test_an_editor_finds_no_fault_in_our_decks(path):
    assert faults(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "text",
    [
        "title: 1984\nback: Quiz\ncredits: Me\ncards: {a: , b: B, c: {title: true, cost: 2}}",
        "cards: {a: {text: {one: a, other: b, count: n}}}",
        "rules: {players: 2, turn: end_turn, setup: [{discard: 1, at_random: yes}]}",
    ],
)
@pytest.mark.parametrize("loader", [EditorLoader, yaml.SafeLoader])
def test_short_forms_are_allowed(text, loader):
    assert faults(text, loader) == []


@pytest.mark.parametrize(
    "text",
    [
        "titel: T",
        "flip: sideways",
        "cards: {a: {copies: three}}",
        "kinds: {a: {back: {titel: T}}}",
        "traits: {suit: {red: {copies: []}}}",
        "rules: {piles: {deck: {seen_by: all}}}",
        "rules: {turn: [{drw: 1}]}",
        "rules: {turn: [{move: 1}]}",
        "rules: {turn: {one_of: {a: [{draw: 1, form: deck}]}}}",
        "cards: {a: {when_played: [draw]}}",
        "variants: {v: {change: {titel: T}}}",
    ],
)
def test_mistakes_are_flagged(text):
    assert len(faults(text)) == 1
