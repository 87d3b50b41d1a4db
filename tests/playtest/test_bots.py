"""What bots work out, and how well they play games that no code knows."""

from pathlib import Path
from random import Random

import pytest

from deckgen.engine.deductions import Deduction
from deckgen.engine.observation import Observation, resampled, unseen_cards
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.check import Plan, check_deck
from deckgen.playtest.games import take_turn
from deckgen.playtest.referee import referee_of
from deckgen.rules.kernel import NOTHING
from tests.engine.support import EXAMPLES, Position, knowledge, small

OWN = {path.stem: str(path) for path in Path(__file__).parent.glob("games/*.yaml")}


def played(name, bots, seed):
    game, random = knowledge(OWN.get(name, name)), Random(seed)
    machine = game.engine.machine(len(bots), seed).start()
    seats = [game.bot(bot, random) for bot in bots]
    while machine.player != NOTHING:
        take_turn(machine, seats[machine.player])
    return machine


@pytest.mark.parametrize(
    ("name", "side"), [("whist", (1, 3)), ("euchre", (1, 3)), ("go-fish", (1,)), ("old-maid", (1,))]
)
def test_partners_are_known_whether_or_not_the_rules_declare_teams(name, side):
    assert referee_of(knowledge(name)).side_of(4, 1) == side


# The intervals are in benchmarks/bots.py. Random play would seldom win so many.
@pytest.mark.parametrize(
    ("name", "players", "games", "least"),
    [
        ("go-fish", 3, 10, 5),
        ("whist", 4, 24, 15),
        ("hearts", 4, 3, 2),
        ("euchre", 4, 4, 4),
        ("president", 4, 4, 3),
        ("memory", 3, 4, 4),
        ("goofspiel", 2, 20, 13),
        ("drafting", 3, 8, 4),
        ("mines", 3, 6, 6),
        ("exact", 3, 20, 10),
    ],
)
def test_greedy_beats_random_with_no_advice(name, players, games, least):
    game, wins = knowledge(OWN.get(name, name)), 0
    assert not game.engine.spec.advice
    for number in range(games):
        side = referee_of(game).side_of(players, number % players)
        bots = ["greedy" if seat in side else "random" for seat in range(players)]
        wins += side[0] in played(name, bots, number).winners
    assert wins >= least


def test_no_example_gives_advice():
    assert not [name for name, path in EXAMPLES.items() if "advice:" in path.read_text("utf-8")]


@pytest.mark.parametrize(
    ("name", "players", "bot"),
    [("in-order", 1, "greedy"), ("bridge", 2, "greedy"), ("ladders", 2, "search")],
)
def test_a_game_that_needs_planning_is_won(name, players, bot):
    assert sum(bool(played(name, [bot] * players, seed).winners) for seed in range(6)) >= 4
    assert not any(played(name, ["random"] * players, seed).winners for seed in range(6))


def test_teammates_give_and_use_hints():
    for seed in range(2):
        game = played("fireworks", ["greedy"] * 2, seed)
        (score,) = knowledge("fireworks").engine.measures(game.board.program.ranking)
        assert game.winners
        assert score(game, 0) >= 6


def imagined_hands(game, seat, pile):
    worlds = (resampled(game.machine, seat, Random(seed)) for seed in range(40))
    number = game.machine.board.pile("hand", pile)
    return [{w.board.id_of(w.face[card]) for card in w.piles[number]} for w in worlds]


def cards(text):
    suits = {"H": "hearts", "C": "clubs", "S": "spades", "D": "diamonds"}
    return [f"{each[:-1]}-of-{suits[each[-1]]}" for each in text.split()]


def test_whoever_did_not_follow_suit_is_imagined_without_it():
    hands = ["2H 3H 4C", "5C 6C 7S", "8H 9H 2S", "4H 5H 3S"]
    game = Position(knowledge("whist").engine, 4, hand=list(map(cards, hands)))
    game.do("play", "2-of-hearts")
    assert any("hearts" in card for hand in imagined_hands(game, 0, 1) for card in hand)
    game.do("play", "5-of-clubs")
    assert not any("hearts" in card for hand in imagined_hands(game, 0, 1) for card in hand)
    assert len(set(map(frozenset, imagined_hands(game, 0, 1)))) > 1


def test_a_bot_asks_whoever_asked_for_its_rank():
    hands, deck = ["7H 2C 3D", "7C 9S 4D", "5H 6H 8H"], cards("10H 10C 10S 10D 9H 9C")
    game = Position(knowledge("go-fish").engine, 3, hand=list(map(cards, hands)), deck=deck)
    game.do("ask", "7").do("choose", 3)
    assert all(any(card.startswith("7") for card in hand) for hand in imagined_hands(game, 1, 0))
    for seed in range(5):
        machine, bot = game.machine.copy(), knowledge("go-fish").bot("greedy", Random(seed))
        take_turn(machine, bot)
        take_turn(machine, bot)
        assert len(machine.piles[machine.board.pile("hand", 0)]) == 3


@pytest.mark.parametrize("name", ["go-fish", "whist", "hearts", "euchre"])
def test_what_is_deduced_is_true_and_owes_nothing_to_unseen_cards(name):
    game, random, deduced = knowledge(name), Random(3), 0
    machine = game.engine.machine(4, 3).start()
    for step in range(70):
        if machine.player == NOTHING:
            break
        for hand, deduction in machine.deduced.items():
            deduced += 1
            assert has_matching(
                [machine.face[c] for c in machine.piles[hand]], deduction.remaining()
            )
        if step % 5 == 0:
            worlds = machine, resampled(machine, machine.player, random)
            first, second = (game.bot("greedy", Random(1)).choose(Observation(w)) for w in worlds)
            assert first == second
        take_turn(machine, game.bot("random", random))
    assert deduced


def has_matching(designs, sets):
    takers = {}

    def place(number, tried):
        for card, design in enumerate(designs):
            if design in sets[number] and card not in tried:
                tried.add(card)
                if card not in takers or place(takers[card], tried):
                    takers[card] = number
                    return True
        return False

    return all(place(number, set()) for number in range(len(sets)))


def test_deductions_stay_true_as_cards_come_and_go():
    random, every = Random(0), frozenset(range(6))
    for _ in range(100):
        hand, known = random.choices(range(6), k=4), Deduction()
        for _ in range(12):
            some = frozenset(random.sample(range(6), 2))
            if some.isdisjoint(hand):
                known = known.lacking(some, len(hand), every)
            else:
                known = known.having(some)
            gone = hand.pop(random.randrange(4))
            known = known.losing(0, random.choice([gone, NOTHING]))
            assert has_matching(hand, known.remaining())
            hand.append(random.randrange(6))


@pytest.mark.parametrize(("secretly", "is_deduced"), [("no", True), ("yes", False)])
def test_a_secret_choice_gives_nothing_away(secretly, is_deduced):
    choice = "choose: x, among: every(shade), where: 'any(me.hand, it.shade == x)'"
    rules = f"""
setup: [{{shuffle: deck}}, {{deal: 5}}]
turn: [{{{choice}, secretly: {secretly}}}, {{one_of: {{wait: []}}}}]
"""
    machine = small(rules).machine(2, 1).start()
    machine.choose(machine.options[0])
    assert bool(machine.deduced) == is_deduced


def test_backs_that_are_written_alike_cannot_be_told_apart():
    def families(*backs):
        more = "\n".join(f"c{n}: {{title: C, back: {back}}}" for n, back in enumerate(backs))
        machine = small("turn: {one_of: {wait: []}}", more).machine(2, 0).start()
        return sorted(map(len, unseen_cards(machine, 0)))

    assert families("{title: Pairs}", "{title: Pairs}") == [2, 12]
    assert families("{title: Pairs}", "{title: Other}") == [1, 1, 12]
    assert families("{image: a.png}", "{image: b.png}") == [1, 1, 12]


def test_a_bot_draws_from_the_pile_that_has_what_it_needs():
    rules = """
turn: {one_of: {usual: {draw: 1}, other: {draw: 1, from: spare}, lay: {play: me.hand}}}
win: covers(me.table, [gem, gem])
"""
    more = """
gem: {title: Gem, copies: 2, starts_in: spare, plays_to: table}
rock: {title: Rock, copies: 20, starts_in: spare}
"""
    game = BotKnowledge(small(rules, more, "spare: {seen_by: nobody}"))
    sight = Observation(game.engine.machine(2, 0).start())
    assert {game.bot("greedy", Random(seed)).choose(sight) for seed in range(8)} == {(1, 0)}


def test_a_build_plays_fewer_games_where_bots_have_much_to_try():
    def games(name):
        plan = Plan(players=4, bots=("greedy",), is_brief=True)
        return check_deck(knowledge(name).engine.deck, plan).runs[0].tally.games

    assert games("crazy-eights") == 25
    assert 5 <= games("go-fish") <= 10
