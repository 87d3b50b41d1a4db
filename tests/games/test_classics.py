"""The classics, against published results and from set positions."""

import json
from collections import defaultdict
from random import Random

import pytest
from click.testing import CliRunner

from deckgen import State
from deckgen.cli import main
from deckgen.engine.event_log import EventLog, Shuffled
from deckgen.playtest.games import Run, play_games
from tests.engine.support import Position, knowledge

SUITS = ["clubs", "diamonds", "hearts", "spades"]
RANKS = [*map(str, range(2, 11)), "jack", "queen", "king", "ace"]
COURT = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


def cards(text):
    """From `2C 10H JS`."""
    suits = {suit[0].upper(): suit for suit in SUITS}
    return [f"{COURT.get(w[:-1], w[:-1])}-of-{suits[w[-1]]}" for w in text.split()]


def play_deal(deal, folder):
    stock = defaultdict(list)
    for rank in RANKS:
        stock[rank if rank in COURT.values() else "-"] += [f"{rank}-of-{s}" for s in SUITS]
    order = folder / "order.txt"
    order.write_text("\n".join(stock[COURT.get(c, c)].pop() for c in deal.replace("/", "")))
    arguments = ["play", "beggar-my-neighbour", "--auto", "--order", str(order), "--json"]
    return json.loads(CliRunner().invoke(main, arguments, catch_exceptions=False).stdout)


# The deals and their results are from github.com/matthewmayer/beggarmypython.
@pytest.mark.parametrize(
    ("deal", "played", "tricks"),
    [
        ("------------KAQ----J------/-JQQK---K----JK--QA-A-JA--", 4791, 670),
        ("K-KK----K-A-----JAA--Q--J-/---Q---Q-J-----J------AQ--", 7157, 1007),
        ("---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---", 8344, 1164),
    ],
)
def test_beggar_my_neighbour_records_come_out_exactly(deal, played, tricks, tmp_path):
    result = play_deal(deal, tmp_path)
    assert (result["outcome"], result["turns"], len(result["winners"])) == ("finished", played, 1)
    assert result["counters"] == {"cards_played": played, "tricks": tricks}


def test_casellas_deal_is_seen_to_be_endless_early(tmp_path):
    result = play_deal("---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA", tmp_path)
    assert (result["outcome"], result["winners"]) == ("endless", [])
    assert result["counters"]["tricks"] < 4 * 62


def test_clock_comes_out_once_in_thirteen():
    games = 6500
    tally = play_games(knowledge("clock"), Run(1, "random", games), range(games))
    assert tally.endings == {"finished": games}
    assert abs(tally.won - games / 13) < 3 * (games * (1 / 13) * (12 / 13)) ** 0.5


def test_crazy_eights_agrees_with_openspiel_step_by_step():
    pyspiel = pytest.importorskip("pyspiel", reason="open_spiel has no wheel for this platform")
    ids = [f"{rank}-of-{suit}" for rank in RANKS for suit in SUITS]
    actions = {("play", card): number for number, card in enumerate(ids)}
    actions |= {("draw", None): 52, ("pass", None): 53}
    actions |= {("choose", suit): 54 + number for number, suit in enumerate(SUITS)}
    random, endings = Random(8), set()
    for seed in range(1000):
        players = 2 + seed % 4
        machine = EventLog(knowledge("crazy-eights").engine, players, seed).start()
        ours, theirs = State(machine), pyspiel.load_game(f"crazy_eights(players={players})")
        theirs = theirs.new_initial_state()
        first, *again = (
            event.cards[::-1] for event in machine.events if isinstance(event, Shuffled)
        )
        dealt = players * (7 if players == 2 else 5)
        order = first[:dealt] + again[-1] if again else first
        coming = (ids.index(machine.board.id_of(machine.face[card])) for card in order)
        theirs.apply_action(52 + players - 1)
        while True:
            while theirs.is_chance_node():
                theirs.apply_action(next(coming))
            assert theirs.is_terminal() == (ours.outcome is not None)
            if ours.outcome:
                break
            moves = {actions[move.name, move.value]: move for move in ours.legal_moves()}
            assert (ours.player - 1, sorted(moves)) == (
                theirs.current_player(),
                theirs.legal_actions(),
            )
            action = random.choice(sorted(moves))
            ours.apply(moves[action])
            theirs.apply_action(action)
        endings.add(ours.counters["passes"] > 0)
    assert endings == {False, True}


def test_crazy_eights_with_nobody_out_goes_to_the_fewest_penalty_points():
    hands = [cards("KH QH"), cards("2H 3H 4H")]
    engine = knowledge("crazy-eights").engine
    game = Position(engine, hand=hands, discard=cards("5S"), counters={"called": 0})
    assert game.do("pass").do("pass").do("pass").winners == (2,)


def go_fish(*hands, deck="2C 3C"):
    return Position(knowledge("go-fish").engine, hand=list(map(cards, hands)), deck=cards(deck))


def test_go_fish_takes_every_card_of_the_rank_lays_the_book_and_goes_again():
    game = go_fish("KH KS 4H", "KC KD 9C")
    assert game.moves == {("ask", "king"), ("ask", "4")}
    game.do("ask", "king")
    assert (len(game.pile("books:1")), game.pile("hand:2"), game.player) == (4, cards("9C"), 1)


@pytest.mark.parametrize(("top", "next_player"), [("KD", 1), ("9D", 2)])
def test_go_fish_goes_again_only_if_the_stock_gives_the_rank(top, next_player):
    game = go_fish("KH", "9C", deck=f"{top} 2C").do("ask", "king")
    assert (game.player, len(game.pile("hand:1"))) == (next_player, 2)


def test_go_fish_draws_to_an_empty_hand():
    assert go_fish("", "9C").moves == {("ask", "2")}


@pytest.mark.parametrize(("players", "dealt"), [(2, 7), (3, 7), (4, 5), (5, 5)])
def test_go_fish_deals_by_the_number_of_players(players, dealt):
    machine = knowledge("go-fish").engine.machine(players, 0).start()
    assert len(machine.piles[machine.board.pile("deck")]) == 52 - players * dealt


def whist(*hands):
    """Spades are trumps."""
    return Position(
        knowledge("whist").engine, 4, hand=list(map(cards, hands)), counters={"trumps": 0}
    )


def test_whist_makes_players_follow_suit():
    game = whist("2H 2C", "KH AS", "3C 2S", "AH 3S").do("play", "2-of-hearts")
    assert game.moves == {("play", "king-of-hearts")}
    assert len(game.do("play", "king-of-hearts").moves) == 2


@pytest.mark.parametrize(("third", "leader"), [("ace-of-clubs", 4), ("2-of-spades", 3)])
def test_whist_gives_the_trick_to_a_trump_or_else_the_highest_of_the_suit(third, leader):
    game = whist("2H 2C", "KH AS", "AC 2S", "AH 3S")
    for card in ("2-of-hearts", "king-of-hearts", third, "ace-of-hearts"):
        game.do("play", card)
    scores = [game.counters[f"score:{seat}"] for seat in (1, 2, 3, 4)]
    assert (game.player, scores) == (leader, [1, 0, 1, 0] if leader == 3 else [0, 1, 0, 1])


def test_whist_is_thirteen_tricks_won_by_a_partnership():
    for seed in range(20):
        game = State(knowledge("whist").engine.machine(4, seed).start())
        shown = next(card for card in game.view(1).piles["hand:4"] if card)
        assert shown.endswith(game.counters["trumps"]) and game.player == 1
        while not game.outcome:
            game.apply(game.legal_moves()[0])
        assert game.counters["score:1"] + game.counters["score:2"] == 13
        assert game.winners == ((1, 3) if game.counters["score:1"] > 6 else (2, 4))
