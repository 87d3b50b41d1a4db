import re
import time
from pathlib import Path

import pytest

from deckgen.booklet.context import KitFacts, template_data
from deckgen.booklet.documents import template_messages
from deckgen.booklet.draft import BOXES
from deckgen.booklet.record import Record
from deckgen.booklet.sandbox import FILTERS
from deckgen.booklet.templates import BUNDLED
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import plan_sheets
from tests.booklet.kits import POND, bundled, pond, write
from tests.booklet.test_documents import PLAYED

MANUAL = (Path(__file__).parents[2] / "docs" / "booklet.md").read_text("utf-8")
EXAMPLES = re.findall(r"```jinja\n(.*?)```", MANUAL, re.DOTALL)


def refusal(folder, template):
    written = write(pond(folder, rules=f"# Title\n\n{template}\n"))
    (error,) = written.diagnostics
    assert error.severity == "error"
    assert error.place.file.path.name == "rules.md.j2"
    return error


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{{ game.titel }}", "did you mean `title`?"),
        ("{{ gaem.title }}", "did you mean `game`?"),
        ("{% if game.title %}", "endif"),
        ("{{ cards('snale') }}", "did you mean `snail`?"),
        ("{% call box('pannel') %}x{% endcall %}", "did you mean `panel`?"),
        ("{% call box('panel', color='red') %}x{% endcall %}", "not a colour"),
        ("{{ say(game.title) }}", "a key and a text"),
        ("{{ say('own.a', 'Take {number}.') }}", "nothing called `number`"),
        ("{{ game }}", "name one of its parts"),
        ("{% include 'part.md.j2' %}", "did you mean `parts.md.j2`?"),
        ("{{ 1 // 0 }}", "by zero"),
        ("東", "no font has"),
        # A template sees plain data and its own folder, and nothing else.
        ("{{ game.title.upper() }}", "there is no `upper` here"),
        ("{{ game.__class__ }}", "there is no `__class__` here"),
        ("{{ designs | map(attribute='__dict__') | first }}", "there is no `__dict__` here"),
        ("{% include '../../deck.yaml' %}", "there is no template"),
    ],
)
def test_a_mistake_is_reported_at_its_line(tmp_path, template, said):
    error = refusal(tmp_path, template)
    assert error.place.line == 3
    assert said in f"{error.message} {error.mend}"


@pytest.mark.parametrize(
    "template",
    [
        "{% for a in game.about %}" * 8 + "{% endfor %}" * 8,
        "{% for a in game.about %}" * 8 + "{{ cards('reed') }}" + "{% endfor %}" * 8,
        "{% macro a(text) %}{{ a(text ~ text) }}{% endmacro %}{{ a('word') }}",
        "{% macro a() %}{{ a() }}{% endmacro %}{{ a() }}",
        "{% include 'rules.md.j2' %}",
        "{{ 100000 * 100000 }}",
        "word " * 20_000,
        "> " * 60 + "deep",
    ],
    ids=lambda template: template[:40],
)
def test_too_much_work_is_refused_quickly(tmp_path, template):
    start = time.process_time()
    assert refusal(tmp_path, template).code == "limit"
    assert time.process_time() - start < 2


def test_a_table_with_no_room_is_an_error(tmp_path):
    assert refusal(tmp_path, "|W" * 90 + "|\n" + "|-" * 90 + "|").code == "too-narrow"


def test_a_link_out_of_the_folder_is_not_followed(tmp_path):
    (folder := tmp_path / "deck").mkdir()
    (tmp_path / "other.md.j2").write_text("Not part of the deck.")
    deck = pond(folder, rules="{% include 'other.md.j2' %}")
    try:
        (folder / "templates/booklet/other.md.j2").symlink_to(tmp_path / "other.md.j2")
    except OSError:
        pytest.skip("this user may not make links")
    written = write(deck)
    assert [error.code for error in written.diagnostics] == ["outside"]
    assert (written.sheets, written.pdf) == (0, b"")


def test_extending_without_changes_gives_the_bundled_rules(tmp_path):
    deck = pond(tmp_path, rules='{% extends "bundled/rules.md.j2" %}')
    assert write(deck).pdf == write(bundled(POND)).pdf


def test_translators_get_a_template_s_messages_with_their_lines(tmp_path):
    deck = pond(tmp_path, rules="{% include 'more.md.j2' %}", more="\n{{ say('own.hi', 'Hi') }}")
    found = {message.key: message for message in template_messages(deck, Problems())}
    assert (found["own.hi"].text, found["own.hi"].place.line) == ("Hi", 2)


def test_one_key_cannot_have_two_texts(tmp_path):
    problems = Problems()
    template_messages(pond(tmp_path, rules="\n{{ say('booklet.goal', 'Aim') }}"), problems)
    (error,) = problems.diagnostics
    assert (error.code, error.place.line) == ("duplicate", 2)
    assert error.place.file.path.is_relative_to(tmp_path)


def test_the_manual_s_examples_print_what_it_says(tmp_path):
    extended, whole = (write(pond(tmp_path, rules=example)) for example in EXAMPLES)
    assert not extended.diagnostics + whole.diagnostics
    assert "Tip Keep 1 card back for the end." in extended.text
    assert "Go fishing" in extended.text
    assert "Reed 7 Bends in the wind." in whole.text
    assert "Go fishing" not in whole.text


def names_in(value):
    if isinstance(value, Record):
        for name, each in value.values.items():
            yield name
            yield from () if name in ("fields", "numbers") else names_in(each)
    elif isinstance(value, tuple):
        for each in value:
            yield from names_in(each)


def test_the_manual_names_everything_that_a_template_can_use():
    deck, options = bundled(POND), PrintOptions()
    facts = KitFacts(options, plan_sheets(deck, options, Problems()), **PLAYED)
    data = Record(**template_data(Wording(deck), facts, None))
    templates = "".join(path.read_text("utf-8") for path in BUNDLED.iterdir())
    blocks = re.findall(r"\{% block (\w+)", templates)
    documented = set(re.findall(r"`(\w+)`", MANUAL))
    assert {*names_in(data), *BOXES, *FILTERS, *blocks} <= documented
