"""Generated sentences are what a person would say, in any language, or else are reported."""

import re
from random import Random

import pytest

import deckgen
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.messages import Catalogue, Translated
from deckgen.rules.sentences import grammar
from deckgen.rules.sentences.phrase_messages import PHRASES
from deckgen.rules.sentences.sections import SECTIONS
from deckgen.rules.sentences.sentence_messages import SENTENCES
from deckgen.rules.sentences.voice import flatten
from deckgen.translation.extraction import texts_of
from deckgen.translation.lookup import load_translation, own_catalogue
from tests.engine.random_rules import random_rounds
from tests.engine.support import EXAMPLES, GAMES, deck_from, small_text

PACK = """
extends: standard-pack
title: Words
rules:
  players: {{min: 3, max: 4}}
  piles:
    deck: {{seen_by: nobody}}
    discard: {{seen_by: everyone}}
    table: {{seen_by: everyone}}
    hand: {{per: player, seen_by: owner}}
    won: {{per: player, seen_by: everyone}}
    played: {{per: player, seen_by: everyone, limit: 1}}
  counters:
    score: {{per: player}}
    lives: {{per: player}}
    called: {{holds: suit}}
  turn:
    - draw: 1
    - {step}
  end: count(deck) == 0
  ranking: {{most: me.score}}
"""
LINE = PACK.splitlines().index("    - {step}") + 1


def turn(step, catalogue=None):
    book = Wording(deck_from(PACK.format(step=step)), catalogue).rulebook
    return [line.replace("\u2003", " ") for line in flatten(book.turn())][1:-1]


def whole_book(wording):
    book = wording.rulebook
    parts = (book.goal, book.table, book.setup, book.turn, book.routines, book.ending)
    outlines = [part() for part in parts] + [wording.rules_of(c) for c in wording.deck.cards]
    return "\n".join(line for outline in outlines for line in flatten(outline))


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("{add: {me.lives: -1}}", "Lose 1 life."),
        ("{set: {me.score: me.score + 2}}", "Add 2 to your score."),
        ("{as: opponents, do: {draw: 2}}", "Each opponent draws 2 cards from the deck."),
        ("{move: 1, to: deck}", "Put 1 card from your hand face down on the deck."),
        ("{draw: 1, to: discard}", "Put the top card of the deck face up on the discard pile."),
        (
            "{add: {me.score: '3 * count(me.won, it is hearts)'}}",
            "Add 3 to your score for each Heart in your won pile.",
        ),
        (
            "{if: 'all(players, count(it.hand) == 0)', then: {deal: 3}}",
            "If no player has any cards in their hand, deal 3 cards from the deck to each player.",
        ),
        (
            "{play: me.hand, where: it.suit == called, to: table}",
            "Play a card of the called suit from your hand, and put it on the table.",
        ),
        (
            "{choose: g, among: me.hand, how_many: 3 or more, where: 'same(g, rank)'}",
            "Choose 3 or more cards from your hand that all have the same rank.",
        ),
        (
            "{next_turn: 'best(players, it.played.pips)'}",
            "The next turn goes to the player with the highest pips on their played card.",
        ),
        (
            "{if: 'not in_order(table, pips)', then: end_turn}",
            "If the cards on the table do not go from low to high in pips, the turn ends.",
        ),
    ],
)
def test_a_usual_rule_has_a_plain_sentence(step, words):
    assert turn(step) == [words]
    assert not deck_from(PACK.format(step=step)).warnings


def test_names_that_steps_give_are_not_printed():
    assert turn(
        "{choose: x, among: me.hand}\n    - {choose: y, among: table}\n    - {swap: x, with: y}\n"
        "    - {let: {n: count(table)}}\n    - {if: n > 3, then: {discard: table}}"
    )[2:] == [
        "Swap the card you chose from your hand with the card you chose from the table.",
        "If there are more than 3 cards on the table, discard all the cards on the table.",
    ]


def test_a_mix_of_and_with_or_is_set_out_as_a_list():
    assert turn(
        "{if: not (me.score > 1 or (me.lives == 2 and count(table) == 0)), then: end_turn}"
    ) == [
        "If all of these are true:",
        "• your score is at most 1",
        "• your lives do not come to 2 or there is at least 1 card on the table",
        "Then:",
        "• The turn ends.",
    ]


def test_an_else_after_an_inner_condition_restates_its_own():
    inner = "{if: me.score > 1, then: end_turn}"
    said = turn(f"{{if: count(table) == 0, then: [{{draw: 1}}, {inner}], else: {{deal: 1}}}}")
    assert said[3] == "If instead there is at least 1 card on the table:"


def test_the_it_of_an_inner_list_is_not_taken_for_the_chosen_card():
    (said,) = turn("{choose: c, among: me.hand, where: 'any(table, it.rank == c.rank)'}")
    assert said.endswith("at least 1 card on the table with the same rank as the chosen card.")


def test_the_target_of_one_card_is_not_the_player_chosen_by_another():
    book = whole_book(Wording(load_deck("biotech")))
    assert "Discard 1 Time card from that player’s bench." in book


def test_steps_that_score_are_a_table():
    scoring = "{add: {me.score: 2 * count(me.won)}}\n    - "
    scoring += "{if: me.lives > 2, then: {add: {me.score: -5}}}"
    table = Wording(deck_from(PACK.format(step=scoring))).rulebook.turn()[1]
    assert table.columns == ("What counts", "Add")
    assert [(row.text, row.title) for row in table.children] == [
        ("Each card in your won pile", "2"),
        ("If you have more than 2 lives", "minus 5"),
    ]


def test_a_game_that_goes_on_until_somebody_leads_says_nothing_of_sharing_a_win():
    assert "share the win" not in whole_book(Wording(load_deck(EXAMPLES["scopa"])))
    assert "share the win" in whole_book(Wording(load_deck(EXAMPLES["hearts"])))


def test_the_set_up_asks_for_dice():
    book = Wording(deck_from(PACK.format(step="{roll: 2, name: total}"))).rulebook
    assert book.setup()[0].text == "You also need 2 dice."


def test_an_ending_deep_in_a_turn_is_still_mentioned():
    step = "{for_each: p, among: players, do: {if: p.score > 9, then: {win: p}}}"
    book = Wording(deck_from(PACK.format(step=step))).rulebook
    assert "The game can end during play, where the rules above say so." in flatten(book.ending())


def test_the_set_up_says_where_the_cards_start():
    book = whole_book(Wording(load_deck(EXAMPLES["goofspiel"])))
    assert "Put all the Diamonds together as the prize deck." in book


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("{next_turn: 'best(opponents, (it.seat - me.seat + 10) % 10)'}", "seat numbers"),
        ("{set: {me.score: (me.lives + 1) * count(table)}}", "brackets"),
        ("{draw: 1 + (2 if me.lives > 1 else 3)}", "condition inside a value"),
        ("{set: {me.score: 'max(me.lives * 2, me.score - me.lives)'}}", "3 steps of arithmetic"),
        ("{let: {n: me.score + me.lives}}\n    - {draw: n}\n    - {discard: n}", "no word"),
    ],
)
def test_what_cannot_be_said_plainly_is_reported_at_its_line(step, fault):
    first = deck_from(PACK.format(step=step)).warnings[0]
    assert (first.code, first.place.line) == ("hard-to-read", LINE)
    assert fault in first.message


def test_hard_to_read_is_a_warning_that_its_own_advice_mends(tmp_path):
    def codes(step, more=""):
        path = tmp_path / "deck.yaml"
        path.write_text(PACK.format(step=step) + more, encoding="utf-8")
        found = deckgen.check(path, players=3, games=2, bots=["random"]).diagnostics
        return [each.severity for each in found if each.code == "hard-to-read"]

    hard = "add: {me.score: (me.lives + 1) * count(table)}"
    assert codes(f"{{{hard}}}") == ["warning"]
    assert not codes(f"{{{hard}, text: Score the table.}}")
    assert not codes("{add: {me.score: rate * count(table)}}", "  terms: {rate: me.lives + 1}\n")
    assert not codes(f"{{{hard}}}", "  accept: [hard-to-read]\n")


@pytest.mark.parametrize("name", [*GAMES, *EXAMPLES])
def test_no_game_of_ours_is_hard_to_read(name):
    wording = Wording(load_deck(EXAMPLES.get(name, name)))
    assert wording.hard_to_read() == []
    if name in EXAMPLES:
        assert not re.search(r"[()_{}]|\bCall \w+", whole_book(wording))


def test_sentences_are_grammatical_in_other_languages():
    step = "{if: count(table) == 0, then: {deal: 3}}\n    - {move: top(discard), to: me.won}"
    assert turn(step, own_catalogue("es")) == [
        "Si no hay cartas en la mesa, reparte a cada jugador 3 cartas del mazo.",
        "Pon la carta superior del montón de descartes en tu montón «won».",
    ]
    assert turn(step, own_catalogue("fr"))[0].startswith("S’il n’y a pas de cartes sur la table")


def test_only_the_seam_of_a_message_is_contracted():
    message = PHRASES["top"]
    french = Catalogue("fr", {message.key: Translated(("avant de le voir, le haut de {a}",))})
    assert grammar.say(french, message, {"a": "le talon"}) == "avant de le voir, le haut du talon"


def test_a_translator_is_given_every_message_that_a_translation_can_use():
    class Noting(Catalogue):
        def say(self, message, /, **values):
            used.add(message.key)
            return super().say(message, **values)

    spanish = own_catalogue("es").translations
    decks = [load_deck(path) for path in EXAMPLES.values()]
    for deck in decks + [deck_from(small_text(*random_rounds(Random(n)))) for n in range(4)]:
        used = set()
        whole_book(Wording(deck, Noting("es", spanish)))
        offered = {text.message.key for text in texts_of(deck)}
        assert {key for key in used if key.startswith(("phrase.", "sentence."))} <= offered


def test_a_catalogue_with_only_the_heading_of_a_condition_keeps_to_it():
    german = Catalogue("de", {SENTENCES["if"].key: Translated(("Wenn {condition}:",))})
    assert turn("{if: me.score > 1, then: end_turn}", german)[0].startswith("Wenn ")


RELEASED = {
    "sentence.if": ("If {condition}:", "Wenn {condition}:"),
    "sentence.draw": ("Draw {cards} from {source}.", "Zieh {cards} von {source}."),
    "sentence.play.to": ("Play a card from {source} to {pile}.", "Spiel von {source} auf {pile}."),
    "phrase.has.none": ("there are no cards in {a}", "{a} leer ist"),
    "phrase.holder": ("the {name}", "Stapel {name}"),
    "phrase.holder.mine": ("your {name}", "deinem Stapel {name}"),
}


def test_a_catalogue_of_the_first_release_keeps_its_rules_in_its_language(tmp_path):
    step = "{if: count(table) == 0, then: {play: me.hand, to: table}}"
    (tmp_path / "deck.yaml").write_text(PACK.format(step=step), encoding="utf-8")
    entries = (
        f'msgctxt "{k}"\nmsgid "{old}"\nmsgstr "{new}"\n' for k, (old, new) in RELEASED.items()
    )
    (tmp_path / "locales").mkdir()
    header = 'msgid ""\nmsgstr "Language: de\\n"\n'
    (tmp_path / "locales/de.po").write_text("\n".join([header, *entries]), encoding="utf-8")
    book = load_translation(tmp_path, language="de").wording.rulebook
    assert list(flatten(book.turn()))[1:3] == [
        "Wenn Stapel table leer ist:",
        "• Spiel von deinem Stapel hand auf Stapel table.",
    ]


def test_any_rule_can_be_said_literally():
    for seed in range(12):
        deck = deck_from(small_text(*random_rounds(Random(seed))))
        assert "{" not in whole_book(Wording(deck, Catalogue("de", is_literal=True)))


def test_no_key_means_two_sentences():
    assert not SENTENCES.keys() & SECTIONS.keys()
