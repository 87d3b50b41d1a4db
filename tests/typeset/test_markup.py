import random

import pytest

from deckgen.typeset import Span, escape_markup, parse_markup, plain_text


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("a **b** c", [Span("a "), Span("b", bold=True), Span(" c")]),
        ("***a***", [Span("a", bold=True, italic=True)]),
        ("**a *b***", [Span("a ", bold=True), Span("b", bold=True, italic=True)]),
        ("*a **b***", [Span("a ", italic=True), Span("b", bold=True, italic=True)]),
        ("*un*fair", [Span("un", italic=True), Span("fair")]),
        ("**2*3**", [Span("2*3", bold=True)]),
        ("用*一*张", [Span("用"), Span("一", italic=True), Span("张")]),
        ("H~2~O", [Span("H"), Span("2", shift="sub"), Span("O")]),
        ("**Ca^2+^**", [Span("Ca", bold=True), Span("2+", bold=True, shift="super")]),
        ("2:lightning::pill:", [Span("2"), Span("", icon="lightning"), Span("", icon="pill")]),
        (":nothing:pill:", [Span(":nothing"), Span("", icon="pill")]),
        ("**\u20685\u2069 ATP**", [Span("\u20685\u2069 ATP", bold=True)]),
        (":\u2068pill\u2069:", [Span("", icon="pill")]),
        (r"\*a\* \\ \:pill:", [Span(r"*a* \ :pill:")]),
        ("", []),
    ],
)
def test_markup(text, spans):
    assert list(parse_markup(text)) == spans


@pytest.mark.parametrize(
    "text",
    [
        *("pH <7 & rising", "2 * 3 * 4", "2*3*4", "a*b*c", "2**3**4", "(1+2)*(3+4)*5"),
        *("\u20682\u2069*\u20683\u2069*\u20684\u2069", "1:30:00", "~5 to ~7", "~5-~7", "2^3+2^4"),
        *("snake_case", "an *unclosed star", "**half*", r"C:\temp", "ends with \\", "^^ ~~ ****"),
        *(":no-such-icon:", "Costs 5*. Gains 6*.", "one (*) and two (*)", "* a\n* b"),
    ],
)
def test_anything_else_prints_as_typed(text):
    assert parse_markup(text) == (Span(text),)


def test_plain_text_is_what_prints():
    assert plain_text("**\u20685\u2069** CO~2~:pill:\n\\*") == "5 CO2\n*"


def test_any_text_parses_and_survives_escaping():
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices([*"**~^:\\ a2\n", ":pill:"], k=chance.randint(1, 12)))
        assert plain_text(text).count("a") == text.count("a")
        assert parse_markup(escape_markup(text)) == (Span(text),)
