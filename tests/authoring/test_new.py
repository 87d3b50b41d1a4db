import errno
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from deckgen.authoring.json_schema import deck_schema
from deckgen.authoring.starters import KINDS, start_deck, starter_files
from deckgen.cli import main
from deckgen.cli.new import command
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import OutputError, UsageError
from tests.deck.support import printed, write


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_deck_builds_without_a_warning_and_is_played(tmp_path, kind):
    assert run("new", tmp_path / "mine", "--kind", kind).exit_code == 0
    built = run("build", tmp_path / "mine", "--out", tmp_path / "kit", "--json")
    assert (built.exit_code, "warning" in built.stderr) == (0, False), built.stderr
    assert json.loads(built.stdout)["playable"] is (None if kind == "flash-cards" else True)


def test_the_command_offers_every_kind():
    assert next(p for p in command.params if p.name == "kind").type.choices == KINDS


def test_a_new_deck_points_its_editor_at_the_schema():
    files = starter_files("mine")
    assert files["deck.yaml"].startswith(b"# yaml-language-server: $schema=./deck.schema.json\n")
    assert json.loads(files["deck.schema.json"]) == deck_schema()


@pytest.mark.parametrize(
    ("name", "title"),
    [("cell-biology", "Cell biology"), ("no", "No"), ("été #2 {x}", "Été #2 {x}"), ("7", "7")],
)
def test_the_folder_gives_the_title(tmp_path, name, title):
    start_deck(tmp_path / name)
    deck = load_deck(tmp_path / name)
    assert Wording(deck).say(deck.title) == title


@pytest.mark.parametrize("name", ["viral", "go-fish"])
def test_a_copy_of_a_bundled_deck_is_the_same_deck(tmp_path, name):
    assert run("new", tmp_path / "a", "--from", name).exit_code == 0
    assert printed(load_deck(tmp_path / "a")) == printed(load_deck(name))
    start_deck(tmp_path / "b", source=tmp_path / "a")
    assert contents(tmp_path / "b") == contents(tmp_path / "a")


def test_a_copy_takes_what_the_deck_uses_and_nothing_else(tmp_path):
    used = {"base.yaml": "cards: t.csv", "t.csv": "image\nart/a.png", "art/a.png": ""}
    used |= {"locales/fr.po": ""}
    for name, text in {**used, "diary.txt": "", "holiday.png": ""}.items():
        write(tmp_path, text, name)
    path = write(tmp_path, "title: T\nextends: base.yaml", "game.yaml")
    assert set(start_deck(tmp_path / "new", source=path)) == {
        "deck.yaml",
        "deck.schema.json",
        *used,
    }
    assert load_deck(tmp_path / "new").cards[0].front.image.path.is_relative_to(tmp_path / "new")


@pytest.mark.parametrize("folder", ["new", "."])
def test_a_deck_starts_from_a_spreadsheet(tmp_path, folder):
    write(tmp_path, "", "a.png")
    table = write(tmp_path, "Front,Back,Image\nA,B,a.png\n", "my #1 cards.csv")
    assert run("new", tmp_path / folder, "--from", table).exit_code == 0
    deck = load_deck(tmp_path / folder)
    assert (deck.title.text, printed(deck)) == ("My #1 cards", [("A", "", 1, "B", "")])


@pytest.mark.parametrize("name", ["deck.yaml", "deck.yml", "deck.schema.json", "art/back.svg"])
def test_nothing_is_ever_overwritten(tmp_path, name):
    write(tmp_path, "mine", name)
    result = run("new", tmp_path, "--from", "standard-pack")
    assert (result.exit_code, contents(tmp_path)) == (2, {name: b"mine"})
    assert "left as it is" in result.stderr


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(OutputError, match="Free some space"):
        start_deck(tmp_path / "a" / "b", source="standard-pack")
    assert list(tmp_path.iterdir()) == []


def test_wrong_usage_is_explained(tmp_path):
    file = write(tmp_path, "", "file")
    with pytest.raises(UsageError, match="is a file"):
        start_deck(file)
    with pytest.raises(OutputError, match="cannot be made"):
        start_deck(file / "under")
    with pytest.raises(UsageError, match="not from both"):
        start_deck(tmp_path, "action", "viral")
    with pytest.raises(UsageError, match="did you mean `action`"):
        start_deck(tmp_path, "actoin")
