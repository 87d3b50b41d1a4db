"""A program written against the first release keeps working."""

import random
import runpy

import click
import pytest
from reportlab.platypus import Flowable, PageBreak, SimpleDocTemplate

import deckgen
from deckgen import typeset
from deckgen.cli import main
from tests.cli.running import run, run_json
from tests.release.stored_files import stored_json, text_of

FLAGS = stored_json("flags.json")
JSON_KEYS = stored_json("json-keys.json")
TYPESET_NAMES = [
    *("BadFont", "Block", "DoesNotFit", "MissingGlyph", "Span", "TextStyle", "Typesetter"),
    *("UnknownFont", "canvas_maker", "draw_icon", "escape_markup", "icon_names", "new_canvas"),
    *("parse_markup", "plain_text"),
]


def test_the_example_of_a_game():
    random.seed(1)
    names = runpy.run_path("examples/python.txt")
    assert names["game"].player_counts == range(2, 6)
    assert names["state"].player is None and set(names["state"].winners) <= {1, 2, 3}


def test_the_errors_of_a_game(tmp_path):
    with pytest.raises(deckgen.UsageError) as refused:
        deckgen.Game("orchard", variant="long").start(players=9, seed=1)
    assert isinstance(refused.value, ValueError)
    (tmp_path / "bad.yaml").write_text("title: Bad\ncards: {one: {title: One, copies: many}}\n")
    with pytest.raises(deckgen.DeckError) as failed:
        deckgen.Game("bad.yaml")
    first = failed.value.diagnostics[0]
    assert isinstance(first, deckgen.Diagnostic)
    assert (first.severity, first.code, first.as_json()["line"]) == ("error", "invalid", 2)
    assert first.message in str(first) and first.mend in str(first)


def test_the_example_of_typesetting():
    runpy.run_path("examples/text.txt")
    assert text_of("sample.pdf").startswith("Gain 2")


def test_the_example_of_drawing_a_face(capsys):
    names = runpy.run_path("examples/layouts.txt")
    assert "Fever" in text_of("fever.pdf")
    assert (names["front"].width, names["front"].height) == pytest.approx((180, 252), abs=2)
    card, width, height, characters, fault = capsys.readouterr().out.splitlines()[0].split()
    assert (card, fault) == ("fever", "None")
    assert 0 < float(width) < 64 and 0 < float(height) < 89 and int(characters) > 0


def test_canvas_maker_serves_platypus():
    class Words(Flowable):
        def __init__(self, text):
            super().__init__()
            self.block = typeset.Typesetter("fr").fit(text, typeset.TextStyle(12), 150, 40)

        def draw(self):
            self.block.draw(self.canv, x=0, top=0)

    maker = typeset.canvas_maker(title="Essai", language="fr")
    story = [Words("Œuf **dur**"), PageBreak(), Words("Клетка")]
    SimpleDocTemplate("story.pdf").build(story, canvasmaker=maker)
    assert text_of("story.pdf") == "Œuf dur Клетка"


def test_the_names_of_typeset():
    assert set(TYPESET_NAMES) <= set(typeset.__all__)
    assert all(callable(getattr(typeset, name)) for name in TYPESET_NAMES)
    assert typeset.plain_text("Gain **2**") == "Gain 2"
    assert typeset.plain_text(typeset.escape_markup("*2* :x:")) == "*2* :x:"
    assert "lightning" in typeset.icon_names()


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_options_and_their_choices(name):
    command = main.get_command(click.Context(main), name)
    options = {flag: option for option in command.params for flag in option.opts}
    shown = run(name, "--help").stdout
    for flag, takes in FLAGS[name].items():
        assert flag in shown
        assert options[flag].is_flag == (takes == "flag"), flag
        for choice in takes if takes != "flag" else ():
            assert options[flag].type.convert(choice, options[flag], None) == choice


def keys_in(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys_in(item, f"{path}.{key}")


@pytest.mark.parametrize("line", JSON_KEYS)
def test_a_command_keeps_the_keys_of_its_json(line):
    assert set(JSON_KEYS[line]) - set(keys_in(run_json(*line.split()))) == set()


def test_a_deck_that_takes_the_partners_out_of_whist_has_one_winner(tmp_path):
    (tmp_path / "deck.yaml").write_text(
        """
        extends: whist
        rules:
          routines:
            take_trick:
              do:
                - {for_each: player, among: players, do: {move: player.played, to: me.taken}}
                - add: {me.score: 1}
                - set: {led: nothing}
                - next_turn: me
          setup: [{shuffle: deck}, {deal: 13}, {set: {trumps: hearts}}]
        """
    )
    state = deckgen.Game(tmp_path).start(seed=1)
    while state.outcome is None:
        state.apply(state.legal_moves()[0])
    assert state.winners == (2,)
