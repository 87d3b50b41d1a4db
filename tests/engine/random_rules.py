"""Well-typed rules, made up at random for the small deck, as (rules, cards, piles)."""

import json

PUBLIC = ["discard", "me.table", "me.left.table", "shelf", "me.slot", "row[red]", "market"]
SEEN = [*PUBLIC, "me.hand"]
PILES = [*SEEN, "deck", "me.right.hand", "stock"]
EXTRA_PILES = """\
shelf: {seen_by: everyone, limit: [{max: 2, of: red}, {max: 3}]}
slot: {per: player, seen_by: everyone, limit: {max: 2, when_full: replace}}
stock: {seen_by: nobody, refill_from: discard}
row: {per: shade, seen_by: everyone, limit: 2}
market: {seen_by: everyone}
"""


class _Maker:
    def __init__(self, random):
        self.random, self.pick, self.names = random, random.choice, 0

    def number(self, depth=2):
        plain = ["1", "2", "0", "3", "pot", "me.score", f"count({self.pick(PILES)})", "me.seat"]
        if depth == 0 or self.random.random() < 0.5:
            return self.pick(plain)
        a, b, cards = self.number(depth - 1), self.number(depth - 1), self.pick(SEEN)
        return self.pick(
            [
                *(f"({a} {sign} {b})" for sign in "+-*"),
                f"({a} // 2)",
                f"({a} % {self.pick(['3', '3', '3', b])})",
                f"{self.pick(['min', 'max'])}({a}, {b})",
                f"{self.pick(['sum', 'highest', 'lowest'])}({cards}, it.value + {a})",
                f"count({cards}, {self.card_test()})",
                f"count(top({cards}, {a}) + me.table)",
                f"highest(opponents, it.score + count(it.hand) - {a})",
                f"{self.pick(['top', 'bottom'])}({cards}).value",
                f"missing({cards}, [one, one, two])",
                f"({a} if {self.test(depth - 1)} else {b})",
            ]
        )

    def card_test(self):
        tests = ["it is red", "it.value > 1", "it.shade == top(discard).shade", "not it is trick"]
        return self.pick([*tests, "fits(it, shelf)", "any(discard, it is blue)"])

    def test(self, depth=2):
        if depth and self.random.random() < 0.3:
            return f"({self.test(depth - 1)} {self.pick(['and', 'or'])} not {self.test(depth - 1)})"
        compared = f"{self.number(depth)} {self.pick(['<', '<=', '==', '!=', '>', '>='])} 2"
        folded = f"{self.pick(['any', 'all'])}({self.pick(SEEN)}, {self.card_test()})"
        return self.pick([f"({compared})"] * 3 + [folded, "can_draw(stock)", "(leader == me)"])

    def player(self):
        return self.pick(["me", "me.left", "me.right", "current", "best(players, it.score)"])

    def name(self):
        self.names += 1
        return f"thing{self.names}"

    def script(self, depth, in_card=False):
        name = self.name()
        head = self.pick(
            [
                *[[]] * 4,
                [{"require": self.test(1)}],
                [{"pay": self.number(0), "with": "value"}],
                [{"choose": name, "among": "me.hand"}, {"move": name, "to": self.pick(PILES)}],
                [
                    {"choose": name, "among": self.pick(SEEN), "where": self.card_test()},
                    {"pay": f"{name}.value", "with": "value", "to": self.pick(PILES)},
                ],
                [{"choose": name, "among": "every(shade)"}, {"draw": 1, "to": f"row[{name}]"}],
                [{"draw": 2, "name": name}, {"move": name, "to": self.pick(PILES)}],
                [{"reveal": "top(deck)", "name": name}, {"add": {"pot": f"{name}.value"}}],
                [{"choose": name, "among": "[1, 2, pot]"}, {"add": {"pot": name}}],
                [{"choose": name, "among": "deck", "at_random": "yes"}, {"take": name}],
                [{"choose": name, "among": "[top(discard), top(shelf)]"}, {"discard": name}],
                [{"let": {name: "only(me.hand, true)"}}, {"draw": 1}, {"discard": name}],
            ]
        )
        return head + [self.step(depth, in_card) for _ in range(self.random.randint(1, 3))]

    def step(self, depth, in_card):
        if depth and self.random.random() < 0.45:
            return self.nesting(lambda: self.script(depth - 1, in_card), in_card)
        pick, pile = self.pick, self.pick(PILES)
        picking = pick([{}, {"at_random": "yes"}, {"or_fewer": "yes"}])
        out = {"if": self.test(1), "then": {"lose": pick(["me", "players"])}}
        rare = [out, {"lose": self.player()}, "end_game", "end_turn", {"shuffle": pile}]
        return pick(
            [
                {"draw": self.number(0), "from": pick(["deck", "stock"])},
                {"draw": 1, "from": "stock", "to": pile},
                {"deal": 1, "to": pick(["hand", "slot", "row"])},
                {"move": self.number(1), "from": pick(PILES), "to": pile, **picking},
                {"move": "all", "from": pick(SEEN), "where": self.card_test(), "to": pile},
                {"move": f"top({pick(PILES)})", "to": pile, "under": "yes"},
                {"discard": 1, "from": pick(SEEN), pick(["highest", "lowest"]): "value"},
                {"swap": f"top({pile})", "with": f"bottom({pick(PILES)})"},
                {"reveal": f"top({pile})", "to": self.player()},
                {"play": "me.hand"} if not in_card else {"draw": 1},
                {"play": "me.hand", "where": self.card_test(), "to": pick(PUBLIC)},
                {"set": {pick(["pot", "me.score"]): self.number()}},
                {"add": {"me.score": self.number(1)}},
                {"set": {"leader": self.player()}},
                {"next_turn": self.player()},
                pick(rare),
            ]
        )

    def nesting(self, inner, in_card):
        name = self.name()
        makers = [
            lambda: {"if": self.test(), "then": inner(), "else": inner()},
            lambda: {"repeat": f"min(3, {self.number(1)})", "do": inner()},
            lambda: {"while": "count(deck) > 8", "do": [{"move": "top(deck)", "to": "discard"}]},
            lambda: {
                "for_each": name,
                "among": "me.table",
                "do": [{"discard": name}, *inner()[-1:]],
            },
            lambda: {"as": self.pick(["opponents", self.player()]), "do": inner()},
            lambda: {"may": inner()},
            lambda: {"one_of": {"first": inner(), "second": inner()}, "otherwise": inner()},
            lambda: {
                "any_number_of": {"spend": [{"pay": 1, "with": "value"}, {"add": {"pot": 1}}]}
            },
            lambda: {"against": "opponents", "do": inner()} if in_card else {"run": "chore"},
        ]
        step = self.pick(makers)()
        if "for_each" in step:
            step["do"][1:] = [each for each in step["do"][1:] if "thing" not in str(each)]
        return step


def random_rules(random):
    maker = _Maker(random)
    trick = {"title": "Trick", "kind": "trick", "copies": 2}
    cards = {
        "bolt": trick | {"when_played": maker.script(1, True), "plays_to": "slot"},
        "trap": trick | {"when_drawn": maker.script(1, True), "stands_for": "plain"},
        "gift": trick | {"when_swapped": maker.script(0, True), "plays_to": "shelf"},
        "gem": {"title": "Gem", "value": 4, "copies": 3, "starts_in": "market"},
        "ward": trick | {"reaction": {"before": "trick", "do": ["prevent", maker.step(0, True)]}},
        "echo": trick | {"reaction": {"after": "red", "if": maker.test(1), "do": {"draw": 1}}},
    }
    rules = {
        "setup": [{"shuffle": "deck"}, {"deal": 3}],
        "turn": [
            {"one_of": {"act": maker.script(2), "lay": {"play": "me.hand"}, "draw": {"draw": 1}}},
            maker.step(2, False),
        ],
        "end_of_turn": maker.script(0)[-1:],
        "routines": {"chore": {"may": {"draw": 1}}},
        "win": f"me.score > 5 and {maker.test()}",
        "ranking": [{"most": "me.score"}, {"fewest": "count(me.hand)"}],
        "turn_limit": 30,
    }
    rules["end_of_turn"] = [each for each in rules["end_of_turn"] if "thing" not in str(each)]
    return _yaml(rules), _yaml(cards), EXTRA_PILES


def _yaml(entries):
    return "\n".join(f"{key}: {json.dumps(value)}" for key, value in entries.items())


NEWER_PILES = """\
line: {seen_by: everyone, layout: row}
grid: {seen_by: nobody, layout: grid}
rack: {per: player, seen_by: others}
chest: {per: team, seen_by: owner}
melds: {seen_by: everyone, many: 30}
spare: {seen_by: nobody, refill_from: discard, refill_keeps: 1}
"""


class _RoundsMaker(_Maker):
    """Adds what goes with rounds, teams, terms, groups and positions."""

    def number(self, depth=2):
        cards = self.pick(SEEN)
        newer = [
            *(f"{name}({cards}, value)" for name in ("different", "largest_set", "longest_run")),
            f"sets({cards}, shade, 2) + count(in_sets({cards}, shade, 2))",
            f"leftover({cards}, only(groups({cards}, 2), same(it, shade)), value)",
            f"abs(weight(top({cards})) - riches)",
            "round + count(still_in) + count(team) + count(face_up(grid))",
            f"top({cards}).shade + next.place + count(1 to pot % 4)",
        ]
        return self.pick(newer) if self.random.random() < 0.2 else super().number(depth)

    def player(self):
        return self.pick([super().player(), "next", "previous", "across", "dealer"])

    def step(self, depth, in_card):
        if self.random.random() < 0.55:
            return super().step(depth, in_card)
        pick, name, pile = self.pick, self.name(), self.pick(PILES)
        group = {"choose": name, "among": "me.hand", "how_many": "1 to 2"}
        blind = {"choose": name, "among": pick(["grid", "me.rack"]), "blind": "yes"}
        secret = pick(
            [
                {"pass": pick([1, "all"]), "to": pick(["left", "[right, nobody]"])},
                {"play": "me.hand", "to": "me.table"},
                [{"choose": name, "among": "1 to 3"}, {"add": {"me.score": name}}],
                {"one_of": {"rest": [], "shed": [group, {"discard": name}]}},
                {"may": {"discard": 1}},
            ]
        )
        return pick(
            [
                {"at_once": secret},
                {"may": [group | {"where": f"same({name}, shade)"}, {"move": name, "to": "melds"}]},
                {"may": [blind, {"turn_up": name}, {"add": {"pot": f"{name}.value"}}]},
                {"turn_down": "grid"},
                {"draw": 1, "from": "spare", "to": pick(["grid", "me.rack", "me.chest"])},
                {"move": 1, "from": pick(["grid", "me.rack", "left.rack"]), "to": pile},
                {"insert": f"top({pick(SEEN)})", "into": "line", **pick([{}, {"by": "value"}])},
                {"reveal": pick(["left.rack", "left.hand"]), "only": pick(["shade", "it is one"])},
                {"attempt": "Hop.", "chance": 50, "then": {"run": "fine", "with": {"sum": 2}}},
                {"each_team": [{"roll": 1, "name": name}, {"add": {"me.score": name}}]},
                {pick(["skip", "go_out", "come_back"]): self.player()},
                pick(["reverse", "reverse", "end_phase", "end_round", {"gather": "deck"}]),
            ]
        )


def random_rounds(random):
    maker = _RoundsMaker(random)
    trick = {"title": "Trick", "kind": "trick", "copies": 2}
    cards = {
        "bolt": trick | {"when_played": maker.script(1, True), "plays_to": "slot"},
        "trap": trick | {"when_drawn": maker.script(0, True)},
        "gem": {"title": "Gem", "value": 4, "copies": 3, "starts_in": "market"},
    }
    moves = {"act": maker.script(1), "lay": {"play": "me.hand"}, "draw": {"draw": 1}}
    turn = [{"one_of": moves}, maker.step(1, False), maker.step(0, False)]
    limit = random.choice([{"each": 2}, {"until": "count(deck) < 2"}])
    tricks = {"tricks": 2, "follow": "shade", "highest": "weight", "trumps": "blue"}
    tricks |= {"avoid": "leading and it is two", "to": "line", "won_to": "me.chest"}
    phases = {
        "deal": [{"gather": "deck"}, {"shuffle": "deck"}, {"deal": 2}, {"deal": 1, "to": "rack"}],
        "open": [{"draw": 2, "to": "grid"}, maker.step(1, False)],
        "play": {"turns": turn, "first": maker.player(), **limit},
        "last": tricks | {"then": maker.step(0, False)},
    }
    rules = {
        "teams": 2,
        "terms": {
            "riches": "sum(me.table, it.value)",
            "weight": {"given": "card", "cases": {"card is red": "card.value", "otherwise": 9}},
        },
        "rounds": {"count": 3, "phases": phases},
        "routines": {
            "chore": {"may": [{"draw": 1}, {"if": "pot > 90", "then": {"go_out": "me"}}]},
            "fine": {"given": {"sum": "number"}, "do": {"add": {"me.score": "-sum"}}},
        },
        "lose": "me.score < -5",
        "ranking": [{"most": "me.score"}],
        "turn_limit": 40,
    }
    return _yaml(rules), _yaml(cards), EXTRA_PILES + NEWER_PILES
