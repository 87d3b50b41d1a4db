"""Each card and limit of Design a Bacterium, from a set position."""

from collections import Counter

import pytest

from tests.engine.support import Position, knowledge

RECIPES = {
    "blood-substitute": ("e-coli", "haemoglobin", 1, 2, 2),
    "detect-arsenic": ("e-coli", "arsr-lacz", 2, 2, 1),
    "oil-spill": ("p-putida", "alkb", 2, 1, 2),
    "detoxify-mercury": ("p-putida", "mera", 2, 2, 1),
    "digest-pet": ("b-subtilis", "petase", 2, 1, 2),
    "hyaluronic-acid": ("b-subtilis", "hasa", 1, 2, 2),
    "ethylene": ("synechocystis", "efe", 2, 2, 1),
    "isoprene": ("synechocystis", "isps", 2, 1, 2),
    "calm-gut": ("l-lactis", "il-10", 1, 2, 2),
    "sweet-protein": ("l-lactis", "brazzein", 1, 2, 2),
}
DISASTERS = [
    ("whoopsie", "antibiotic-resistance", "e-coli"),
    ("power-outage", "generator", "time"),
    ("expense", "savings", "money"),
]
BLOOD = ["e-coli", "haemoglobin", "time", "money", "money", "medium", "medium"]


def position(*hands, variant=None, **piles):
    projects = [["blood-substitute"], ["oil-spill"], ["ethylene"]][: max(2, len(hands))]
    piles = {"project": projects, "general": ["medium"] * 3, "specific": ["efe"]} | piles
    return Position(knowledge("biotech", variant).engine, max(2, len(hands)), hand=hands, **piles)


def test_there_are_four_piles_with_four_backs():
    engine = knowledge("biotech").engine
    piles, backs = Counter(), set()
    for card, design in zip(engine.deck.cards, engine.rules.designs, strict=True):
        piles[design.behaviour.starts_in] += card.copies
        backs.add((design.behaviour.starts_in, card.back.image.path.name))
    assert piles == {"objectives": 10, "specific": 35, "general": 39, "actions": 28}
    assert len(backs) == len({image for _, image in backs}) == 4
    quick = {card.id for card in engine.deck.cards if card.facts.get("quick")}
    assert quick == {design.id for design in engine.rules.designs if design.behaviour.reaction}
    assert len(quick) == 4


def test_each_player_starts_with_two_of_each_deck_and_an_objective():
    machine = knowledge("biotech").engine.machine(5, 3).start()
    designs, board = machine.board.rules.designs, machine.board
    for seat in range(5):
        hand = machine.piles[board.pile("hand", seat)]
        homes = Counter(designs[machine.face[card]].behaviour.starts_in for card in hand)
        assert homes == {"specific": 2, "general": 2, "actions": 2}
        assert len(machine.piles[board.pile("project", seat)]) == 1


@pytest.mark.parametrize("objective", RECIPES)
def test_the_last_card_of_a_recipe_wins(objective):
    bacterium, gene, time, money, medium = RECIPES[objective]
    needs = [bacterium, gene, *["time"] * time, *["money"] * money, *["medium"] * medium]
    for last in dict.fromkeys(needs):
        bench = needs[:]
        bench.remove(last)
        game = position([last], project=[[objective], []], bench=[bench])
        assert game.outcome is None
        assert game.do("resource", last).winners == (1,)


def test_a_biobrick_fills_one_general_need_and_no_more():
    assert position(["biobrick"], bench=[BLOOD[:-1]]).do("resource", "biobrick").winners == (1,)
    assert position(["biobrick"], bench=[BLOOD[:-2]]).do("resource", "biobrick").outcome is None
    assert position(["biobrick"], bench=[BLOOD[1:]]).do("resource", "biobrick").outcome is None


def test_a_new_bacterium_or_gene_replaces_the_old():
    game = position(["p-putida", "alkb"], bench=[["e-coli", "hasa"]])
    game.do("resource", "p-putida").do("resource", "alkb")
    assert game.holds("bench:1") == ["alkb", "p-putida"]
    assert game.holds("specific-discard") == ["e-coli", "hasa"]


def test_a_full_place_forbids_a_general_resource():
    game = position(["time", "biobrick", "money"], bench=[["time", "time", "biobrick", "money"]])
    assert game.moves == {("resource", "money"), "done"}


def test_an_extension_stays_and_makes_room_for_two_of_each():
    hand = ["bench-space", "bench-space", "p-putida", "l-lactis", "time"]
    game = position(hand, bench=[["e-coli", "time", "time"]]).do("action", "bench-space")
    assert game.moves == {("resource", "p-putida"), ("resource", "l-lactis"), "done"}
    game.do("resource", "p-putida").do("resource", "l-lactis")
    assert game.moves == {("replace", "e-coli"), ("replace", "p-putida")}
    game.do("replace", "p-putida")
    assert game.holds("bench:1") == ["bench-space", "e-coli", "l-lactis", "time", "time"]


def test_a_turn_ends_with_one_discard_and_a_refill_from_any_deck():
    game = position(["time"] * 5, actions=["savings"]).do("done")
    game.do("yes", "time")
    assert game.moves == {"specific", "general", "action"}
    assert game.do("specific").moves == {"general", "action"}
    game.do("action")
    assert game.holds("hand:1") == ["efe", "savings", *["time"] * 4]
    assert (game.pile("general-discard"), game.player) == (["time"], 2)


def test_as_written_nobody_discards_and_actions_run_out():
    ours = position(["time"] * 5, action_discard=["savings"]).do("done").do("no")
    assert "action" in ours.moves
    theirs = position(["time"] * 5, action_discard=["savings"], variant="as-written").do("done")
    assert theirs.moves == {"specific", "general"}


def test_espionage_steals_onto_the_bench():
    benches = [["e-coli", "biobrick"], ["p-putida", "alkb", "biobrick", "time"]]
    game = position(["espionage"], bench=benches).do("action", "espionage")
    assert game.moves == {("choose", "p-putida"), ("choose", "alkb")}
    game.do("choose", "p-putida")
    assert game.holds("bench:1") == ["biobrick", "p-putida"]
    assert (game.pile("specific-discard"), game.pile("action-discard")) == (
        ["e-coli"],
        ["espionage"],
    )
    game = position(["espionage"], bench=[[], ["biobrick"]]).do("action", "espionage")
    assert game.pile("bench:1") == ["biobrick"]


def test_a_research_swap_is_one_for_one():
    game = position(["research-swap"], project=[["calm-gut", "isoprene"], ["oil-spill"]])
    game.do("action", "research-swap").do("choose", "calm-gut")
    assert game.holds("project:1") == ["isoprene", "oil-spill"]
    assert game.pile("project:2") == ["calm-gut"]


def test_a_win_handed_over_by_a_rival_waits_for_your_turn():
    projects = [["blood-substitute"], ["oil-spill"]]
    game = position(["research-swap"], project=projects, bench=[[], BLOOD], general=[], specific=[])
    assert game.do("action", "research-swap").outcome is None
    assert game.do("done").do("action").winners == (2,)


def test_contamination_takes_one_medium_and_never_a_biobrick():
    assert position(["contamination"], bench=[[], ["biobrick"]]).moves == {"done"}
    game = position(["contamination"], bench=[["medium"], ["medium", "medium"]])
    game.do("action", "contamination")
    assert (game.pile("bench:1"), game.pile("bench:2")) == (["medium"], ["medium"])


@pytest.mark.parametrize(("disaster", "protection", "victim"), DISASTERS)
def test_a_disaster_hits_everyone_but_the_protected(disaster, protection, victim):
    benches = [[victim, "biobrick"], [victim], [victim]]
    game = position([disaster], [protection], [], bench=benches).do("action", disaster)
    assert (game.player, game.moves) == (2, {("react", protection), "no"})
    game.do("react", protection).do("general")
    assert [game.pile(f"bench:{seat}") for seat in (1, 2, 3)] == [["biobrick"], [victim], []]
    assert (game.pile("hand:2"), game.player) == (["medium"], 1)


@pytest.mark.parametrize(("disaster", "protection", "victim"), DISASTERS)
def test_a_protection_works_against_your_own_sabotage(disaster, protection, victim):
    game = position([disaster, protection], bench=[[victim], [victim]])
    assert ("action", protection) not in game.moves
    game.do("action", disaster).do("react", protection).do("general")
    assert (game.pile("bench:1"), game.pile("bench:2")) == ([victim], [])


def test_an_outage_takes_one_time_but_a_whoopsie_takes_every_bacterium():
    bench = ["time", "time", "bench-space", "e-coli", "l-lactis"]
    game = position(["power-outage", "whoopsie"], bench=[[], bench])
    game.do("action", "power-outage").do("action", "whoopsie")
    assert game.holds("bench:2") == ["bench-space", "time"]


def test_bioeconomy_takes_from_either_resource_discard():
    piles = {
        "specific_discard": ["hasa"],
        "general_discard": ["money"],
        "action_discard": ["savings"],
    }
    game = position(["bioeconomy", *["time"] * 5], **piles).do("action", "bioeconomy")
    assert game.moves == {("choose", "hasa"), ("choose", "money")}
    assert game.do("choose", "hasa").holds("hand:1") == ["hasa", *["time"] * 5]


def test_public_funding_adds_a_second_objective_that_can_win():
    hand, spare = ["public-funding"] * 2, ["calm-gut", "blood-substitute", "isoprene"]
    game = position(hand, project=[["ethylene"], []], objectives=spare, bench=[BLOOD])
    twin = game.copy()
    game.do("action", "public-funding").do("choose", "calm-gut")
    assert (game.holds("project:1"), game.moves) == (["calm-gut", "ethylene"], {"done"})
    for move in (0, 1):
        twin.apply(twin.legal_moves()[move])
    assert twin.winners == (1,)


def test_a_lucky_shot_goes_to_the_first_player_clockwise():
    game = position(["time"], ["lucky-shot"], ["lucky-shot"]).do("resource", "time")
    game.do("react", "lucky-shot").do("general")
    assert (game.pile("bench:1"), game.pile("bench:2")) == ([], ["time"])
    assert (game.pile("hand:3"), game.player) == (["lucky-shot"], 1)
    game = position(["time"], ["lucky-shot"], ["lucky-shot"]).do("resource", "time").do("no")
    assert game.do("react", "lucky-shot").pile("bench:3") == ["time"]


def test_a_lucky_shot_needs_room_and_can_snatch_a_win_away():
    game = position(["time"], ["lucky-shot"], bench=[[], ["time", "time"]]).do("resource", "time")
    assert game.player == 1
    game = position(["e-coli"], ["lucky-shot"], bench=[BLOOD[1:], ["l-lactis"]])
    game.do("resource", "e-coli").do("react", "lucky-shot").do("general")
    assert (game.outcome, game.pile("bench:2")) == (None, ["e-coli"])
