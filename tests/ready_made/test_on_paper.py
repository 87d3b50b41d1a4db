"""Over generated lists, the printed games work. Everything here is read from the PDFs."""

from itertools import pairwise
from random import Random

import pytest

from tests.ready_made.lists import TOKEN, build, document, pairs, partner, table, texts, tokens

RANDOM = Random(14)
LISTS = [(count, RANDOM.randrange(1000)) for count in (2, 12, 13, RANDOM.randint(14, 40))]
# Anticlockwise from the bottom, as steps across and up.
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def key_rows(kit):
    found = TOKEN.findall(" ".join(texts(kit, "key.pdf")))
    return list(zip(found[::2], found[1::2], strict=True))


def following(cards):
    """For each card's question, that of the card which answers it."""
    asks = dict(map(sorted, cards))
    assert len(asks) == len(cards)
    return {question: asks[partner(question)] for question in asks.values()}


@pytest.mark.parametrize(("count", "seed"), LISTS)
@pytest.mark.parametrize("game", ["loop", "dominoes"])
def test_a_chain_closes_once_in_the_order_of_its_key(tmp_path, game, count, seed):
    kit = build(table(tmp_path, pairs(count)), game, seed=seed, duplex="none")
    cards = [TOKEN.findall(page) for page in texts(kit, "cards.pdf")]
    after, key = following(cards), key_rows(kit)
    assert sorted(key) == sorted(pairs(count)[1:])
    assert [after[question] for question, _ in key] == [q for q, _ in key[1:] + key[:1]]
    if count >= 12:
        assert not any(set(map(partner, one)) & set(other) for one, other in pairwise(cards))


def test_a_long_list_makes_sets_that_each_close(tmp_path):
    kit = build(table(tmp_path, pairs(65)), "loop", duplex="none", pupils=28)
    sets = {"A": [], "B": []}
    for page in texts(kit, "cards.pdf"):
        (letter,) = set(page.split()) & sets.keys()
        sets[letter].append(TOKEN.findall(page))
    assert [len(cards) for cards in sets.values()] == [33, 32]
    for cards in sets.values():
        after, seen = following(cards), [max(cards[0])]
        while after[seen[-1]] != seen[0]:
            seen.append(after[seen[-1]])
        assert len(seen) == len(cards)
    (rules,) = texts(kit, "rules.pdf")
    assert "Set A: 5 pupils take two cards" in rules and "Set B: 4 pupils take two" in rules


def edge_at(x, y):
    return (1 if x > 0 else 3) if abs(x) > abs(y) else (2 if y > 0 else 0)


@pytest.mark.parametrize(
    ("count", "seed", "lang"), [*((*each, "en") for each in LISTS), (17, 1, "ar")]
)
def test_a_jigsaw_has_one_solution_which_its_key_shows(tmp_path, count, seed, lang):
    kit = build(table(tmp_path, pairs(count)), "jigsaw", seed=seed, duplex="none", lang=lang)
    tiles = [{token: edge_at(x, y) for token, x, y in page} for page in tokens(kit, "cards.pdf")]
    holder = {token: number for number, tile in enumerate(tiles) for token in tile}
    assert len(holder) == sum(map(len, tiles)) == 2 * count

    # Each edge has one partner, so the first tile forces the place and turn of every other.
    placed = {0: (0, 0, 0)}
    for number in (waiting := [0]):
        x, y, turn = placed[number]
        for token, edge in tiles[number].items():
            other, facing = holder[partner(token)], (edge + turn) % 4
            its_turn = (facing + 2 - tiles[other][partner(token)]) % 4
            forced = x + STEPS[facing][0], y + STEPS[facing][1], its_turn
            waiting += [] if other in placed else [other]
            assert placed.setdefault(other, forced) == forced
    cells = {(x, y) for x, y, _ in placed.values()}
    columns, rows = ({cell[axis] for cell in cells} for axis in (0, 1))
    assert len(cells) == len(tiles) == len(columns) * len(rows)

    pictured = tokens(kit, "key.pdf")[0][: 2 * count]
    at = {token: complex(x, y) for token, x, y in pictured}
    assert len(at) == 2 * count
    for token in at:
        others = at.keys() - {token}
        assert min(others, key=lambda other: abs(at[other] - at[token])) == partner(token)


@pytest.mark.parametrize(("count", "pupils", "squares"), [(12, 28, 9), (25, 7, 16), (44, 9, 25)])
def test_boards_differ_and_a_winner_comes_when_the_sheet_says(tmp_path, count, pupils, squares):
    kit = build(table(tmp_path, pairs(count)), "bingo", pupils=pupils, size=None, tables=2)
    halves = [
        [(token, x, y) for token, x, y in page if (y > 0) == is_upper]
        for page in tokens(kit, "boards.pdf")
        for is_upper in (True, False)
    ]
    boards = [[token for token, *_ in half] for half in halves if half]
    assert len({frozenset(board) for board in boards}) == len(boards) == pupils
    assert {len(set(board)) for board in boards} == {squares}
    calls = TOKEN.findall(" ".join(texts(kit, "cards.pdf")))
    assert sorted(calls) == sorted(2 * [question for question, _ in key_rows(kit)])

    side = round(squares**0.5)
    picks = [slice(n * side, (n + 1) * side) for n in range(side)]
    picks += [slice(n, None, side) for n in range(side)]
    picks += [slice(None, None, side + 1), slice(side - 1, -1, side - 1)]
    lines, answers, wins = [b[p] for b in boards for p in picks], [*map(partner, calls[:count])], []
    for _ in range(101):
        when = {answer: n for n, answer in enumerate(RANDOM.sample(answers, count), 1)}
        wins.append(min(max(map(when.get, line)) for line in lines))
    said = int(texts(kit, "rules.pdf")[0].split("a winner after about ")[1].split()[0])
    assert abs(said - sorted(wins)[50]) <= 2


def test_pairs_lie_apart_with_one_back_and_a_seed_jumbles_them(tmp_path):
    path = table(tmp_path, pairs(12))
    kit = build(path, "pairs", duplex="long")
    fronts = [token for page in texts(kit, "cards.pdf") for token in TOKEN.findall(page)]
    assert sorted(fronts) == sorted(token for row in key_rows(kit) for token in row)
    assert not any(partner(one) == other for one, other in pairwise(fronts))
    backs = (page.render(scale=0.3).to_pil() for page in list(document(kit, "cards.pdf"))[1::2])
    assert len({back.crop((20, 60, 160, 190)).tobytes() for back in backs}) == 1
    assert build(path, "pairs", duplex="long").files == kit.files
    assert texts(build(path, "pairs", duplex="long", seed=1), "cards.pdf") != texts(
        kit, "cards.pdf"
    )


def test_a_quiz_has_the_right_answer_behind_each_question(tmp_path):
    rows = [(f"q{n}z", f"a{n}z", f"a{n + 100}z", f"a{n + 200}z") for n in range(8)]
    kit = build(table(tmp_path, [("Question", "Correct", "Wrong 1", "Wrong 2"), *rows]), "quiz")
    pages, places = texts(kit, "cards.pdf"), set()
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        question, *options = TOKEN.findall(front)
        places.add(place := options.index(partner(question)))
        assert TOKEN.findall(back) == [partner(question)] and "ABC"[place] in back.split()
    assert len(places) > 1 and key_rows(kit) == [row[:2] for row in rows]


def test_a_timeline_keeps_its_years_behind_and_its_key_in_order(tmp_path):
    years = sorted(RANDOM.sample(range(-3000, -100), 4) + RANDOM.sample(range(100, 2000), 8))
    rows = [(f"q{n}z", f"{-year:,} BC" if year < 0 else str(year)) for n, year in enumerate(years)]
    kit = build(table(tmp_path, [("Event", "Year"), *RANDOM.sample(rows, 12)]), "timeline")
    pages = texts(kit, "cards.pdf")
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        year = dict(rows)[TOKEN.search(front)[0]]
        assert year in back and year not in front and year not in texts(kit, "rules.pdf")[0]
    assert " ".join(f"{year} {event}" for event, year in rows) in texts(kit, "key.pdf")[0]


def test_items_to_sort_look_alike_and_quartets_list_their_family(tmp_path):
    rows = [(f"q{n}z", f"a{n // 4}z") for n in range(12)]
    path = table(tmp_path, [("Item", "Category"), *rows])
    kit = build(path, "sort", duplex="none")
    cards = [TOKEN.findall(page) for page in texts(kit, "cards.pdf")]
    assert sorted(cards) == sorted([token] for token in {cell for row in rows for cell in row})
    items = (page.render(scale=0.3).to_pil() for page in list(document(kit, "cards.pdf"))[3:])
    assert len({item.crop((20, 55, 160, 100)).tobytes() for item in items}) == 1
    assert key_rows(kit) == [row[::-1] for row in rows]

    for page in texts(build(path, "quartets", duplex="none"), "cards.pdf"):
        family, own, *listed = TOKEN.findall(page)
        assert own in listed and listed == [item for item, group in rows if group == family]


def test_a_sort_may_have_a_column_for_each_category(tmp_path):
    rows = [("Solid", "Liquid", "Gas"), *((f"q{n}z", f"q1{n}z", f"q2{n}z") for n in range(1, 5))]
    path = table(tmp_path, [*rows, ("", "", "q25z")])
    assert "each column is taken for a category" in str(build(path, "sort").diagnostics)
    kit = build(path, "sort", headings=True, duplex="none")
    key = " ".join(texts(kit, "key.pdf"))
    assert not kit.diagnostics and "Gas q25z" in key
    for row in rows[1:]:
        assert all(f"{heading} {cell}" in key for heading, cell in zip(rows[0], row, strict=True))
    assert len(texts(kit, "cards.pdf")) == 3 + 13


def test_the_front_of_a_timeline_card_says_what_is_put_in_order(tmp_path):
    rows = [("Planet", "Diameter"), *((f"q{n}z", 7001 + n) for n in range(12))]
    for front in texts(build(table(tmp_path, rows), "timeline"), "cards.pdf")[::2]:
        assert "Diameter" in front and "70" not in front


@pytest.mark.parametrize(
    ("headings", "shown"), [(("Key word", "Definition"), "q"), (("Question", "Answer"), "a")]
)
def test_boards_show_words_before_short_definitions(tmp_path, headings, shown):
    rows = [headings, *((f"q{n}z", f"what a{n}z may mean") for n in range(12))]
    kit = build(table(tmp_path, rows), "bingo", pupils=2)
    assert {token[0] for token in TOKEN.findall(" ".join(texts(kit, "boards.pdf")))} == {shown}


@pytest.mark.parametrize("game", ["pairs", None])
def test_a_short_sum_is_nearly_as_large_as_a_word(tmp_path, game):
    def height(form):
        rows = [("Question", "Answer"), *((form % n, f"a{n}z") for n in range(10, 22))]
        kit = build(table(tmp_path, rows), game, size=None)
        text = document(kit, "cards.pdf")[0].get_textpage()
        left, bottom, right, top = text.get_charbox(text.search("X").get_next()[0])
        return max(right - left, top - bottom)

    assert height("X × %d =") > 0.75 * height("X %d")
