import codecs
import unicodedata

import pytest

from deckgen.diagnostics import DeckError, Problems
from deckgen.source.values import merge, placed, plain
from deckgen.source.yaml_reader import read_yaml
from tests.deck.support import assert_says, write

CLEAN = "title: Œuf à l’eau\ncards:\n  été:\n    text: |\n      one\n      two\n"
READ = {"title": "Œuf à l’eau", "cards": {"été": {"text": "one\ntwo\n"}}}


def read(folder, content):
    problems = Problems()
    try:
        return plain(read_yaml(write(folder, content), problems)), problems.diagnostics
    except DeckError as error:
        return None, (*problems.diagnostics, *error.diagnostics)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode() + b"\x1a",
        unicodedata.normalize("NFD", CLEAN).encode(),
        f"---\n{CLEAN}...\n".encode(),
        CLEAN.replace("Œuf à", "!!str Œuf\u2028à").encode(),
    ],
    ids=range(13),
)
def test_every_way_of_saving_reads_alike(tmp_path, saved):
    assert read(tmp_path, saved) == (READ, ())


@pytest.mark.parametrize(
    ("language", "codec", "title"),
    [
        ("fr", "cp1252", "Œuf à"),
        ("pl", "cp1250", "Żółć"),
        ("ru", "cp1251", "Клетка"),
        ("sr-Latn", "cp1250", "Ćelija"),
        ("el", "cp1253", "Κύτταρο"),
        ("tr", "cp1254", "Işık"),
        ("he", "cp1255", "תא"),
        ("ar", "cp1256", "خلية"),
        ("th", "cp874", "เซลล์"),
        ("ja", "cp932", "細胞"),
        ("zh_CN", "gbk", "细胞"),
        ("zh-TW", "big5", "細胞"),
        ("ko", "cp949", "세포"),
    ],
)
def test_a_code_page_goes_by_the_language_and_is_said(tmp_path, language, codec, title):
    data, found = read(tmp_path, f"language: {language}\ntitle: {title}\n".encode(codec))
    assert data["title"] == title
    assert_says(found, "2: … not UTF-8, so it was read as … language:")
    assert found[0].severity == "warning"


def test_scalars_stay_as_typed(tmp_path):
    typed = ["no", "010", "+2", "1:30", "null", "1e3", "0x10", "2024-01-02", "C#", "a:b"]
    assert read(tmp_path, "all:\n" + "".join(f"- {t}\n" for t in typed)) == ({"all": typed}, ())


FAULTS = [
    ("a:\n\tb: 1\n", "2:1 this line is indented with a tab … spaces"),
    ("a:\n\u00a0\u00a0b: 1\n", "2:1 this line is indented with no-break"),
    ("a:\u00a01\nb: 2\n", "1:3 the space after this colon is a no-break"),
    ("a: 1\nb: 2\na: 3\n", "3:1 `a` is already given on line 1"),
    ("text: Note: read this\n", "1:11 a colon in this text … double quotes"),
    ("text: Read this:\n", "1:16 a colon in this text"),
    ("text: {atp} ATP\n", "1:13 text that starts with `{` … double quotes"),
    ("text: **Draw** a card\n", "1: … text cannot start with this sign"),
    ("text: *Draw\n", "1:7 `*Draw` repeats a value … quotes"),
    ("text: - one\n", "1:7 text cannot start with this sign"),
    ("text: > 5 cells\n", "1: … text cannot start with this sign"),
    ("text: [Action] Draw\n", "1: … text that starts with `[`"),
    ("text: !Wow such\n", "1:7 a value that starts with `!`"),
    ("text: &c and so on\n", "1:7 `&c` is read as a mark … does not print"),
    ('text: "Hi" she said\n', "1:12 text goes on after its closing quote"),
    ("text: 'It's here'\n", "1:11 text goes on after its closing quote"),
    ('text: "C:\\dir"\n', "1: … a backslash is special … single quotes"),
    ('a: "open\nb: 2\n', "1:4 this quote is not closed"),
    ('a: "open\nb: 2\nc: "closed"\n', "1:4 this quote is not closed"),
    ("a: {b: 1\nc: 2\n", "1:4 this { is not closed"),
    ("a: [1, 2\nc: 2\n", "1:4 this [ is not closed"),
    ("a: {pay: costs[1]}\n", "1:15 a formula with [ ]"),
    ("a: 1\nb:2\nc: 3\n", "2:1 this line has no `: ` … a space after it"),
    ("a:\n  b:2\n  c: 3\n", "2:4 this line has no `: `"),
    ("a:\n  b：2\n  c: 3\n", "2:4 this line has no `: ` … ordinary colon"),
    ("a:\n    b: 1\n  c: 2\n", "3:3 this line does not fit … line it up"),
    ("a:\n  b: 1\n    c: 2\n", "3:6 this line does not fit"),
    ("a: 1\nb: x\x07\n", "2:5 there is an invisible control character"),
    ("a: 1\n---\nb: 2\n", "3:1 a second document"),
    ("[a]: 1\n", "1:1 a name must be plain text"),
    ("a: {<<: text}\n", "1:9 `<<` needs a group"),
    ("", "1:1 this file should hold `name: value` lines"),
    ("- a\n", "1:1 this file should hold"),
    ("a: cafÃ©\n", "1:7 `Ã©` looks like a letter that was garbled"),
    (b"PK\x03\x04\0\0", "1:1 this is not a text file … word processor"),
    ("a: 1\nb: x\0\n", "2:5 there is an invisible null character"),
    (b"a: 1\nb: \x81\n", "2:4 this file is neither UTF-8 nor Western"),
    ("a: ééé\n".encode() + b"b: \xe9\n", "2:4 a letter here is not in UTF-8"),
    (codecs.BOM_UTF8 + b"a: \xe9\n", "1:4 a letter here is not in UTF-8"),
    ("a: x\0\n", "1:5 there is an invisible null character"),
]


@pytest.mark.parametrize(("content", "expected"), FAULTS)
def test_a_fault_is_placed_and_explained(tmp_path, content, expected):
    assert_says(read(tmp_path, content)[1], expected)


def test_an_unreadable_file_is_explained(tmp_path):
    with pytest.raises(DeckError, match="cannot be read"):
        read_yaml(tmp_path / "gone.yaml", Problems())


def test_aliases_and_merge_keys_repeat_values(tmp_path):
    data, found = read(tmp_path, "a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}\nc: *x\n")
    assert (data["b"], data["c"], found) == ({"p": "1", "q": "3"}, data["a"], ())


def test_merging_replaces_removes_and_survives_json(tmp_path):
    base = read_yaml(write(tmp_path, "a: {b: 1, c: 2}\nd: [1, 2]\ne:\n"), Problems())
    changes = read_yaml(write(tmp_path, "a:\n  c:\n  f: ''\nd: [3]\n"), Problems())
    expected = {"a": {"b": "1", "f": ""}, "d": ["3"], "e": None}
    assert plain(merge(base, changes)) == expected == plain(placed(expected, base.place))
