import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

import deckgen
from deckgen.bundled import DECKS
from deckgen.deck.load import load_deck
from deckgen.pdf.pixels import render_page
from deckgen.sheets.printers import printers_file, saved_printers
from deckgen.studio.decks import decks_in
from deckgen.studio.editions import Edition
from deckgen.studio.filters import sentence, spoken
from deckgen.studio.pictures import PAGE_DPI
from deckgen.studio.tasks import run_check
from tests.studio.decks import POND, files_in, write_deck


def pictures_in(response):
    return list(dict.fromkeys(re.findall(r"/pictures/[\w/-]+\.png", response.text)))


def entry_for(page, key):
    found = re.search(rf'id="(\w+)" data-key="{key}" data-revision="(\w+)"', page.text)
    return {"item": found[1], "revision": found[2]}


@pytest.mark.parametrize("sides", ["long", "short", "hand", "fold", "none"])
def test_sheet_previews_are_the_pages_of_the_kit(client, home, sides):
    page = client.get(f"/print?deck=pond&paper=letter&ink=mono&sides={sides}")
    manual = sides == "hand"
    options = {"duplex": "long" if manual else sides, "manual": manual, "paper": "letter"}
    kit = deckgen.build(home / "pond", out=home / "kit", ink="mono", **options)
    sheets = kit.files[0].sheets
    assert f"<b>{sheets} sheets</b>" in page.text
    two_sided = sides not in ("fold", "none")
    assert len(pictures_in(page)) == sheets * (1 + two_sided)
    pdf, last = kit.files[manual].data, sheets * (2 if two_sided and not manual else 1) - 1
    shown = Image.open(BytesIO(client.get(pictures_in(page)[-1]).data))
    assert shown.tobytes() == render_page(pdf, last, PAGE_DPI).tobytes()


def test_pictures_asked_for_at_once_are_those_asked_for_in_turn(client, home):
    write_deck(home / "twin", POND)
    first, second = (pictures_in(client.get(f"/author?deck={name}")) for name in ("pond", "twin"))
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda a: client.application.test_client().get(a).data, first))
    assert together == [client.get(address).data for address in second]
    assert len(set(together)) == 4


@pytest.mark.parametrize("page", ["print", "author", "check", "translate"])
def test_a_deck_with_errors_shows_their_lines(client, home, page):
    write_deck(home / "pond", POND.replace("copies: 8", "copies: <b>many"))
    response = client.get(f"/{page}?deck=pond")
    assert response.status_code == (200 if page == "author" else 422)
    assert "pond/deck.yaml</bdi>, line 8" in response.text
    assert "copies: &lt;b&gt;many" in response.text and "<b>many" not in response.text


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/print?deck=pond&tables=0", "whole number from 1 to 99"),
        ("/print?deck=pond&tables=²", "whole number from 1 to 99"),
        ("/print?deck=pond&sides=up", "not one of the choices"),
        ("/print?deck=pond&ink=gold", "not one of the choices"),
        ("/print?deck=pond&paper=b5", "There is no paper"),
        ("/print?deck=pond&printer=gone", "No printer is saved as"),
        ("/print?deck=pond&variant=x", "has no variant"),
        ("/print?deck=pond&lang=sw", "no translation into Swahili"),
        ("/translate?deck=pond&lang=../x", "is not a language code"),
        ("/translate?deck=pond&lang=en", "written in English already"),
        ("/jobs/0", "no longer has this result"),
    ],
)
def test_a_bad_request_gets_a_plain_message(client, address, said):
    assert said in client.get(address).text


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"notes.docx": b"x"}, "Give one spreadsheet"),
        ({"a.csv": b"title\nA\n", "b.csv": b"title\nB\n"}, "Give one spreadsheet"),
        ({"old.xlsb": b"x"}, "binary Excel workbook"),
    ],
)
def test_a_bad_upload_is_explained_and_leaves_nothing(post, home, files, said):
    response = post("/new", files=[(BytesIO(data), name) for name, data in files.items()])
    assert said in response.text
    assert [path.name for path in home.iterdir()] == ["pond"]


def test_a_damaged_list_of_printers_does_not_hide_the_sheets(client):
    printers_file().parent.mkdir()
    printers_file().write_text("{")
    page = client.get("/print?deck=pond")
    assert "is damaged" in page.text and pictures_in(page)


def test_impossible_readings_are_not_saved_and_not_lost(post):
    response = post("/calibrate", deck="pond", name="Hall", a="9", b="0", c="-9")
    assert "too far apart" in response.text and 'value="Hall"' in response.text
    assert saved_printers() == {}


def test_a_bundled_deck_is_copied_or_translated_without_being_written_to(client, post, home):
    before = files_in(DECKS / "standard-pack")
    assert "Make a copy to edit" in client.get("/author?deck=standard-pack").text
    assert post("/new", deck="standard-pack").location == "/author?deck=my-standard-pack"
    assert len(load_deck(home / "my-standard-pack").cards) == 52
    entry = entry_for(client.get("/translate?deck=standard-pack&lang=sw"), "title")
    post("/translate", deck="standard-pack", lang="sw", form="Karata", **entry)
    assert 'msgstr "Karata"' in (home / "locales/standard-pack/sw.po").read_text(encoding="utf-8")
    assert files_in(DECKS / "standard-pack") == before


def test_a_saved_translation_that_overflows_is_marked_on_return(client, post):
    address = "/translate?deck=pond&lang=sw"
    entry = entry_for(client.get(address), "cards.frog.title")
    post("/translate", deck="pond", lang="sw", form="chura " * 200, **entry)
    assert "does not fit" in client.get(address).text


@pytest.mark.parametrize("forms", [[], ["a", "b", "c"]])
def test_the_wrong_number_of_forms_is_not_saved(client, post, home, forms):
    entry = entry_for(client.get("/translate?deck=pond&lang=sw"), "cards.frog.title")
    assert post("/translate", deck="pond", lang="sw", form=forms, **entry).status_code == 400
    assert not (home / "pond/locales").exists()


def test_the_deck_in_the_studios_own_folder_is_watched(client, home):
    path = write_deck(home, POND)
    stamp = re.search(r'data-stamp="(\w+)"', client.get("/author?deck=.").text)[1]
    (home / ".deck.yaml.swp").write_text("an editor's scratch file")
    write_deck(home / "pond", POND + "# another deck\n")
    assert client.get(f"/author?deck=.&seen={stamp}").status_code == 204
    path.write_text(POND.replace("Frog", "Natterjack"))
    assert "Natterjack" in client.get(f"/author?deck=.&seen={stamp}").text


def test_text_is_escaped_and_keeps_its_markup_and_direction():
    assert spoken("pH <7 & **CO~2~**", "en") == (
        '<span lang="en" dir="ltr">pH &lt;7 &amp; <b>CO</b><sub><b>2</b></sub></span>'
    )
    assert 'dir="rtl"' in spoken("ATP طاقة", "ar")
    assert 'dir="ltr"' in spoken("Not translated!", "ar")
    assert unescape(sentence("a <b> in `<i>`")) == "A <b> in <code><bdi><i></bdi></code>"
    assert "<b>" not in sentence("a <b> in `<i>`") and "<i>" not in sentence("`<i>`")


def test_a_check_agrees_with_the_commands_on_a_wrong_placeholder(home):
    (home / "pond/locales").mkdir(exist_ok=True)
    entry = 'msgctxt "title"\nmsgid "%s"\nmsgstr "Teich {nichts}"\n'
    (home / "pond/locales/de.po").write_text(entry % load_deck(home / "pond").title.text)
    edition = Edition(decks_in(home)["pond"], language="de")
    result = run_check(edition, {"games": 2}, lambda *_: None)
    assert result.diagnostics == deckgen.check(home / "pond", lang="de", games=2).diagnostics
    assert [each.code for each in result.diagnostics if each.severity == "error"] == ["placeholder"]


@pytest.mark.parametrize("name", ["con.csv", "..\\..\\nul.csv"])
def test_a_dropped_file_gets_a_name_that_windows_allows(post, home, name):
    post("/new", files=(BytesIO(b"Title,Text\nA,b\n"), name))
    stem = name[-7:-4]
    assert (home / f"{stem}-2/{stem}-2.csv").is_file()
