"""What users stored with the first release still opens whole."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest
import yaml
from jsonschema import Draft7Validator

from tests.cli.running import run, run_json
from tests.release.stored_files import stored_json, text_of

MM = 72 / 25.4
RESULTS = stored_json("results.json")
TEMPLATE_PRINTS = [
    "Tip Keep 1 card back for the end.",
    "Game: Orchard / Fill your basket first. / A harvest for two or three. / 7+ / 12 / 6 /",
    "/ Written to test old decks. / long / Late harvest / Gather more.",
    "Players: 2 to 3",
    "Either: Breeze, Pêche or Apple",
    "Fruit: 0 / Apple / Hand out two cards each. / usual",
    "Design: apple / Apple / 6 / Crisp; and sweet.",
    "Design: pêche / Pêche / 4 / Weighs 3 kilos.",
    "Design: breeze / Breeze / 2 / Draw one more card.",
    "Group: Fruit / 10 / 2",
    "Lesson: 5 / 15 / 10 / Play twice.",
    "Ruling: Wind shakes trees. / It draws a card. / Fruit falls.",
    "File: cards.pdf / 12 / 2",
]


def build(deck, *options):
    return run_json("build", deck, "--paper", "a4", "--jobs", 1, "--out", "kit", *options)


def test_a_deck_with_its_tables_layout_and_templates():
    assert build("orchard", "--duplex", "long")["playable"] is True
    cards = text_of("kit/cards.pdf")
    assert cards.count("Crisp; and sweet.") == cards.count("Apple") == 6
    assert cards.count("Weighs 3 kilos.") == cards.count("Pêche") == 4
    # Only the deck's own layout puts the title under the text.
    assert cards.count("Draw one more card. Breeze") == 2

    for document in ("rules", "reference", "guide"):
        template = Path(f"orchard/templates/booklet/{document}.md.j2").read_text("utf-8")
        printed = re.findall(r"After (\w+)\.", text_of(f"kit/{document}.pdf"))
        assert sorted(printed) == sorted(re.findall(r"{% block (\w+)", template))
    rules = text_of("kit/rules.pdf")
    assert [line for line in TEMPLATE_PRINTS if line not in rules] == []
    assert len(set(re.findall(r"Box (\w+)\.", rules))) == 13
    assert "Be the first to gather 6 kilos." in rules
    assert "Add small numbers." in text_of("kit/guide.pdf")


def test_a_catalogue_still_translates_cards_and_rules():
    build("orchard", "--lang", "de", "--no-check")
    cards, rules = text_of("kit/cards.pdf"), text_of("kit/rules.pdf")
    assert (cards.count("Apfel"), cards.count("Wiegt 3 Kilo."), cards.count("Apple")) == (6, 4, 0)
    for line in ("Obstgarten", "Tipp Behalte 1 Karte.", "Gib jedem zwei Karten.", "Danksagung"):
        assert line in rules
    assert "Sammle zuerst 6 Kilo." in rules


def test_updating_a_catalogue_keeps_its_translations():
    counts = run_json("translate", "orchard", "de")
    assert (counts["translated"], counts["stale"]) == (9, 0)
    assert 'msgstr[1] "Behalte {count} Karten."' in Path(counts["path"]).read_text("utf-8")


def where_the_back_prints():
    with pypdfium2.PdfDocument("kit/cards.pdf") as document:
        page = document[1].get_textpage()
        start, _ = page.search("Uno").get_next()
        return page.get_charbox(start)[:2]


@pytest.mark.parametrize(("flip", "shift_mm"), [("long", (1.5, -2)), ("short", (-1, 0.5))])
def test_a_saved_printer_moves_the_backs(flip, shift_mm):
    build("tiny", "--duplex", flip)
    x, y = where_the_back_prints()
    build("tiny", "--duplex", flip, "--printer", "library")
    moved_x, moved_y = where_the_back_prints()
    assert ((moved_x - x) / MM, (moved_y - y) / MM) == pytest.approx(shift_mm, abs=0.05)


def test_saving_another_printer_keeps_the_old_one():
    run("calibrate", "--printer", "hall", "--duplex", "long", "--offset", "1,1,1")
    printers = run_json("calibrate", "--list")["printers"]
    assert printers["library"] == {"long": "1.5,-2", "short": "-1,0.5"}


@pytest.mark.parametrize("game", RESULTS)
def test_a_record_replays_to_the_same_end(game):
    replayed = run_json("replay", f"records/{game}.json")
    for key in ("outcome", "winners", "turns", "counters"):
        assert replayed[key] == RESULTS[game][key]


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_build_clears_only_the_unchanged_files_of_an_old_kit(is_edited):
    kit = Path("tiny-kit").rename("kit")
    (kit / "notes.txt").write_text("Mine")
    if is_edited:
        (kit / "cards-box.pdf").write_bytes(b"My own box")
    Path("tiny/deck.yaml").write_text("title: Tiny\ncards: {two: {title: Second}}\n")
    build("tiny")
    assert "Second" in text_of(kit / "cards.pdf")
    assert (kit / "cards-box.pdf").exists() == is_edited
    assert (kit / "notes.txt").read_text() == "Mine"


def test_the_schema_accepts_the_decks():
    validator = Draft7Validator(json.loads(run("schema").stdout))
    for path in (
        "orchard/deck.yaml",
        "orchard/base.yaml",
        "orchard/weather.yaml",
        "tiny/deck.yaml",
    ):
        validator.validate(yaml.safe_load(Path(path).read_bytes()))
    assert not validator.is_valid({"title": "Tiny", "no_such_key": 1})


def test_sets_may_keep_their_names():
    names = ["kır", "kir", "été", "ete", "клетка", "con-1"]
    cards = {f"c{n}": {"title": "Card", "set": name} for n, name in enumerate(names)}
    deck = {"title": "Sets", "sets": {name: {} for name in names}, "cards": cards}
    Path("sets.yaml").write_text(yaml.safe_dump(deck))
    assert {f"{name}.pdf" for name in names} <= {f["path"] for f in build("sets.yaml")["files"]}
