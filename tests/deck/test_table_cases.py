"""Lists as teachers keep them, built and read back from the PDF."""

import shutil
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import deckgen
from deckgen.deck.load import load_deck
from tests.cli.running import run
from tests.deck.printing import Printed
from tests.deck.support import assert_says, errors, write

TABLES = Path(__file__).parent / "tables"

# Cards; words in front; words behind; words that are not in front; the one warning.
CASES = {
    "two-languages.csv": (4, "dog shopping", "perro llamas?", "English perro", ""),
    "key-word.csv": (2, "Osmosis Enzyme", "biological", "Definition water", ""),
    "timeline.csv": (3, "Hastings Caesar", "1066 44 BC", "Event 1066", ""),
    "quizlet.txt": (3, "perro casa", "dog house", "dog", ""),
    "no-headings.csv": (6, "Hund Wort Baum", "dog word tree", "dog", ""),
    "own-separator.txt": (3, "feet weather", "nerve slightly", "nerve", "--separator"),
    "anki.txt": (2, "perro H2O", "dog (m.) molecule", "separator sub animals", ""),
    "html-and-cloze.csv": (3, "Bees [...]", "Neon Argon honey", "honey c1", "--html no"),
    "list.json": (1, "Otter Swims.", "", "name", ""),
    "numbered.csv": (2, "nucleus?", "Watt No. Topic Energy", "Watt", ""),
    "own-headings.csv": (1, "Otter Faction River Build Context card_type animal", "", "", ""),
    "four-columns.csv": (2, "meander", "winding speech adjective Example plain.", "verb", ""),
    "planets.csv": (8, "Mercury", "Diameter (km) 142,984 0.055 2802.0 (°C) -195", "4,879", ""),
    "quiz.csv": (2, "AOxygen DHydrogen CNewton", "", "Answer", ""),
    "describe.csv": (2, "Gravity Forbidden glucose weight", "", "", ""),
    "declared-field": (2, "Ability Swap fish.", "", "", ""),
    "long-question": (2, "photosynthesis? AOxygen DHydrogen AJoule DPascal", "", "", ""),
    "definitions.csv": (8, "Osmosis Vacuole", "permeable catalyst", "catalyst", ""),
    "blank-answer.csv": (3, "river?", "Pacific Everest", "", "no answer (row 3"),
    "money.csv": (2, "Amount 500 900", "", "", "too large for copies"),
    "total-row.csv": (3, "Reed Lily", "", "", "the total of the rows above"),
    "untitled-row.csv": (1, "Otter", "", "Ideas", "nothing under `Name`"),
    "fractions.xlsx": (5, "3/4 4/8 5/16 21/2 3/8", "", "1/4 0/16", ""),
    "times.xlsx": (3, "00:09.58 01:43.6 01:30", "", "0:01:30", ""),
    "zero-and-dates.xlsx": (3, "free lundi4mars2024 4demarzo", "", "March", ""),
    "carets.csv": (5, "", "a^2+b^2=c^2 x^2-y^2 (x+1)*(x+2)*(x+3)", "", ""),
    "maths.csv": (12, "", r"H2SO4 \sqrt{b^2-4ac}}{2a} 2O2", "", ""),
    "braces.csv": (2, "", r"{x} \frac", "", "put $ on each side"),
    "long-address.csv": (1, "AtAll1234567890abcdefghijklmnop", "", "-", ""),
    "emoji.csv": (3, "🐶 🍎 ⭐", "manzana 😀", "", ""),
    "pasted-pictures.xlsx": (2, "Robin Magpie", "", "", ""),
    "sort.csv": (6, "Iron Air", "", "", ""),
    "loop.csv": (4, "START chloroplasts", "respiration? END", "Who", ""),
}


@pytest.mark.parametrize("name", CASES)
def test_a_list_prints_as_its_owner_means_it(tmp_path, name):
    count, front, back, hidden, warning = CASES[name]
    printed = Printed(TABLES / name, tmp_path)
    printed.has("fronts", front)
    printed.has("backs", back)
    printed.lacks("fronts", *hidden.split())
    assert (printed.count, len(printed.kit.diagnostics)) == (count, bool(warning)), printed.warnings
    assert warning in printed.warnings


def images_in(kit):
    page = pypdfium2.PdfDocument(kit.files[0].data)[0]
    return list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))


def photos(folder, *names):
    for name, color in zip(names, ("red", "blue"), strict=True):
        stream = BytesIO()
        Image.new("RGB", (700, 700), color).save(stream, "PNG")
        write(folder, stream.getvalue(), name)
    return folder


def test_pasted_pictures_are_on_their_cards(tmp_path):
    assert len(images_in(Printed(TABLES / "pasted-pictures.xlsx", tmp_path).kit)) == 2


def test_a_blank_answer_is_blank(tmp_path):
    # The deck's name is in the margin, and nowhere else.
    assert Printed(TABLES / "blank-answer.csv", tmp_path).backs.count("Blankanswer") == 1


def test_one_sided_cards_show_no_answer_and_say_so(tmp_path):
    printed = Printed(TABLES / "true-false.csv", tmp_path, duplex="none")
    printed.lacks("fronts", "False", "Pile")
    assert "--duplex fold" in printed.warnings
    folded = Printed(TABLES / "true-false.csv", tmp_path, duplex="fold")
    assert (folded.everything.count("False"), folded.warnings) == (2, "")


def test_rules_in_words_are_printed_and_not_played(tmp_path):
    printed = Printed(TABLES / "rules-in-words", tmp_path)
    printed.has("everything", "Split into two teams.")
    assert ("rules.pdf" in [f.path for f in printed.kit.files], printed.kit.playable) == (
        True,
        None,
    )
    assert "nothing was played" in run("build", TABLES / "rules-in-words", "--out", tmp_path).stdout


def test_a_build_says_in_one_line_how_it_read_the_table(tmp_path):
    said = run("build", TABLES / "four-columns.csv", "--out", tmp_path).stdout
    assert said.split("\n")[0] == (
        "Read 2 rows of four-columns.csv, with headings in row 1; front: Word; "
        "listed behind: Part of speech, Example sentence; back: Definition."
    )


@pytest.mark.parametrize(
    ("name", "options", "front", "back", "nowhere"),
    [
        ("two-languages.csv", {"front": "spanish"}, "perro", "dog", ""),
        ("two-languages.csv", {"headings": "no"}, "English dog", "Spanish", ""),
        ("no-headings.csv", {"headings": True, "back": "A"}, "cat", "Katze", "Hund"),
        ("own-separator.txt", {"separator": "---"}, "feet", "nerve", "---"),
        ("key-word.csv", {"front": "Definition"}, "catalyst", "Enzyme", ""),
        ("planets.csv", {"back": "none"}, "Mercury 4,879 Moons", "", ""),
        ("planets.csv", {"back": "Moons", "leave_out": ["Diameter", "C"]}, "Mars", "146", "4,879"),
        ("html-and-cloze.csv", {"html": "yes"}, "Water", "Argon", "<div>"),
    ],
)
def test_options_settle_how_it_is_read(tmp_path, name, options, front, back, nowhere):
    printed = Printed(TABLES / name, tmp_path, **options)
    printed.has("fronts", front)
    printed.has("backs", back)
    printed.lacks("everything", *nowhere.split())
    assert printed.warnings == ""


def test_options_in_the_deck_are_those_of_the_command(tmp_path):
    shutil.copy(TABLES / "two-languages.csv", tmp_path)
    text = "title: T\ncards: two-languages.csv\ntable: {front: Spanish}"
    Printed(write(tmp_path, text), tmp_path).has("fronts", "perro")
    Printed(tmp_path, tmp_path, front="A").has("backs", "perro")
    wrong = write(tmp_path, text.replace("Spanish", "Spansh"))
    assert_says(errors(wrong), "3:16 the table has no column `Spansh` … did you mean `Spanish`?")


@pytest.mark.parametrize(
    ("deck", "options", "said"),
    [
        (TABLES / "quiz.csv", {"front": "Qestion"}, "did you mean `Question`"),
        (TABLES / "quiz.csv", {"front": "Answer", "back": "F"}, "are one column"),
        (TABLES / "quiz.csv", {"size": "huge"}, "not a card size"),
        (TABLES / "quiz.csv", {"headings": "maybe"}, "yes, no"),
        ("standard-pack", {"front": "A"}, "not in a table"),
    ],
)
def test_a_wrong_option_is_explained(deck, options, said):
    with pytest.raises(deckgen.UsageError, match=said):
        deckgen.check(deck, **options)


def test_a_table_with_no_catalogue_is_in_the_language_asked_for(tmp_path):
    printed = Printed(TABLES / "quizlet.txt", tmp_path, lang="es")
    printed.has("everything", "perro Imprim")
    assert (printed.kit.manifest["lang"], printed.warnings) == ("es", "")


def test_a_new_deck_reads_its_table_as_the_table_alone_was_read(tmp_path):
    table = write(tmp_path, "{x},<b>one</b>\n{y},two\n", "sets.csv")
    run("new", tmp_path / "mine", "--from", table, "--front", "B", "--look", "plain")
    printed = Printed(tmp_path / "mine", tmp_path)
    printed.has("backs", "{x} {y}")
    printed.lacks("everything", "<b>")
    assert (printed.kit.wording.deck.look, printed.warnings) == ("plain", "")


def test_a_folder_of_pictures_is_a_deck(tmp_path):
    folder = photos(tmp_path / "birds v1.2", "robin.png", "blue_tit.png")
    printed = Printed(folder, tmp_path)
    assert (len(images_in(printed.kit)), printed.kit.wording.deck.name) == (2, "birds v1.2")
    assert "robin" in printed.fronts.lower()
    assert "robin" in Printed(folder, tmp_path, front="Picture").backs.lower()
    run("new", tmp_path / "mine", "--from", folder)
    assert len(images_in(Printed(tmp_path / "mine", tmp_path).kit)) == 2


def test_pictures_under_a_heading_of_ones_own_are_pictures(tmp_path):
    table = write(photos(tmp_path, "a.png", "b.png"), "Flag,Land\na.png,Peru\nb.png,Chad", "t.csv")
    printed = Printed(table, tmp_path)
    printed.has("backs", "Peru Chad")
    assert len(images_in(printed.kit)) == 2


def test_too_many_columns_get_advice_that_works(tmp_path):
    headings = [f"Trait {letter}" for letter in "abcdefghijklmnopqrstuvwxyzABCD"[:26]]
    rows = [
        ["Name", *headings],
        *([f"Otter {n}", *["some long words here"] * 26] for n in range(5)),
    ]
    table = write(tmp_path, "\n".join(map(",".join, rows)), "t.csv")
    crowded = Printed(table, tmp_path)
    assert ("--leave-out" in crowded.warnings, len(crowded.kit.diagnostics)) == (True, 1)
    assert Printed(table, tmp_path, leave_out=headings[4:]).warnings == ""


def test_hundreds_of_one_problem_are_one_message(tmp_path):
    rows = "".join(f"Card {n},{'lots' if n != 7 else 1}\n" for n in range(300))
    found = errors(write(tmp_path, f"Title,Copies\n{rows}", "t.csv"))
    assert_says(found, "2:8 `lots` is not … The same goes for 298 more rows: 3–8, 10–301.")


def test_a_card_that_does_not_fit_is_named_by_its_row(tmp_path):
    table = write(tmp_path, f"Front,Back\nA,b\n{'Why so? ' * 9},{'word ' * 900}", "t.csv")
    (error,) = deckgen.check(table).diagnostics
    assert ("row 3, column B" in error.message, "why-so" in error.message) == (True, False)
    assert "--size" in error.mend


FIELD = "title: T\nfields: {power: %s}\ncards: {a: {title: A, power: Flies%s}}"


def test_a_field_that_rules_pick_by_a_trait_is_used(tmp_path):
    rules = """
traits: {topic: [power]}
rules:
  players: 2
  piles: {deck: {seen_by: everyone}}
  turn: [{choose: figure, among: every(topic)}, {if: "top(deck)[figure] > 2", then: end_game}]
"""
    deck = "title: T\nfields: {power: number}\ncards: {a: {title: A, power: 3}}"
    assert load_deck(write(tmp_path, deck + rules)).warnings == ()


def test_a_field_that_nothing_uses_gets_advice_that_works(tmp_path):
    warnings = load_deck(write(tmp_path, FIELD % ("text", ""))).warnings
    assert_says(warnings, "2:10 nothing uses … `power: {type: text, print: front}` … `print: no`")
    for mended in (("{type: text, print: front}", ""), ("text", ", text: '{power}'")):
        printed = Printed(write(tmp_path, FIELD % mended), tmp_path)
        assert (printed.fronts.count("Flies"), printed.warnings) == (1, "")
    assert load_deck(write(tmp_path, FIELD % ("{type: text, print: no}", ""))).warnings == ()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("templates/layouts/card.yaml", "extends: card\nparts: {extra: {text: ability}}"),
        ("templates/booklet/rules.md.j2", "{{ card.fields.ability }}"),
        ("more", "kinds: {k: {text: '{ability}'}}"),
        ("more", "variants: {v: {title: V, text: W, change: {back: '{ability}'}}}"),
    ],
)
def test_a_column_that_something_uses_is_not_listed_too(tmp_path, name, text):
    shutil.copytree(TABLES / "declared-field", tmp_path, dirs_exist_ok=True)
    if name == "more":
        name, text = "deck.yaml", (tmp_path / "deck.yaml").read_text() + text
    write(tmp_path, text, name)
    assert load_deck(tmp_path).cards[0].front.rows == ()


def test_a_decks_own_field_beats_a_later_key(tmp_path):
    text = "title: T\nfields: {qr: number, flash: text}\n"
    text += "cards: {a: {text: '{qr}{flash}', qr: 7, flash: x}}"
    printed = Printed(write(tmp_path, text), tmp_path)
    printed.has("fronts", "7x")
    assert printed.kit.wording.deck.cards[0].front.qr is None


def test_a_decimal_prints_as_typed_with_its_unit(tmp_path):
    text = "title: T\nfields: {g: {type: decimal, unit: m/s, print: back}}\n"
    text += "cards: {a: {title: A, g: '%s'}}"
    Printed(write(tmp_path, text % "3,70"), tmp_path).has("backs", "3,70m/s")
    assert_says(errors(write(tmp_path, text % "4,879")), "3:26 `4,879` is unclear")
