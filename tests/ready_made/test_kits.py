"""Whole kits of the ready-made games: the commands, languages, and an author's changes."""

import re
from pathlib import Path

import polib
import pytest

import deckgen
from deckgen.deck.games.fitting import list_games
from deckgen.deck.games.tools import CHECKS, MEANS
from deckgen.diagnostics import DeckError, UsageError
from tests.cli.running import run, run_json
from tests.ready_made.lists import build, pairs, table, texts

DOCS = Path(__file__).parents[2] / "docs"
GAMES = {game.name: game for game in list_games()}
PUZZLES = ("loop", "jigsaw", "bingo", "sort")
NO_ANSWERS = ("quartets", "trumps", "describe")


def example(page):
    return re.search(r"(?s)```yaml\n(.*?)```", (DOCS / page).read_text("utf-8"))[1]


@pytest.mark.parametrize(("number", "name"), list(enumerate(GAMES)))
def test_twelve_rows_of_each_sample_make_a_kit_with_no_warning(tmp_path, number, name):
    rows = GAMES[name].sample.read_text("utf-8").splitlines()[:13]
    lang, ink = ("en", "es", "fr", "ar")[number % 4], ("color", "low", "mono")[number % 3]
    path = table(tmp_path, "\n".join(rows))
    kit = deckgen.build(path, game=name, out=tmp_path / "kit", lang=lang, ink=ink, strict=True)
    assert kit.diagnostics == ()
    assert kit.playable is (None if name in PUZZLES else True)
    assert ("key" in [file.role for file in kit.files]) == (name not in NO_ANSWERS)
    (rules,) = texts(kit, "rules.pdf")
    assert ("How to play" in rules) == (lang == "en")
    assert lang == "ar" or re.search(r"\d minut", rules)


def test_the_commands_list_suggest_and_start_a_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table(tmp_path, pairs(12))
    assert [game["name"] for game in run_json("list", "--games")["games"]] == list(GAMES)
    assert "a game: pairs, dominoes, loop, jigsaw, bingo, quiz." in run("build", "list.csv").stdout
    run("new", "mine", "--from", "list.csv", "--game", "loop", "--pupils", 9, "--seed", 5)
    saved = run_json("build", "mine")
    direct = run_json("build", "list.csv", "--game", "loop", "--pupils", 9, "--seed", 5)
    assert saved["sha256"] == direct["sha256"]
    assert saved["game"]["notes"][0].startswith("3 pupils take two cards")


@pytest.mark.parametrize(
    "options", [{"game": "pears"}, {"pupils": 3}, {"game": "loop", "pupils": 501}]
)
def test_a_wrong_option_is_refused(tmp_path, options):
    with pytest.raises(UsageError):
        deckgen.check(table(tmp_path, pairs(2)), **options)


def test_the_size_that_an_error_advises_is_square_and_fits(tmp_path):
    path = table(tmp_path, [*pairs(3), ("long", "a very long answer " * 14)])
    with pytest.raises(DeckError) as raised:
        build(path, "jigsaw", size=None)
    (error,) = (each for each in raised.value.diagnostics if each.severity == "error")
    assert error.place.line == 5
    build(path, "jigsaw", size=re.search(r"--size ((\d+)x\2mm)", error.mend)[1])
    with pytest.raises(DeckError, match="must be square"):
        build(path, "jigsaw", size="tarot")


def test_braces_in_a_cell_do_not_print_what_the_rules_know(tmp_path):
    kit = build(table(tmp_path, [*pairs(3), ("{pair}", "{title}")]), "pairs")
    assert all(word in " ".join(texts(kit, "cards.pdf")) for word in ("{pair}", "{title}"))


def translate(path, translation):
    catalogue = polib.pofile(path)
    for entry in catalogue:
        if entry.msgid_plural:
            entry.msgstr_plural = dict(
                enumerate(map(translation, (entry.msgid, entry.msgid_plural)))
            )
        else:
            entry.msgstr = translation(entry.msgid)
    catalogue.save()


def test_one_catalogue_serves_every_list_and_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    kit = build(table(tmp_path, pairs(12)), "loop", lang="de")
    (warning,) = kit.diagnostics
    assert "Who has" in texts(kit, "cards.pdf")[0]
    run(*re.search("`deckgen (.*)`", warning.mend)[1].replace("DECK", "list.csv").split())
    translate(tmp_path / "locales/de.po", "DE {}".format)
    (tmp_path / "class-7").mkdir()
    other = table(tmp_path / "class-7", pairs(13), "other.csv")
    kit = build(other, "jigsaw", lang="de", strict=True)
    assert "DE Spread all the tiles" in texts(kit, "rules.pdf")[0] and kit.diagnostics == ()


def test_cells_are_translated_once_and_must_stay_different(tmp_path):
    path = table(tmp_path, pairs(12))
    run("translate", path, "es", "--game", "loop")
    translate(tmp_path / "locales/es.po", lambda text: re.sub(r"^([qa]\d+)z$", r"\1es", text))
    page = texts(build(path, "dominoes", with_lang="es", strict=True), "cards.pdf")[0]
    assert re.search(r"(a\d+)z \1es", page)
    translate(tmp_path / "locales/es.po", lambda text: re.sub(r"^a[12]z$", "igual", text))
    with pytest.raises(DeckError, match="translated alike"):
        build(path, "loop", lang="es")


def test_a_deck_changes_its_game_in_a_few_lines(tmp_path):
    table(tmp_path, pairs(12), "words.csv")
    deck = tmp_path / "deck.yaml"
    deck.write_text(example("games.md"), "utf-8")
    kit = deckgen.build(deck, out=tmp_path / "kit")
    (rules,) = texts(kit, "rules.pdf")
    assert "Say each word aloud." in rules and "2–3 players" in rules and "2 sets" in rules
    # Six pairs are never all found at once, unless bots can tell the backs apart.
    assert all(run["turns"]["median"] > 6 for run in kit.runs)

    deck.write_text("title: T\ncards: words.csv\ngame: quiz\nrules: {end: count(discard) > 2}")
    (rules,) = texts(deckgen.build(deck, out=tmp_path / "kit", no_check=True), "rules.pdf")
    assert "every pile is used up" not in rules and "discard pile" in rules


def test_an_author_adds_a_game_in_a_folder(tmp_path):
    folder = tmp_path / "templates/games/hunt"
    (folder / "layouts").mkdir(parents=True)
    (folder / "game.yaml").write_text(example("making-a-game.md"), "utf-8")
    own = "extends: game-word\nparts: {again: {top: 4, text: title}}"
    (folder / "layouts/game-word.yaml").write_text(own)
    run("new", tmp_path / "mine", "--from", table(tmp_path, pairs(12)), "--game", "hunt")
    kit = deckgen.build(tmp_path / "mine", out=tmp_path / "kit")
    assert "Hand out all 24 cards." in texts(kit, "rules.pdf")[0] and kit.diagnostics == ()
    assert " ".join(texts(kit, "cards.pdf")).count("q7z") == 2

    (folder / "game.yaml").write_text(example("making-a-game.md").replace("=clue,", "=clew,"))
    (error,) = deckgen.check(tmp_path / "list.csv", game="hunt").diagnostics
    assert (error.place.file.path.name, error.mend) == ("game.yaml", "did you mean `clue`?")


def test_the_docs_have_every_game_check_and_means():
    gallery, making = (
        (DOCS / page).read_text("utf-8") for page in ("games.md", "making-a-game.md")
    )
    for name, game in GAMES.items():
        assert re.search(rf"images/games/{name}.png\) \| {game.file.rows.most} \|", gallery)
    assert all(f"\n| `{name}` |" in making for name in (*CHECKS, *MEANS))
