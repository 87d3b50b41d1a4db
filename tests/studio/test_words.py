"""The studio's labels are all translated, and its advice never names the command line."""

import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from deckgen.studio.advice import in_studio_terms
from deckgen.studio.labels import LANGUAGES, LOCALES
from scripts.update_studio_labels import labels_in_use

PACKAGE = LOCALES.parents[1]
COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]{2,}|`deckgen [a-z]")


def marks(text):
    return sorted(
        set(re.findall(r"\{\w+\}|</?\w+>", re.sub(r"\{\{.*\}\}", "", text))) - {"{count}"}
    )


def test_every_label_is_translated_with_its_placeholders_and_tags():
    labels = [label for label in labels_in_use() if label.id]
    for language in LANGUAGES.keys() - {"en"}:
        with (LOCALES / f"{language}.po").open("rb") as stream:
            catalogue = read_po(stream)
        assert len(catalogue) == len(labels), "Run scripts/update_studio_labels.py."
        for label in labels:
            found = catalogue[label.id].string
            forms, source = (found, label.id[0]) if label.pluralizable else ([found], label.id)
            assert len(forms) == (catalogue.num_plurals if label.pluralizable else 1)
            assert all(form and marks(form) == marks(source) for form in forms), (language, source)


def test_the_labels_follow_the_browser_until_a_language_is_chosen(client, post):
    french = {"Accept-Language": "de-CH, fr-CH;q=0.8, en;q=0.5"}
    assert "Quel papier" in client.get("/print?deck=pond", headers=french).text
    assert post("/labels", labels="es", back="//other.example").location == "/"
    assert "2 hojas" in client.get("/print?deck=pond", headers=french).text


def texts_in(path: Path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.JoinedStr):
            yield "".join(p.value if isinstance(p, ast.Constant) else "x" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def test_no_text_of_the_library_reaches_the_studio_with_an_option_in_it():
    paths = (p for p in PACKAGE.rglob("*.py") if p.parent.name not in ("cli", "studio"))
    mentions = (p for p in paths if COMMAND_LINE.search(p.read_text(encoding="utf-8")))
    texts = [text for path in mentions for text in texts_in(path) if COMMAND_LINE.search(text)]
    assert len(texts) > 50
    assert [text for text in texts if COMMAND_LINE.search(in_studio_terms(text))] == []


@pytest.mark.parametrize(
    ("rows", "advice"),
    [
        ("Zorp\tBlip\nfoo bar\tbaz qux\n" + "a\t" + "word " * 900, "larger"),
        (
            "Name\tAge\nHanna\tsix\n<b>Bo</b>\tten\t" + "\t".join("x" * 40),
            "give the column a heading",
        ),
    ],
)
def test_advice_on_a_list_names_no_option(client, post, rows, advice):
    page = client.get(post("/new", rows=rows).location).text
    assert advice.lower() in page.lower()
    assert not COMMAND_LINE.search(page)


def test_advice_names_the_studios_own_controls():
    said = "for a one-sided printer, use `--duplex fold` or `--manual`."
    assert in_studio_terms(said) == "for a one-sided printer, use “Only thin paper” or “One side”."
    said = "make it smaller, or print with `--paper a3` or `--paper tabloid` or `--bleed 0`."
    assert in_studio_terms(said) == "make it smaller, or print with A3 paper or Tabloid paper."
