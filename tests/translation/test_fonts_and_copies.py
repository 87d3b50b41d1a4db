"""Fonts sit beside a bundled deck's catalogue, and both go along into a copy of the deck."""

import json
from pathlib import Path

import pytest

from tests.translation.support import card_text, entry, pdf_text, run, translate, update

FONT = Path(__file__).parents[1] / "typeset" / "fonts" / "cjk-jp.otf"


def write_font(path, weight):
    """The test font, with another weight in its OS/2 table."""
    data = bytearray(FONT.read_bytes())
    record = data.index(b"OS/2")
    start = int.from_bytes(data[record + 8 : record + 12])
    data[start + 4 : start + 6] = weight.to_bytes(2)
    path.write_bytes(data)


def build(deck):
    result = run("build", deck, "--lang", "ja", "--no-check", "--out", "kit")
    return result.exit_code, result.stderr


def test_one_message_names_the_folder_for_a_font_and_another_its_missing_bold():
    folder = translate(update("viral", "ja"), otherwise=lambda source: f"使{source}").parent
    result = run("check", "viral", "--lang", "ja", "--players", 2, "--games", 1, "--json")
    (error,) = (e for e in json.loads(result.stdout)["diagnostics"] if e["severity"] == "error")
    assert "Noto Sans JP" in error["mend"]
    code, said = build("viral")
    assert (code, said.count("error:")) == (1, 1)
    assert f"in the folder {Path('locales/viral')}," in said
    write_font(folder / "Test-Regular.otf", 400)
    code, said = build("viral")
    assert (code, said.count("warning:"), "has no bold" in said) == (0, 1, True)
    write_font(folder / "Test-Bold.otf", 700)
    assert run("new", "mine", "--from", "viral").exit_code == 0
    assert build("mine") == (0, "")
    assert "使Fever" in pdf_text("kit/cards.pdf").replace(" ", "")


def test_a_copy_has_the_users_corrections_and_the_rest_of_the_shipped_translation():
    path = Path("locales/viral/es.po")
    path.parent.mkdir(parents=True)
    path.write_text('msgctxt "cards.fever.title"\nmsgid "Fever"\nmsgstr "Calentura"\n')
    run("new", "mine", "--from", "viral")
    assert entry("mine/locales/es.po", "cards.fever.title").msgstr == "Calentura"
    for language in ("es", "fr"):
        assert card_text("mine", "hospital", language) == card_text("viral", "hospital", language)


@pytest.mark.parametrize("name", ["a", "b"])
def test_a_deck_from_a_table_has_that_tables_translation(name):
    for each in "ab":
        Path(f"{each}.csv").write_text("title,text\nAnt,Small\n")
        translate(update(f"{each}.csv"), {"cards.ant.text": f"Klein {each}"})
    assert run("new", "mine", "--from", f"{name}.csv").exit_code == 0
    assert card_text("mine", "ant") == f"Klein {name}"
