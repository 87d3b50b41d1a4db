"""Each mistake gives one diagnostic, at its place, with its mend."""

import pytest

from deckgen.deck.load import load_deck
from deckgen.diagnostics import UsageError
from tests.deck.support import assert_says, errors, load, write

# Lines for the one card of a deck. They start at line 4, column 5.
IN_A_CARD = [
    ("copies: three", "4:13 `three` is not a whole number … digits"),
    ("copies: 1001", "4:13 1,001 is more than the limit of 1,000"),
    ("copis: 2", "4:5 `copis` means nothing here … did you mean `copies`?"),
    ("cost: 2", "4:5 `cost` means nothing here … declare it under `fields:`"),
    ("text: Draw #2", "4:16 `#2` would not print … double quotes"),
    ("text: The # of cards", "4:15 `# of cards` would not print"),
    ("text: #1 hit", "4:11 `#1 hit` is lost"),
    ("image: #a.png", "4:12 `#a.png` is lost"),
    ("color:    #ff0000", '4: … this colour is lost … "#ff0000"'),
    ("color: mauve", "4:12 `mauve` is not a colour … teal"),
    ("text: [a, b]", "4:5 this should be a single value"),
    ("text: {atp}", "4:5 this should be a single value … double quotes"),
    ("text: {one: a, other: b}", "4:5 a plural needs"),
    ("text: {one: a, other: b, count: title}", "4:17 `title` is not a number"),
    ("text: Costs {cost}", "4:17 there is nothing called `cost` … {{cost}}"),
    ("text: Take {copis}", "4:16 there is nothing called … did you mean `copies`?"),
    ("back: {title: Hi, there}", "4:23 `there` means nothing here … a comma ends the value"),
    ("back: {title:Hi}", "4:12 `title:Hi` means nothing here … a space after the colon"),
    ("kind: spell", "4:11 there is no kind `spell` … `kinds:`"),
    ("set: big", "4:10 there is no set `big`"),
    ("layout: two words", "4:13 `two words` cannot be used as a name … `two-words`"),
    ("image: gone.png", "4:12 there is no file `gone.png`"),
    ("for_each: suit", "4:15 there is no trait `suit`"),
]
# Lines for the top of a deck.
IN_A_DECK = [
    ("colour: red", "1:1 `colour` means nothing here … did you mean `color`?"),
    ("format: 2", "1:9 this deck has format 2 … newer deckgen"),
    ("format: one", "1:9 this deck has format one … write `format: 1`"),
    ("language: French!", "1:11 `French!` is not a language code"),
    ("size: pokr", "1:7 `pokr` is not a card size … did you mean `poker`?"),
    ("size: 1 x 9 cm", "1:7 this card is too small"),
    ("size: 63 x 88 in", "1:7 this card is larger than any paper"),
    ("flip: lnog", "1:7 `lnog` is not a choice here … `long`"),
    ("flip: [long]", "1:1 `…` is not a choice here"),
    ("guide: text", "1:8 this should be a group of `name: value` lines … aims"),
    ("guide: {lesson: {minutes: 1}}", "1:9 this should be a list"),
    ("rulings: {a: {source: S}}", "1:11 `play` is missing"),
    ("kinds: [a]", "1:1 this should be a group of named entries"),
    ("kinds: {k: {for_each: x}}", "1:13 only a card can have `for_each`"),
    ("fields: {a: numbr}", "1:13 `numbr` is not a type of field … `number`"),
    ("fields: {title: text}", "1:10 cards already have a key `title`"),
    ("fields: {a: {type: number, per: k}}", "1:33 only a list of numbers"),
    ("fields: {a: {type: numbers, per: k}}", "1:34 there is no kind `k`"),
    ("fields: {a: {type: text, reverse: b}}", "1:35 only a field that names a card"),
    ("traits: {copies: [a]}", "1:10 cards already have a key `copies`"),
    ("traits: {number: [a]}", "1:10 `number` already names a type"),
    ("traits: {suit: [a, a]}", "1:20 `a` is listed twice"),
    ("sets: {Rules: {}}", "1:8 the kit already has a file called Rules.pdf"),
    ("sets: {CARDS: {}}", "1:8 the kit already has a file"),
    ("extends: virl", "1:10 there is no deck `virl` … `viral`"),
    ("extends: gone.yaml", "1:10 there is no file `gone.yaml`"),
    ("extends: deck.yaml", "1:10 this deck extends itself"),
    ("variants: {v: {title: V, text: W, change: {card: {}}}}", "1:44 `card` means nothing here"),
]
SUITS = "title: T\ntraits: {a: [x, xy], b: [yz, z], c: []}\ncards:\n  "
FIELDS = """\
title: T
kinds: {k: {}}
fields: {f: yes-no, c: card, k2: k, n: {type: numbers, per: k}, t: text, l: cards}
cards:
  one: {kind: k, title: A}
  two: """
WHOLE = [
    ("cards: {a: A}", "1:1 the deck has no title"),
    ("title: T", "1:1 the deck has no cards"),
    ("title: T\ncards: {a: {copies: 2}}", "2:9 the card `a` has nothing to print"),
    ("title: T\ncards: {my card: A}", "2:9 `my card` cannot be used as a name"),
    ("title: T\ncards:\n- title: A", "2:1 this should be a group of named entries … no dash"),
    ("title: T\ncards: cards.doc", "2:8 `cards.doc` is not a spreadsheet"),
    ("title: T\ncards: cards.csv", "2:8 there is no file `cards.csv`"),
    ("title: T\ncards: {a: '{title}'}", "2:12 this text's placeholders lead back to it"),
    (SUITS + "p: {for_each: a, title: A}", '4:3 this id must name each trait … "{a}"'),
    (SUITS + "'{a}': {for_each: [a, a], title: A}", "4:3 this id must name each trait"),
    (SUITS + "'{a}': {title: A}", "4:3 this id has braces … `for_each:`"),
    (SUITS + "'{c}': {for_each: c, title: A}", "4:21 `c` has no values"),
    (
        SUITS + "'{a}{b}': {for_each: [a, b], title: A}",
        "4:3 this makes two cards with the id `xyz`",
    ),
    (SUITS + "p: {a: y, title: A}", "4:10 there is no a `y`"),
    (FIELDS + "{title: B, f: maybe}", "6:22 `maybe` is neither yes nor no"),
    (FIELDS + "{title: B, c: onee}", "6:22 there is no card `onee` … `one`"),
    (FIELDS + "{title: B, k2: two}", "6:23 there is no k `two`"),
    (FIELDS + "{title: B, n: [1, 2]}", "6:19 `n` has 2 numbers, and needs 1 … one"),
    (FIELDS + "{title: B, l: {one: 60, two: 60}}", "6:19 this lists more than the limit of 100"),
    (FIELDS + "{title: '{t}'}", "6:16 `two` has no `t` to print"),
    (FIELDS + "{title: '{f}', f: maybe}", "6:26 `maybe` is neither"),
]


@pytest.mark.parametrize(
    ("deck", "expected"),
    [(f"title: T\ncards:\n  a:\n    {line}\n    title: A\n", said) for line, said in IN_A_CARD]
    + [(f"{line}\ntitle: T\ncards: {{a: A}}\n", said) for line, said in IN_A_DECK]
    + WHOLE,
)
def test_a_mistake_is_reported_once(tmp_path, deck, expected):
    assert_says(errors(write(tmp_path, deck)), expected)


def test_errors_come_all_at_once_and_in_order(tmp_path):
    deck = """\
        title: T
        size: huge
        cards:
          a: {title: A, copies: few, colour: red}
          b: {title: "{nothing}", image: gone.png}
          a: {title: Again}
        rules:
          players: 2
          piles: {deck: {seen_by: nobody}}
          turn: {shuffle: dekc}
        """
    assert [error.place.line for error in errors(write(tmp_path, deck))] == [2, 4, 4, 5, 5, 6, 10]


def test_a_missing_picture_is_looked_for_nearby(tmp_path):
    write(tmp_path, b"", "art/cell.png")
    path = write(tmp_path, "title: T\ncards: {a: {image: cell.png}}")
    assert_says(errors(path), "2:20 … did you mean `art/cell.png`?")


def test_a_cards_rule_in_a_deck_without_rules_is_not_ignored(tmp_path):
    deck = load(tmp_path, "title: T\ncards: {a: {title: A, when_played: end_turn}}")
    assert_says(deck.warnings, "2:23 `when_played` does nothing")


@pytest.mark.parametrize(
    ("present", "expected"),
    [("deck.yaml.txt", "Rename `deck.yaml.txt`"), ("a.csv", "a.csv"), ("a.pdf", "deckgen new")],
)
def test_a_folder_without_a_deck_is_explained(tmp_path, present, expected):
    write(tmp_path, "", present)
    with pytest.raises(UsageError, match=expected):
        load_deck(tmp_path)


@pytest.mark.parametrize("name", ["virl", "~nobody-at-all/x", "x" * 5000, "a\0b"], ids=range(4))
def test_a_name_that_is_no_deck_is_wrong_usage(name):
    with pytest.raises(UsageError, match="did you mean `viral`" if name == "virl" else "."):
        load_deck(name)
