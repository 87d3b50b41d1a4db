"""The main job, judged by the files that it writes."""

import errno
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

import deckgen
from tests.cli.running import run, run_json
from tests.engine.support import GAMES, knowledge, small_text

SMALLEST = """\
title: Cell Biology
cards:
  ribosome:
    title: Ribosome
    text: Builds proteins from amino acids.
    copies: 3
    back: {title: Organelle}
  nucleus:
    title: Nucleus
    layout: image
    image: nucleus.png
    back: {layout: image, image: back.png}
"""


def build_apart(folder, hash_seed, *more):
    command = [
        sys.executable,
        "-m",
        "deckgen",
        "build",
        "viral",
        "--duplex",
        "long",
        "--paper",
        "a4",
    ]
    home = str(Path(deckgen.__file__).parent.parent)
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": home, "PYTHONUTF8": "1"}
    done = subprocess.run(
        [*command, "--out", folder, *more], env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def page_texts(path):
    document = pypdfium2.PdfDocument(path)
    try:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
    finally:
        document.close()


@pytest.fixture(scope="module")
def viral(tmp_path_factory):
    folder = tmp_path_factory.mktemp("viral")
    return folder, build_apart(folder, "1", "--jobs", "2")


@pytest.fixture
def cells():
    folder = Path("cells")
    folder.mkdir()
    (folder / "deck.yaml").write_text(SMALLEST)
    for name in ("nucleus.png", "back.png"):
        Image.new("RGB", (750, 1050), "teal").save(folder / name)
    return folder


def test_the_user_is_told_the_verdict_the_sheets_and_the_setting(viral):
    _, done = viral
    assert done.stdout.startswith("Playable: bots played 140 games")
    assert re.search(r"cards.pdf: 120 cards on 15 sheets\n +Load 15 sheets.*long edge", done.stdout)
    assert "warning" not in done.stderr


def test_the_manifest_lists_the_files_and_the_games(viral):
    kit = json.loads((viral[0] / "kit.json").read_text())
    assert (kit["deck"], kit["lang"], kit["paper"], kit["playable"]) == ("viral", "en", "a4", True)
    assert kit["files"][:3] == [
        {"path": "cards.pdf", "role": "cards", "flip": "long", "cards": 120, "sheets": 15},
        {"path": "big-cards.pdf", "role": "cards", "flip": "long", "cards": 26, "sheets": 7},
        {"path": "rules.pdf", "role": "rules"},
    ]
    assert set(contents(viral[0])) == {"kit.json", *(file["path"] for file in kit["files"])}
    played = {(run["players"], run["bots"]): (run["games"], run["won"]) for run in kit["runs"]}
    assert played == {
        (players, bots): (games, games)
        for players in (2, 3, 4, 5)
        for bots, games in (("greedy", 25), ("random", 10))
    }


def test_the_pdf_itself_holds_every_card(viral):
    pages = page_texts(viral[0] / "cards.pdf")
    fronts = " ".join(pages[0::2])
    assert len(pages) == 30
    assert [page.count("Going Viral!") for page in pages[1::2]] == [8 + 1] * 15
    for card in knowledge("viral").engine.deck.sets[0].cards:
        assert fronts.count(f"{card.front.title.text} {card.kind.title.text}") == card.copies
    assert sum(map(int, re.findall(r"\+(\d+) ?ATP", fronts))) == 660
    stages = Counter(
        re.findall(r"Stage (\d) of 5", " ".join(page_texts(viral[0] / "big-cards.pdf")))
    )
    assert stages == {"1": 5, "2": 5, "3": 5, "4": 5, "5": 1}
    preferences = PdfReader(viral[0] / "cards.pdf").trailer["/Root"]["/ViewerPreferences"]
    assert (preferences["/PrintScaling"], preferences["/Duplex"]) == (
        "/None",
        "/DuplexFlipLongEdge",
    )
    assert (viral[0] / "cards.pdf").stat().st_size < 1_000_000


def test_the_booklet_has_a_real_game_and_its_time(viral):
    kit = json.loads((viral[0] / "kit.json").read_text())
    medians = [run["minutes"]["median"] for run in kit["runs"] if run["bots"] == "greedy"]
    rules = " ".join(page_texts(viral[0] / "rules.pdf"))
    assert f"{min(medians)}–{max(medians)} minutes" in rules
    assert re.search(r"Turn \d+ .*Player \d chooses", rules)


def test_two_builds_give_identical_bytes(viral, tmp_path):
    build_apart(tmp_path / "again", "2", "--jobs", "1")
    assert contents(tmp_path / "again") == contents(viral[0])


def test_python_writes_the_same_bytes_and_prints_nothing(viral, capfd):
    kit = deckgen.build("viral", out="kit", duplex="long", paper="a4")
    assert contents("kit") == contents(viral[0])
    assert (kit.playable, kit.diagnostics, kit.folder) == (True, (), Path("kit"))
    assert [file.path for file in kit.files][:3] == ["cards.pdf", "big-cards.pdf", "rules.pdf"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", [name for name in GAMES if name != "viral"])
def test_every_bundled_game_builds_without_a_warning(name):
    is_slow = name in ("biotech", "go-fish")
    assert "warning" not in run("build", name, "--jobs", 1, *["--no-check"] * is_slow).stderr
    rules = " ".join(page_texts(f"output/{name}-en/rules.pdf"))
    assert ("An example of play" in rules) != is_slow


def test_the_smallest_deck_builds_and_says_that_nothing_was_played(cells):
    assert "nothing was played" in run("build", cells).stdout
    kit = run_json("build", cells)
    assert kit == json.loads(Path("output/cells-en/kit.json").read_text())
    assert (kit["playable"], kit["runs"], len(kit["files"])) == (None, [], 1)
    front, back = page_texts("output/cells-en/cards.pdf")
    assert (front.count("Ribosome"), back.count("Organelle")) == (3, 3)


def test_an_unplayable_deck_builds_only_with_no_check():
    rules = "setup: {shuffle: deck}\nturn: {draw: 1}\nwin: count(me.hand) == 7"
    Path("game.yaml").write_text(small_text(rules))
    refused = run("build", "game.yaml", "--jobs", 1, "--out", "kit", status=1)
    assert re.match(r"game.yaml:\d+:\d+: error: the table froze", refused.stderr)
    assert not Path("kit").exists()
    assert run_json("build", "game.yaml", "--jobs", 1, status=1)["playable"] is False
    assert run_json("build", "game.yaml", "--no-check", "--out", "kit")["playable"] is None


def test_a_rebuild_removes_its_own_outdated_files_and_no_others(cells):
    run("build", cells, "--manual", "--out", "kit")
    Path("kit/notes.pdf").write_text("mine")
    Path("kit/manual-steps.pdf").write_text("I annotated this")
    run("build", cells, "--out", "kit")
    assert set(contents("kit")) == {"cards.pdf", "kit.json", "notes.pdf", "manual-steps.pdf"}


def test_a_reprint_does_not_replace_the_kit(cells):
    run("build", cells)
    before = contents("output/cells-en")
    assert run_json("build", cells, "--only", "ribosome")["files"][0]["cards"] == 1
    assert contents("output/cells-en") == before


def test_a_deck_with_errors_leaves_the_previous_kit_whole(cells):
    run("build", cells, "--out", "kit")
    before = contents("kit")
    (cells / "deck.yaml").write_text(SMALLEST.replace("Builds", "Builds very long words. " * 200))
    assert "ribosome" in run("build", cells, "--out", "kit", status=1).stderr.lower()
    assert contents("kit") == before


@pytest.mark.parametrize(
    ("method", "trouble", "status", "said"),
    [
        ("write_bytes", OSError(errno.ENOSPC, "No space left on device"), 1, "Free some space"),
        ("replace", PermissionError(errno.EACCES, "Permission denied"), 1, "open in another"),
        ("unlink", PermissionError(errno.EACCES, "Permission denied"), 1, "open in another"),
        ("replace", KeyboardInterrupt(), 130, "Stopped"),
    ],
)
def test_trouble_at_any_step_of_writing_loses_nothing(
    cells, monkeypatch, method, trouble, status, said
):
    run("build", cells, "--manual", "--out", "kit")
    before, real = contents("kit"), getattr(Path, method)
    for failing in range(3 if method == "unlink" else 2):
        calls = iter(range(100))

        def troubled(path, *arguments, failing=failing, calls=calls, **more):
            if next(calls) == failing:
                raise trouble
            return real(path, *arguments, **more)

        with monkeypatch.context() as patch:
            patch.setattr(Path, method, troubled)
            assert said in run("build", cells, "--out", "kit", status=status).stderr
        assert contents("kit") == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["virall"],
        ["viral", "--variant", "shrot"],
        ["viral", "--duplex", "up"],
        ["viral", "--only", "x"],
    ],
)
def test_wrong_usage_exits_with_two(arguments):
    run("build", *arguments, status=2)
    assert not Path("output").exists()


def test_a_file_in_place_of_the_folder_is_a_plain_message(cells):
    Path("kit").write_text("mine")
    assert "cannot be written" in run("build", cells, "--out", "kit", status=1).stderr
