"""Each card and move of Going Viral!, from a set position."""

import pytest

from deckgen import UsageError
from tests.engine.support import Position, knowledge

STAGES = ["receptor", "entry", "replicate", "assemble", "budding"]
VIRUSES = ["retrovirus", "influenza", "lyssavirus", "filovirus", "flavivirus"]
TREATMENTS = {
    "tamiflu": ("influenza", 2, 7),
    "acetaminophen": ("flavivirus", 4, 3),
    "arv": ("retrovirus", 5, 2),
    "hospital": ("filovirus", 3, 5),
    "rabies-shot": ("lyssavirus", 3, 6),
}
FILLER = ["atp-2", "atp-2", "atp-2", "atp-2"]


def position(*hands, viruses=VIRUSES, bought=(), deck=FILLER, discard=(), players=None):
    players = players or max(2, len(hands))
    return Position(
        knowledge("viral").engine,
        players,
        keep=["supply"],
        hand=hands,
        virus=[[name] for name in viruses[:players]],
        stages=[STAGES[:count][::-1] for count in bought],
        deck=deck,
        discard=discard,
    )


def test_the_contents_are_those_of_the_original():
    deck = knowledge("viral").engine.deck
    small, big = deck.sets
    assert (small.count, len(small.cards), small.flip) == (120, 18, "long")
    assert (big.count, big.flip, big.size_mm) == (26, "short", (88.9, 127))
    assert sum(card.copies * card.facts.get("atp", 0) for card in small.cards) == 660
    for name, expected in TREATMENTS.items():
        card = deck.by_id[name]
        assert (card.facts["treats"], card.facts["atp"], card.copies) == expected
    assert deck.by_id["retrovirus"].facts["costs"][0] == 52
    assert knowledge("viral", "full-stages").engine.deck.sets[1].count == 30


@pytest.mark.parametrize(("players", "cards"), [(2, 115), (3, 115), (4, 120), (5, 120)])
def test_the_fifteens_stay_in_the_box_with_few_players(players, cards):
    machine = knowledge("viral").engine.machine(players, 1).start()
    assert len(machine.piles[machine.board.pile("deck")]) == cards
    assert len(machine.piles[machine.board.pile("viruses")]) == 5 - players


def test_a_draw_is_the_whole_turn():
    game = position([], deck=["atp-10", "atp-2"]).do("draw")
    assert (game.pile("hand:1"), game.player) == (["atp-10"], 2)


def test_an_empty_deck_is_remade_from_the_discards():
    game = position([], deck=[], discard=["atp-5", "atp-5"]).do("draw")
    assert (game.pile("hand:1"), game.pile("deck"), game.pile("discard")) == (
        ["atp-5"],
        ["atp-5"],
        [],
    )


def test_a_player_with_no_move_passes():
    game = position([], ["atp-5", "atp-5"], deck=[])
    assert (game.player, game.moves) == (2, {"redraw"})


def test_a_stage_needs_its_whole_cost_and_gives_no_change():
    assert "buy" not in position(["atp-12"] * 4 + ["hospital"]).moves
    game = position(["atp-12"] * 5 + ["atp-4"]).do("buy")
    assert game.moves == {("pay", ("atp-12",) * 5), ("pay", ("atp-12",) * 4 + ("atp-4",))}
    with pytest.raises(UsageError):
        game.do("pay", ("atp-12",) * 4)
    game.do("pay", ("atp-12",) * 5)
    assert (game.pile("hand:1"), game.pile("stages:1"), game.player) == (["atp-4"], ["receptor"], 2)


def test_a_person_may_overpay():
    game = position(["atp-12"] * 6).do("buy").do("pay", ("atp-12",) * 6)
    assert game.pile("hand:1") == []


@pytest.mark.parametrize("virus", VIRUSES)
@pytest.mark.parametrize("stage", range(5))
def test_each_stage_costs_what_the_virus_card_says(virus, stage):
    other = next(name for name in VIRUSES if name != virus)
    game = position(["atp-10"] * 8, viruses=[virus, other], bought=[stage]).do("buy")
    assert game.machine.bill == knowledge("viral").engine.deck.by_id[virus].facts["costs"][stage]
    game.apply(game.legal_moves()[0])
    assert game.pile("stages:1")[0] == STAGES[stage]
    assert game.winners == ((1,) if stage == 4 else ())


@pytest.mark.parametrize(
    ("card", "worth"),
    [(f"atp-{n}", n) for n in (2, 4, 5, 10, 12, 15)]
    + [(name, worth) for name, (_, worth, _) in TREATMENTS.items()]
    + [("resistance", 8), ("rapid-growth", 10), ("no-vaccine", 5)],
)
def test_a_card_pays_its_printed_value(card, worth):
    game = position([card, "atp-5", "antiviral", "gene-exchange"]).do("redraw")
    assert sorted(game.machine.worths().values()) == sorted([worth, 5])


def test_a_redraw_discards_up_to_three_besides_the_payment():
    game = position(["atp-5"] + ["atp-2"] * 4, deck=["atp-12"] * 4).do("redraw")
    game.do("pay", ("atp-5",))
    for _ in range(3):
        game.do("discard", "atp-2")
    assert (game.holds("hand:1"), game.player) == (["atp-12"] * 3 + ["atp-2"], 2)


def test_a_redraw_may_stop_early_and_its_draws_act():
    game = position(["atp-5", "atp-4", "atp-4"], deck=["no-vaccine", "atp-12"]).do("redraw")
    game.do("pay", ("atp-5",)).do("discard", "atp-4").do("done")
    assert game.holds("hand:1") == ["atp-12", "atp-4", "no-vaccine"]


@pytest.mark.parametrize("treatment", TREATMENTS)
def test_a_treatment_steals_the_highest_card_from_its_virus(treatment):
    virus = TREATMENTS[treatment][0]
    others = [name for name in VIRUSES if name != virus]
    hands = [treatment], ["atp-12"], ["atp-4", "rapid-growth", "antiviral"]
    game = position(*hands, viruses=[*others[:2], virus], bought=[0, 2]).do("play", treatment)
    assert game.pile("hand:1") == ["rapid-growth"]
    assert (game.pile("hand:2"), game.holds("hand:3")) == (["atp-12"], ["antiviral", "atp-4"])
    assert (game.pile("discard"), game.pile("stages:1"), game.player) == ([treatment], [], 2)


def test_a_treatment_for_your_own_or_an_absent_virus_cannot_be_played():
    assert position(["arv", "hospital"], ["atp-5"]).moves == {"draw", "redraw"}


def test_the_victim_settles_a_tie():
    game = position(["tamiflu"], ["atp-5", "no-vaccine"]).do("play", "tamiflu")
    assert (game.player, game.moves) == (2, {("take", "atp-5"), ("take", "no-vaccine")})


def test_a_card_with_no_value_is_not_stolen():
    game = position(["tamiflu"], ["antiviral"]).do("play", "tamiflu")
    assert (game.pile("hand:1"), game.pile("hand:2")) == ([], ["antiviral"])


def test_resistance_blocks_a_treatment_for_free():
    game = position(["tamiflu"], ["resistance", "atp-12"]).do("play", "tamiflu")
    assert (game.player, game.turn_of, game.moves) == (2, 1, {("react", "resistance"), "no"})
    game.do("react", "resistance")
    assert (game.pile("hand:1"), game.pile("hand:2")) == ([], ["atp-12"])
    assert (game.holds("discard"), game.turn_of) == (["resistance", "tamiflu"], 2)


def test_resistance_that_is_kept_may_itself_be_stolen():
    game = position(["tamiflu"], ["resistance", "atp-4"]).do("play", "tamiflu").do("no")
    assert game.pile("hand:1") == ["resistance"]


def test_nobody_else_sees_that_the_victim_was_asked():
    asked = position(["tamiflu"], ["resistance", "atp-12"]).do("play", "tamiflu")
    assert asked.view(1).moves == ()
    unasked = position(["tamiflu"], ["atp-2", "atp-12"]).do("play", "tamiflu")
    assert asked.do("no").view(1) == unasked.view(1)


def test_an_antiviral_empties_a_hand_whatever_resistance_it_holds():
    game = position(["antiviral"], ["atp-5"], ["resistance", "atp-12"]).do("play", "antiviral")
    assert game.moves == {("choose", 2), ("choose", 3)}
    game.do("choose", 3)
    assert (game.pile("hand:2"), game.pile("hand:3")) == (["atp-5"], [])
    assert game.holds("discard") == ["antiviral", "atp-12", "resistance"]


def test_rapid_growth_catches_up_at_the_price_of_the_hand():
    game = position(["atp-5"], [], [], bought=[1, 2, 4], deck=["rapid-growth", *FILLER]).do("draw")
    assert game.moves == {"yes", "no"}
    game.do("yes")
    assert (game.pile("stages:1"), game.pile("hand:1")) == (STAGES[3::-1], [])
    assert game.holds("discard") == ["atp-5", "rapid-growth"]


def test_rapid_growth_that_is_kept_is_only_atp():
    game = position([], [], bought=[0, 2], deck=["rapid-growth", *FILLER]).do("draw").do("no")
    assert game.do("draw").moves == {"draw"}
    assert game.pile("hand:1") == ["rapid-growth"]


def test_rapid_growth_is_not_offered_to_a_leader():
    game = position([], [], bought=[2, 2], deck=["rapid-growth", *FILLER]).do("draw")
    assert (game.player, game.pile("hand:1")) == (2, ["rapid-growth"])


@pytest.mark.parametrize("bought", [0, 1, 4])
def test_a_fever_returns_the_latest_stage(bought):
    game = position([], bought=[bought], deck=["fever", *FILLER]).do("draw")
    assert game.pile("stages:1")[::-1] == STAGES[: max(0, bought - 1)]
    assert len(game.pile("supply")) == 21 - max(0, bought - 1)
    assert (game.pile("discard"), game.pile("hand:1"), game.player) == (["fever"], [], 2)


def test_a_fever_cancels_the_draws_still_to_come():
    game = position([], deck=["antibiotic", "fever", "atp-12"]).do("draw")
    assert (game.pile("hand:1"), game.pile("deck")) == ([], ["atp-12"])
    assert game.holds("discard") == ["antibiotic", "fever"]


def test_no_vaccine_is_shown_kept_and_draws_once():
    game = position([], deck=["no-vaccine", "atp-12", *FILLER]).do("draw")
    assert game.holds("hand:1") == ["atp-12", "no-vaccine"]
    assert game.view(2).piles["hand:1"] == ("no-vaccine", None)


def test_an_antibiotic_draws_two_and_cannot_be_drawn_again_by_them():
    game = position([], deck=["antibiotic"], discard=["atp-12"]).do("draw")
    assert (game.pile("hand:1"), game.pile("discard")) == (["atp-12"], ["antibiotic"])
    game = position([], deck=["antibiotic", "atp-4", "atp-5", "atp-12"]).do("draw")
    assert game.holds("hand:1") == ["atp-4", "atp-5"]


def test_a_gene_exchange_swaps_a_chosen_card_for_a_blind_one():
    game = position(["gene-exchange", "atp-2", "atp-4"], ["atp-12"]).do("play", "gene-exchange")
    assert game.moves == {("choose", "atp-2"), ("choose", "atp-4")}
    game.do("choose", "atp-2")
    assert (game.holds("hand:1"), game.pile("hand:2")) == (["atp-12", "atp-4"], ["atp-2"])


@pytest.mark.parametrize(("mine", "theirs"), [([], ["atp-5"]), (["atp-2"], [])])
def test_a_gene_exchange_needs_a_card_on_each_side(mine, theirs):
    assert position(["gene-exchange", *mine], theirs).moves == {"draw"}


def test_rapid_growth_works_when_it_comes_by_gene_exchange():
    game = position(["gene-exchange", "atp-2"], ["rapid-growth"], bought=[0, 3])
    game.do("play", "gene-exchange").do("yes")
    assert len(game.pile("stages:1")) == 3
