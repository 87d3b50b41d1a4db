import re
import shlex

import pytest

from deckgen.diagnostics import DeckError, Problems
from deckgen.source.table import is_picture_folder, is_table, read_table
from deckgen.typeset.markup import plain_text
from tests.deck.support import assert_says, write
from tests.source.reading import read, texts

PAIRS = [["cold feet", "a loss of nerve, doubt"], ["well-off", "rich"], ["a tall order", "hard"]]
ANKI = "#separator:tab\n#html:true\n"


@pytest.mark.parametrize("between", ["\n", ";", "\n\n", "####"])
@pytest.mark.parametrize("within", ["\t", ",", " - ", "---", " = ", "::", "|"])
def test_quizlet_with_any_separators(tmp_path, within, between):
    content = "".join(within.join(pair) + between for pair in PAIRS)
    sheet, said = read(tmp_path, content, separator=within, row_separator=between)
    assert (texts(sheet), said) == (PAIRS, ())
    if (within, between) == (",", "####"):
        return
    sheet, said = read(tmp_path, content)
    assert texts(sheet) == PAIRS
    for warning in said:
        words = shlex.split(re.search("say it with (.*); if not", warning.mend)[1])
        words = [part for word in words for part in re.split("(?<=separator)=", word)]
        options = {k[2:].replace("-", "_"): v for k, v in zip(words[::2], words[1::2], strict=True)}
        sheet, said = read(tmp_path, content, **options)
        assert (texts(sheet), said) == (PAIRS, ())


def test_a_guessed_separator_is_named(tmp_path):
    said = read(tmp_path, "a---b\nc---d\n")[1]
    assert_says(said, "1:1 `---` was taken to stand between the cells")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a\tone; two;b\tthree;c\tfour", [["a", "one; two"], ["b", "three"], ["c", "four"]]),
        ("a\tb\nmore\n\nc\td\n\ne\tf", [["a", "b\nmore"], ["c", "d"], ["e", "f"]]),
        ("nom\tname, title, text\nchat\tcat", [["nom", "name, title, text"], ["chat", "cat"]]),
        ("1,5;2,5\n3,5;4,5\n", [["1,5", "2,5"], ["3,5", "4,5"]]),
        ('"To be\tor not\nx\ty', [['"To be', "or not"], ["x", "y"]]),
        ("dog-Hund\ncat-Katze", [["dog", "Hund"], ["cat", "Katze"]]),
        ("a\nb\n\nc\nd\n\ne\nf\n", [["a", "b"], ["c", "d"], ["e", "f"]]),
        (ANKI + "a;b<!-- c -->\nd;e<!--", [["a", "b"], ["d", "e<!--"]]),
        ("Sing\nHop, then skip\nClap", [["Sing"], ["Hop, then skip"], ["Clap"]]),
        ("Title\n7 - 3\n8 - 2\n9 - 1\n", [["Title"], ["7 - 3"], ["8 - 2"], ["9 - 1"]]),
    ],
)
def test_signs_inside_cells_are_kept(tmp_path, content, expected):
    assert texts(read(tmp_path, content)[0]) == expected


def test_anki_header_lines_are_obeyed(tmp_path):
    header = "#separator:Pipe\n#html:false\n#deck:Zoo\n#guid column:1\n#tags column:4\n"
    header += "#columns:Id|Wort|Word|Tags\n# a comment\n"
    sheet, said = read(tmp_path, header + '"#x<b>"|Hund|<b>\\[x\\]|a::b\n# another\n', html=None)
    assert texts(sheet) == [["Id", "Wort", "Word", "Tags"], ["#x<b>", "Hund", r"<b>\(x\)", "a::b"]]
    assert (sheet.has_headings, sheet.note_columns, said) == (True, {1: "guid", 4: "tags"}, ())
    assert sheet.rows[1].cells[2].place.address == "row 8, column B"


@pytest.mark.parametrize(
    ("html", "markup"),
    [
        ("the <b>dog</b><br>(m.)", "the **dog**\n(m.)"),
        ("H<sub>2</sub>O&nbsp;&amp; Ca<sup>2+</sup>", "H~2~O & Ca^2+^"),
        ("Neon<div>Argon&nbsp;</div><div><br></div><div>Xenon</div>", "Neon\nArgon\n\nXenon"),
        ("<ol><li>a</li><li><div>b</div></li></ol><ul><li>c</ul>", "1. a\n2. b\n• c"),
        ("<span style='font-style: italic'>E. coli </span>x<o:p></o:p>", "*E. coli* x"),
        ("<ruby>犬<rp>[</rp><rt>いぬ</rt></ruby><style>p {}</style>", "犬(いぬ)"),
        ("1 < 2, *a*", r"1 < 2, \*a\*"),
        (r"\(a^2&lt;b\) \[x<br>+1\] [$]y^2[/$]", r"\(a^2<b\) \(x +1\) \(y^2\)"),
        ("1<b>2</b>3 x<sup>2</sup>3", "123 x²3"),
    ],
)
def test_anki_html_becomes_markup(tmp_path, html, markup):
    sheet, said = read(tmp_path, f"{ANKI}{html}\tback\n")
    assert (texts(sheet), sheet.has_headings, said) == ([[markup, "back"]], False, ())


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Bees make {{c1::honey}}", [("Bees make […]", "Bees make **honey**")]),
        ("{{c2::A::x}} {{c1::B}}", [("A […]", "A **B**"), ("[x] B", "**A** B")]),
        ("{{c1::a {{c2::b}}}}", [("[…]", "**a b**"), ("a […]", "a **b**")]),
        (r"\(x={{c1::\frac{1}{2}}}\)", [(r"\(x=[\ldots]\)", r"\(x=\frac{1}{2}\)")]),
        ("{{c1::a {}} b", [("[…] b", "**a {** b")]),
    ],
)
def test_a_cloze_gives_a_card_for_each_number(tmp_path, text, cards):
    rows = read(tmp_path, f"{ANKI}{text}\textra\n")[0].rows
    assert [(row.cells[1], row.cells[1].revealed) for row in rows] == cards
    assert all(row.cells[2] == "extra" for row in rows)


def test_anki_media(tmp_path):
    write(tmp_path, b"", "a cat.png")
    lines = "<img src='a%20cat.png'>\tcat [sound:cat.mp3]\n<img src=../x.png>x\tdog[sound:d.mp3]\n"
    sheet, said = read(tmp_path, ANKI + lines)
    assert texts(sheet) == [["", "cat"], ["x", "dog"]]
    assert [row.cells[1].picture for row in sheet.rows] == ["a cat.png", None]
    assert_says(said[:1], "3:25 a sound … (row 3, column B; also row 4)")
    assert_says(said[1:], "4:1 a picture is left out")


def test_html_in_a_bare_table_is_a_guess_that_can_be_turned_off(tmp_path):
    typed = [["H<sub>2</sub>O, List<T>", "a<b and c>d"], ["<br>", "R&D; x"]]
    content = "\n".join("\t".join(row) for row in typed)
    sheet, said = read(tmp_path, content, html=None)
    assert texts(sheet) == [["H~2~O, List<T>", typed[0][1]], typed[1]]
    assert plain_text(sheet.rows[0].cells[1]) == "H2O, List<T>"
    assert [("--html no" in warning.mend) for warning in said] == [True]
    sheet, said = read(tmp_path, content, html=False)
    assert (texts(sheet), said) == (typed, ())
    assert read(tmp_path, content, html=True)[1] == ()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('[{"a": "x", "b": 2.50}, {"b": true, "a": null}]', [["a", "b"], ["x", "2.50"], ["true"]]),
        ('{"cards": [{"a": ["x", "y"], "b": {"c": 1}}]}', [["a", "b c"], ["x, y", "1"]]),
        ('[["a", "b"], ["c", "d"]]', [["a", "b"], ["c", "d"]]),
        ('{"Hund": "dog", "Maus": "mouse"}', [["Hund", "dog"], ["Maus", "mouse"]]),
        ('{"Otter": {"legs": 4}}', [["name", "legs"], ["Otter", "4"]]),
        ('["a", "b"]', [["a"], ["b"]]),
    ],
)
def test_json(tmp_path, content, expected):
    sheet, said = read(tmp_path, content, "t.json")
    assert (texts(sheet), said) == (expected, ())
    assert is_table(tmp_path / "t.json")


def test_a_json_value_knows_its_line(tmp_path):
    place = read(tmp_path, '[{"a": "x\\"]"},\n {"a": "y"}]', "t.json")[0].rows[2].place
    assert (place.line, place.column) == (2, 8)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('[{"a": 1}\n{"a": 2}]', "2:1 this is not valid JSON"),
        ("[" * 5000 + "]" * 5000, "1:1 … nested too deeply"),
        ('[{"a": 1}, 2]', "1:12 this item has no keys"),
        ('["\\ud800"]', "1:2 … stands for no letter"),
    ],
    ids=range(4),
)
def test_bad_json(tmp_path, content, expected):
    with pytest.raises(DeckError) as raised:
        read(tmp_path, content, "t.json")
    assert_says(raised.value.diagnostics, expected)


def test_a_deck_written_in_json_is_no_table(tmp_path):
    assert not is_table(write(tmp_path, '{"title": "T", "cards": {"a": "A"}}', "deck.json"))


def test_a_folder_of_photos(tmp_path):
    names = ["10 owl.JPG", "2 red_fox.png", "zebra.jpg.jpg", "e\u0301lan.heic", "._2.png", "a.doc"]
    for name in [*names, "Thumbs.db"]:
        write(tmp_path, b"", name)
    problems = Problems()
    (sheet,) = read_table(tmp_path, problems)
    assert [row.cells[1] for row in sheet.rows] == ["Title", "2 red fox", "10 owl", "élan", "zebra"]
    assert sheet.rows[1].cells[2].picture == "2 red_fox.png"
    assert_says(problems.diagnostics, "1:1 only pictures are printed, and not `a.doc`")
    assert is_picture_folder(tmp_path)
    write(tmp_path, "", "deck.yaml")
    assert not is_picture_folder(tmp_path)
