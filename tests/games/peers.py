"""Three example games, played at random beside OpenSpiel's. Any difference fails an assertion."""

from random import Random

from deckgen import Move, State
from deckgen.engine.event_log import EventLog, Shuffled
from tests.engine.support import knowledge

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")


def start(name, players, seed):
    machine = EventLog(knowledge(name).engine, players, seed).start()
    return machine, State(machine)


def shuffled(machine):
    """The order that the latest shuffle left, from the top."""
    event = next(each for each in reversed(machine.events) if isinstance(each, Shuffled))
    return [machine.board.id_of(machine.face[card]) for card in reversed(event.cards)]


def hearts(pyspiel, seed):
    """A game to 100, each deal being one of theirs. Returns how often the moon was shot."""
    ids = [f"{rank}-of-{suit}" for rank in RANKS for suit in SUITS]
    (machine, ours), random = start("hearts", 4, seed), Random(seed)
    scores, deals, moons = [0] * 4, 0, 0
    while not ours.outcome:
        assert max(scores) < 100
        # Their player 0 is always dealt to first.
        seats = [(deals + player) % 4 for player in range(4)]
        theirs = pyspiel.load_game("hearts").new_initial_state()
        for action in ((1, 3, 2, 0)[deals % 4], *map(ids.index, shuffled(machine))):
            theirs.apply_action(action)
        while not theirs.is_terminal():
            moves = {ids.index(move.value): move for move in ours.legal_moves()}
            assert ours.player - 1 == seats[theirs.current_player()]
            assert sorted(moves) == theirs.legal_actions()
            action = random.choice(sorted(moves))
            ours.apply(moves[action])
            theirs.apply_action(action)
        for seat, gain in zip(seats, theirs.returns(), strict=True):
            scores[seat] += 26 - gain
        assert [ours.counters[f"score:{seat}"] for seat in (1, 2, 3, 4)] == scores
        deals, moons = deals + 1, moons + (sum(theirs.returns()) == 26)
    assert max(scores) >= 100
    assert ours.winners == tuple(n for n, score in enumerate(scores, 1) if score == min(scores))
    return moons


def goofspiel(pyspiel, seed):
    """Returns the points that ties threw away."""
    (machine, ours), random = start("goofspiel", 2, seed), Random(seed)
    theirs = pyspiel.load_game("goofspiel(returns_type=total_points)").new_initial_state()

    def number(card):
        return (RANKS.index(card.split("-")[0]) + 1) % 13

    prizes = iter(shuffled(machine))
    while not theirs.is_terminal():
        theirs.apply_action(number(next(prizes)))
        bids = []
        for player in (0, 1):
            moves = {number(move.value): move for move in ours.legal_moves()}
            assert (ours.player - 1, sorted(moves)) == (player, theirs.legal_actions(player))
            bids.append(random.choice(sorted(moves)))
            ours.apply(moves[bids[-1]])
        theirs.apply_actions(bids)
    assert ours.outcome == "finished"
    assert [ours.counters["score:1"], ours.counters["score:2"]] == theirs.returns()
    return 91 - sum(theirs.returns())


COLOURS = dict(zip(("red", "yellow", "green", "purple", "blue"), "RYGWB", strict=True))


def whole_moves(state, players):
    """By OpenSpiel's name for it, the decisions of ours that make up each legal move."""
    found = {}
    for move in state.legal_moves():
        if move.name in ("launch", "discard"):
            verb = "Play" if move.name == "launch" else "Discard"
            found[f"({verb} {move.value - 1})"] = [move]
            continue
        after, offset = state.copy(), (move.value - state.player) % players
        after.apply(move)
        hand = state.view(state.player).piles[f"hand:{move.value}"]
        is_colour = move.name == "hint_a_colour"
        # With one thing to tell, the player is not asked which.
        is_asked = after.turns == state.turns and not after.outcome
        values = (
            [m.value for m in after.legal_moves()]
            if is_asked
            else [hand[0].split("-")[not is_colour]]
        )
        for value in values:
            told = f"color {COLOURS[value]}" if is_colour else f"rank {value}"
            found[f"(Reveal player +{offset} {told})"] = [move, *[Move("choose", value)] * is_asked]
    return found


def fireworks(pyspiel, seed):
    """Returns the score. Most games peek, to launch cards that fit and so reach the last turns."""
    players, random = 2 + seed % 4, Random(seed)
    machine, ours = start("fireworks", players, seed)
    theirs = pyspiel.load_game(f"hanabi(players={players})").new_initial_state()
    order, dealt = shuffled(machine), players * (5 if players < 4 else 4)
    # They deal each player a whole hand in turn.
    coming = iter([card for n in range(players) for card in order[n:dealt:players]] + order[dealt:])
    while True:
        while theirs.is_chance_node():
            colour, height = next(coming).split("-")
            theirs.apply_action(list(COLOURS).index(colour) * 5 + int(height) - 1)
        assert theirs.is_terminal() == bool(ours.outcome)
        if ours.outcome:
            break
        moves = whole_moves(ours, players)
        actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
        assert (ours.player - 1, set(moves)) == (theirs.current_player(), set(actions))
        assert (
            f"Life tokens: {ours.counters['lives']}\nInfo tokens: {ours.counters['hints']}"
            in str(theirs)
        )
        name = random.choice(sorted(moves) if seed % 5 == 0 else _safe(ours, players, moves))
        for move in moves[name]:
            ours.apply(move)
        theirs.apply_action(actions[name])
    score = ours.counters["score"] if ours.winners else 0
    assert theirs.returns() == [score] * players
    return score


def _safe(state, players, moves):
    piles = state.view(state.player % players + 1).piles
    hand = [card.split("-") for card in reversed(piles[f"hand:{state.player}"])]
    fitting = [
        n for n, (c, height) in enumerate(hand) if int(height) == len(piles[f"rocket:{c}"]) + 1
    ]
    return [f"(Play {n})" for n in fitting] or sorted(name for name in moves if "Play" not in name)
