"""`deckgen.build` and `deckgen.check`."""

import inspect
import json
from pathlib import Path

import pytest

import deckgen
from deckgen.cli import build, check
from tests.cli.running import run, run_json
from tests.engine.support import small_text

FROZEN = small_text("setup: {shuffle: deck}\nturn: {draw: 1}\nwin: count(me.hand) == 7")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


@pytest.mark.parametrize(("function", "cli"), [(deckgen.build, build), (deckgen.check, check)])
def test_the_keywords_are_the_commands_options(function, cli):
    options = {param.opts[0].lstrip("-").replace("-", "_") for param in cli.command.params}
    keywords = inspect.signature(function).parameters
    # `with` is a word of Python's own.
    options = {"with_lang" if option == "with" else option for option in options}
    assert set(keywords) - {"progress"} == options - {"json"}
    assert keywords["jobs"].default == 1


def test_a_kit_goes_where_the_commands_would():
    kit = deckgen.build(Path("standard-pack"), duplex="NONE", only="ace-of-spades")
    assert (kit.folder, kit.playable) == (Path("output/standard-pack-en-reprint"), None)
    assert (kit.folder / kit.files[0].path).read_bytes().startswith(b"%PDF")


def test_check_gives_what_the_command_prints(capfd):
    report = deckgen.check("crazy-eights", players=3, games=5, bots=["greedy"])
    assert capfd.readouterr() == ("", "")
    printed = run_json("check", "crazy-eights", "--players", 3, "--games", 5, "--bots", "greedy")
    assert (report.playable, report.diagnostics) == (True, ())
    assert json.loads(json.dumps(report.runs)) == printed["runs"] != []


@pytest.mark.parametrize(("text", "code"), [(FROZEN, "frozen"), ("title: [", "syntax")])
def test_check_reports_what_build_raises(text, code):
    Path("game.yaml").write_text(text)
    report = deckgen.check("game.yaml")
    assert (report.playable, [each.code for each in report.diagnostics]) == (False, [code])
    with pytest.raises(deckgen.DeckError) as raised:
        deckgen.build("game.yaml", out="kit")
    assert [each.code for each in raised.value.diagnostics] == [code]
    assert not Path("kit").exists()


@pytest.mark.parametrize(
    ("function", "options", "said"),
    [
        (deckgen.build, {"ink": "colour"}, "did you mean `color`"),
        (deckgen.build, {"booklet": "fold"}, "did you mean `folded`"),
        (deckgen.build, {"tables": 2.5}, "whole number"),
        (deckgen.build, {"jobs": 0}, "whole number"),
        (deckgen.build, {"out": "taken"}, "cannot be written"),
        (deckgen.check, {"bots": "gredy"}, "did you mean `greedy`"),
        (deckgen.check, {"games": 0}, "whole number"),
        (deckgen.check, {"players": 9}, "9"),
    ],
)
def test_wrong_usage_is_explained(function, options, said):
    Path("taken").touch()
    with pytest.raises(deckgen.UsageError, match=said):
        function("clock", **options)


@pytest.mark.parametrize("link", ["output", "output/home-games"])
def test_a_link_in_a_deck_does_not_lead_its_games_outside(tmp_path, link):
    Path("deck.yaml").write_text(FROZEN)
    (tmp_path / "elsewhere").mkdir()
    Path(link).parent.mkdir(exist_ok=True)
    Path(link).symlink_to(tmp_path / "elsewhere")
    assert "link leads out of the deck's folder" in run("check", ".", status=1).stderr
    assert not any((tmp_path / "elsewhere").iterdir())
    Path(link).unlink()
    assert "deckgen replay" in run("check", ".", status=1).stderr


@pytest.mark.parametrize("command", ["build", "export"])
def test_only_the_users_own_output_link_is_followed(tmp_path, command):
    Path("deck.yaml").write_text("title: T\ncards: {a: A}")
    (tmp_path / "elsewhere").mkdir()
    Path("output").symlink_to(tmp_path / "elsewhere")
    run(command, ".", status=1)
    assert not any((tmp_path / "elsewhere").iterdir())
    Path("inner").mkdir()
    Path("deck.yaml").rename("inner/deck.yaml")
    run(command, "inner")
    assert any((tmp_path / "elsewhere").iterdir())
