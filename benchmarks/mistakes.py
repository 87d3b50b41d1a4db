"""Slips that authors make, each as a change to a working deck's YAML.

A slip returns False for a deck that it does not fit. It looks only at the deck, never at what the
checker makes of it.
"""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

Deck = dict[str, Any]
Slip = Callable[[Deck, Random], object]
SLIPS: list[tuple[str, Slip]] = []


def causes(code: str) -> Callable[[Slip], Slip]:
    def register(slip: Slip) -> Slip:
        SLIPS.append((code, slip))
        return slip

    return register


def mappings(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    for inner in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from mappings(inner)


def script(owner: dict[str, Any], key: str) -> list[Any]:
    """The steps under a key, as a list that can be changed."""
    steps = owner.get(key) or []
    owner[key] = steps if isinstance(steps, list) else [steps]
    return list(owner[key]) and owner[key]


def add_step(owner: dict[str, Any], key: str, step: object) -> bool:
    owner[key] = [*script(owner, key), step]
    return True


def turn_of(deck: Deck) -> tuple[dict[str, Any], str] | None:
    """Where the steps of an ordinary turn are kept."""
    rules = deck["rules"]
    turns = [each for each in mappings(rules) if "turns" in each and "each" not in each]
    return (rules, "turn") if "turn" in rules else (turns[0], "turns") if turns else None


def is_contest(deck: Deck) -> bool:
    return deck["rules"]["players"] != "1" and "cooperative" not in deck["rules"]


def ranking(deck: Deck) -> tuple[dict[str, str], str] | None:
    """The one measure that decides a contest, and its key."""
    ranks = deck["rules"].get("ranking", [])
    ranks = ranks if isinstance(ranks, list) else [ranks]
    if len(ranks) != 1 or "win" in deck["rules"] or not is_contest(deck):
        return None
    return ranks[0], "most" if "most" in ranks[0] else "fewest"


def is_shedding(deck: Deck) -> bool:
    endings = (deck["rules"].get(key, "") for key in ("win", "end"))
    return any("count(me.hand) == 0" in str(ending) for ending in endings)


def a_card(deck: Deck, random: Random) -> dict[str, Any] | None:
    """The entry of some cards of the main deck: a card's, or a rank's."""
    if deck.get("extends") == "standard-pack":
        ranks = deck.setdefault("traits", {}).setdefault("rank", {})
        return dict(ranks).get(
            rank := random.choice(["jack", "queen", "king"])
        ) or ranks.setdefault(rank, {})
    kinds = deck.get("kinds", {})
    cards = [c for c in deck["cards"].values() if "for_each" not in c]
    cards = [
        c
        for c in cards
        if kinds.get(c.get("kind"), {}).get("starts_in") not in ("supply", "viruses")
    ]
    return random.choice(cards) if cards else None


@causes("decided-at-once")
def ending_compares_the_wrong_way(deck: Deck, random: Random) -> bool:
    for key in ("win", "end"):
        owner, key = (
            (deck["rules"][key], "when")
            if isinstance(deck["rules"].get(key), dict)
            else (deck["rules"], key)
        )
        if " == " in owner.get(key, ""):
            owner[key] = owner[key].replace(" == ", " != ")
            return True
    return False


@causes("decided-at-once")
def ending_left_outside_its_if(deck: Deck, random: Random) -> bool:
    step = random.choice(["end_game", {"win": "me"}] if ranking(deck) else [{"win": "me"}])
    return "turn" in deck["rules"] and add_step(deck["rules"], "end_of_turn", step)


@causes("decided-at-once")
def hands_are_never_dealt(deck: Deck, random: Random) -> bool:
    if is_shedding(deck) and "win" in deck["rules"]:
        deck["rules"]["setup"] = [step for step in deck["rules"]["setup"] if "deal" not in step]
        return True
    return False


@causes("seat-advantage")
def another_turn_left_outside_its_if(deck: Deck, random: Random) -> bool:
    # In these, one player can finish the game alone.
    is_solo = is_shedding(deck) or "win" in deck["rules"] or "grid" in deck["rules"]["piles"]
    fits = is_contest(deck) and is_solo and "turn" in deck["rules"]
    return fits and add_step(deck["rules"], "end_of_turn", {"next_turn": "me"})


@causes("seat-advantage")
def starting_points_for_one_player_only(deck: Deck, random: Random) -> bool:
    """Meant for each player. It is about half of a winning score."""
    if not ((rank := ranking(deck)) and rank[0][rank[1]] == "me.score"):
        return False
    rounds = deck["rules"].get("rounds", {})
    goal = re.search(r">= (\d+)", rounds.get("until", ""))
    points = (
        int(goal[1]) // 2
        if goal
        else 20
        if rounds.get("count") == "13" or "basket" in deck["rules"]["piles"]
        else 4
    )
    return add_step(deck["rules"], "setup", {"add": {"me.score": str(points)}})


@causes("seat-advantage")
def second_helping_for_one_player_only(deck: Deck, random: Random) -> bool:
    """A `draw` in the set-up, where a `deal` was meant."""
    is_useful = any("pay" in step for step in mappings(deck["rules"]))
    count = str(random.randint(10, 14) + 6 * is_shedding(deck))
    return (is_useful or is_shedding(deck)) and add_step(deck["rules"], "setup", {"draw": count})


@causes("always-tied")
def ranking_by_a_counter_that_nothing_changes(deck: Deck, random: Random) -> bool:
    if rank := ranking(deck):
        deck["rules"].setdefault("counters", {})["total"] = {"per": "player"}
        rank[0][rank[1]] = "me.total"
    return bool(rank)


@causes("always-tied")
def ranking_by_a_shared_pile(deck: Deck, random: Random) -> bool:
    shared = [
        name
        for name, pile in deck["rules"]["piles"].items()
        if "per" not in pile and "many" not in pile
    ]
    if rank := ranking(deck):
        rank[0][rank[1]] = f"count({random.choice(shared)})"
    return bool(rank)


@causes("always-tied")
def points_go_to_everyone(deck: Deck, random: Random) -> bool:
    scoring = [step for step in mappings(deck["rules"]) if "me.score" in step.get("add", "")]
    if not (ranking(deck) and scoring and "until" not in deck["rules"].get("rounds", {})):
        return False
    for step in scoring:
        points = step.pop("add")["me.score"]
        step["repeat"], step["do"] = (
            "1",
            [{"let": {"gain": points}}, {"each_player": {"add": {"me.score": "gain"}}}],
        )
    return True


@causes("empty-pile")
def cards_are_not_gathered_between_rounds(deck: Deck, random: Random) -> bool:
    """With so many rounds, the game still ends."""
    rounds = deck["rules"].get("rounds", {})
    deal = rounds.get("phases", {}).get("deal")
    steps = deal.get("do") if isinstance(deal, dict) else deal
    if not (
        isinstance(steps, list) and (gather := next((s for s in steps if "gather" in s), None))
    ):
        return False
    steps.remove(gather)
    rounds.pop("until", None)
    rounds["count"] = str(random.randint(3, 4))
    return True


@causes("empty-pile")
def more_rounds_than_cards(deck: Deck, random: Random) -> bool:
    rounds = deck["rules"].get("rounds", {})
    if "count" not in rounds or any("gather" in step for step in mappings(rounds)):
        return False
    rounds["count"] = str(int(rounds["count"]) + random.randint(4, 6))
    return True


@causes("empty-pile")
def a_draw_each_turn_that_the_deck_cannot_last(deck: Deck, random: Random) -> bool:
    """A card is turned over each turn, from a small pile of events that is never refilled."""
    if "turn" not in deck["rules"]:
        return False
    deck.setdefault("cards", {})["weather"] = {
        "title": "Weather",
        "starts_in": "events",
        "copies": str(random.randint(3, 6)),
    }
    deck["rules"]["piles"] |= {"events": {"seen_by": "nobody"}, "past": {"seen_by": "everyone"}}
    deck["rules"].pop("totals", None)
    return add_step(deck["rules"], "end_of_turn", {"draw": "1", "from": "events", "to": "past"})


def _bonus(deck: Deck, condition: str, random: Random) -> bool:
    """A new rule, under a condition."""
    if not (turn := turn_of(deck)) or "hand" not in deck["rules"]["piles"]:
        return False
    steps: object = {"reveal": "me.hand"}
    if random.random() < 0.5:
        deck["rules"].setdefault("routines", {})["show_off"], steps = steps, {"run": "show_off"}
    owner, key = (deck["rules"], "end_of_turn") if turn[1] == "turn" else turn
    return add_step(owner, key, {"if": condition, "then": steps})


@causes("never-runs")
def threshold_out_of_reach(deck: Deck, random: Random) -> bool:
    return _bonus(deck, f"count(me.hand) >= {random.choice([70, 100, 150])}", random)


@causes("never-runs")
def and_where_or_was_meant(deck: Deck, random: Random) -> bool:
    low = random.randint(1, 3)
    return _bonus(deck, f"count(me.hand) == {low} and count(me.hand) == {low + 1}", random)


@causes("never-runs")
def wrong_number_in_a_test(deck: Deck, random: Random) -> bool:
    """In a test that only gives points."""
    tests = [
        s
        for s in mappings(deck["rules"])
        if re.search(r"(==|>) \d+", s.get("if", "")) and "add" in s.get("then", "")
    ]
    # A card's trait has no such value, which is an error before any game is played.
    tests = [step for step in tests if "card." not in step["if"]]
    if tests:
        step = random.choice(tests)
        step["if"] = re.sub(
            r"(==|>) (\d+)", lambda m: f"{m[1]} {int(m[2]) + 50}", step["if"], count=1
        )
    return bool(tests)


@causes("never-runs")
def step_after_the_turn_has_ended(deck: Deck, random: Random) -> bool:
    lists = [v for each in mappings(deck) for v in each.values() if isinstance(v, list) and v]
    ended = [steps for steps in lists if steps[-1] in ("end_turn", "end_phase")]
    if ended:
        random.choice(ended).append({"reveal": "me.hand"})
    return bool(ended)


@causes("dominant-move")
def cost_left_out(deck: Deck, random: Random) -> bool:
    lists = [v for each in mappings(deck["rules"]) for v in each.values() if isinstance(v, list)]
    paid = next((steps for steps in lists if steps and "pay" in steps[0]), None)
    return bool(paid and paid.pop(0))


@causes("dominant-move")
def free_move_that_does_more(deck: Deck, random: Random) -> bool:
    turn = turn_of(deck)
    moves = next((s["one_of"] for s in mappings(turn and turn[0][turn[1]]) if "one_of" in s), None)
    if moves and is_shedding(deck):
        moves["shed"] = [{"discard": str(random.randint(2, 3))}, "end_turn"]
    elif moves and "books" in deck["rules"]["piles"]:
        moves["scoop"] = [
            {"move": "3", "from": "deck", "to": "me.books"},
            {"move": "2", "to": "me.books"},
        ]
    elif moves and "melds" in deck["rules"]["piles"]:
        moves["shed"] = {"discard": "2"}
    else:
        return False
    return True


@causes("useless-card")
def card_feeds_a_counter_that_nothing_reads(deck: Deck, random: Random) -> bool:
    plays = any(
        "play" in step and "to" not in step and isinstance(step["play"], str)
        for step in mappings(deck["rules"])
    )
    if not plays or is_shedding(deck):
        return False
    kind = random.choice([k for k in deck["kinds"] if k in ("special", "sabotage", "improvement")])
    deck["cards"]["award"] = {
        "title": "Award",
        "kind": kind,
        "copies": "2",
        "corner": "",
        "when_played": {"add": {"me.fame": "2"}},
    }
    deck["rules"].setdefault("counters", {})["fame"] = {"per": "player"}
    deck["rules"].pop("totals", None)
    return True


@causes("useless-card")
def card_that_no_rule_asks_for(deck: Deck, random: Random) -> bool:
    """A new card of a sort that scores, or is needed, which the rules were never told about."""
    if "basket" in deck["rules"]["piles"]:
        deck["cards"]["jam"] = {"title": "Jam", "copies": str(random.randint(4, 10))}
    elif "gene" in deck.get("kinds", {}):
        deck["cards"]["spare"] = {"title": "Spare", "kind": random.choice(["gene", "bacterium"])}
        del deck["rules"]["totals"]
    else:
        return False
    return True


@causes("unprinted-value")
def value_kept_off_the_cards(deck: Deck, random: Random) -> bool:
    """One that no text or layout shows, so that only the booklet's table had it."""
    text = str(deck)
    fields = [
        n
        for n, f in deck.get("fields", {}).items()
        if isinstance(f, dict) and f.get("type") == "number"
    ]
    if fields := [name for name in fields if f"{{{name}}}" not in text]:
        deck["fields"][random.choice(fields)]["print"] = "no"
    return bool(fields)


@causes("unprinted-value")
def new_trait_that_nothing_shows(deck: Deck, random: Random) -> bool:
    card = a_card(deck, random)
    if card is None or not turn_of(deck) or "hand" not in deck["rules"]["piles"]:
        return False
    deck.setdefault("fields", {})["lucky"] = "yes-no"
    card["lucky"] = "yes"
    return deck["rules"]["piles"]["hand"]["seen_by"] == "owner" and _bonus(
        deck, "any(me.hand, it.lucky)", random
    )


@causes("backs-give-away")
def some_cards_have_their_own_back(deck: Deck, random: Random) -> bool:
    if (card := a_card(deck, random)) is not None:
        card["back"] = random.choice([{"color": "#119955"}, {"title": "Special"}])
    return card is not None


@causes("hard-to-win")
def only_a_perfect_game_wins(deck: Deck, random: Random) -> bool:
    if "cooperative" in deck["rules"]:
        deck["rules"]["win"] = deck["rules"].pop("end")
    return "cooperative" in deck["rules"]
