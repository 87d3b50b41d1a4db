"""How a teacher's list is read for a game, and what is found wrong with it."""

from fractions import Fraction

import pytest

from deckgen.deck.games.figures import read_figures
from deckgen.deck.games.fitting import games_for
from deckgen.deck.games.rows import Side
from deckgen.deck.load import load_deck
from deckgen.diagnostics import Problems, SourceFile
from deckgen.source.cells import CellPlace
from tests.ready_made.lists import findings, pairs, table

ERROR, WARNING = "error", "warning"
FAMILIES = "Family,Member\n" + "".join(f"{f},{f}{n}\n" for f in ("Birds", "Cats") for n in range(4))
FAULTS = [
    ("loop", "2+2,4\n5+5,10\n1 + 3,**4**.", [(ERROR, "same-answer", 3)]),
    ("jigsaw", "2+2,4\n2 + 2,four", [(ERROR, "same-answer", 2)]),
    ("dominoes", "cat,gato\ndog,perro\ncat,gato", [(WARNING, "same-answer", 3)]),
    ("pairs", "cobalt,Co\ncarbon monoxide,CO", [(WARNING, "same-answer", 2)]),
    ("pairs", "hot,cold\ncold,chilly", [(WARNING, "same-answer", 1)]),
    ("loop", "2,4\n4,8", []),
    ("loop", "2 - 1.5,1/2\n2 ÷ 4,0.5\n3 ÷ 4,75%", [(WARNING, "same-answer", 2)]),
    ("pairs", 'a,"1,000"\nb,$\\frac{2}{4}$\nc,1000', [(WARNING, "same-answer", 3)]),
    ("pairs", "1/2,0.5\n1/4,0.25", []),
    ("pairs", "a,<5\nb,>5\nc,5\nd,5 m\ne,5-6\nf,5+\ng,0:05\nh,5 BC\ni,-5\nj,£5", []),
    ("sort", "Item,Category\n1/2,half\n0.5,half\n1/3,less\n0.1,less", []),
    ("sort", "Animal,Habitat\na,X\nb,\nc,Y\nd,", []),
    ("pairs", "Question,Answer\ncat,gato\ndog,\nowl,búho", [(WARNING, "blank", 3)]),
    ("pairs", "cat\ndog", [(ERROR, "missing-column", 1)]),
    ("loop", "I have,Who has\n1,2\n2,1\n3,4\n4,3", [(ERROR, "loop-splits", 4)]),
    ("loop", "I have,Who has\n1,2\n2,3\n3,5\n4,1", [(ERROR, "loop-splits", 4)]),
    ("loop", "I have,Who has\nSTART,1+1\n2,END\n5,3+3", [(ERROR, "loop-splits", 3)]),
    ("loop", "I have,Who has\nI have 1,Who has 2?\n3,1\n2,3", []),
    ("quiz", "Question,A,B,Answer\nWhy?,x,y,B\nHow?,x,y,C", [(ERROR, "not-an-option", 3)]),
    ("quiz", "Question,A,B,Answer\n1+1,2,3,2\n0+2,5,6,2", [(ERROR, "not-an-option", 3)]),
    ("quiz", "Question,A,B,Answer\nWhy?,x,x,A", [(WARNING, "same-answer", 2)]),
    ("quiz", "Question,Answer 1,Answer 2,Time,Correct\nWhy?,x,y,20,2", [(WARNING, "ignored", 1)]),
    ("quartets", FAMILIES + "Fish,a\nFish,b\nFish,c", [(WARNING, "short-group", 12)]),
    ("quartets", FAMILIES + "Cats,fifth", [(WARNING, "long-group", 10)]),
    ("sort", "Item,Category\na,X\nb,X\nc,Y\nd,Y\na,Y", [(ERROR, "same-answer", 6)]),
    ("sort", pairs(12), [(ERROR, "no-groups", 13)]),
    ("timeline", "Event,Year\nA,1066\nB,AD 1066\nC,1066 BC", [(WARNING, "tied", 3)]),
    ("timeline", "Event 1,1800\nEvent 2,1800", [(WARNING, "guess", 1), (WARNING, "tied", 2)]),
    ("timeline", "Year,Event\n1066,A\nsoon,B\n1200,C", [(ERROR, "not-a-number", 3)]),
    ("trumps", "Name,X,Y\nA,9,9\nB,1,5\nC,5,1", [(WARNING, "always-wins", 2)]),
    ("trumps", "Name,X,Y\nA,0,0\nB,1,5\nC,5,1", [(WARNING, "never-wins", 2)]),
    ("trumps", "Name,X,Y (lower wins)\nA,1,1\nB,2,2\nC,3,3", []),
    ("trumps", 'Name,X,Y\nA,950,2\nB,"4,879",1', []),
    ("trumps", "Name,X,Y\nA,2 km,1\nB,1 km,3\nC,500 m,2", [(ERROR, "mixed-units", 4)]),
    ("trumps", "Name,X,Y\nA,2,1\nB,1,2\nC,n/a,3", [(WARNING, "blank", 4)]),
    ("describe", "Word,Forbidden\nSun,hot\nMoon,", [(WARNING, "blank", 3)]),
]  # fmt: skip


@pytest.mark.parametrize(("game", "rows", "expected"), FAULTS)
def test_a_fault_is_found_at_its_row(tmp_path, game, rows, expected):
    assert findings(table(tmp_path, rows), game) == expected


@pytest.mark.parametrize(("game", "rows", "pupils"), [("loop", 12, 13), ("bingo", 5, 6)])
def test_a_class_can_be_too_large_for_a_list(tmp_path, game, rows, pupils):
    path = table(tmp_path, pairs(rows))
    assert findings(path, game, pupils=str(pupils)) == [(WARNING, "too-few-rows", rows + 1)]
    assert findings(path, game, pupils=str(pupils - 1)) == []


def read(cells, tmp_path, heading=None, language="en"):
    place, problems = CellPlace(SourceFile(tmp_path), 1), Problems()
    sides = [Side(place, cell, None, heading) for cell in cells.split("|")]
    values = read_figures(sides, language, problems, is_time=True)
    return values, [each.code for each in problems.diagnostics]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("142,984|950|4,879", "142984 950 4879"),
        ("1,5|2,250|−0,3", "1.5 2.25 -0.3"),
        ("1.234,5|12 756|2.000", "1234.5 12756 2000"),
        (r"3/4|2½|45%|$\frac{1}{3}$|٣٫٥", "3/4 5/2 0.45 1/3 3.5"),
        ("£3.50|£1,200", "3.5 1200"),
        ("5.97 × 10^24|3.3e23|6.4 × 10²³", "5.97e24 3.3e23 6.4e23"),
        ("1.4 billion|67 million|300,000", "1.4e9 67e6 300000"),
        ("1:43.6|9.58", "103.6 9.58"),
        ("20 decibels|120 decibels", "20 120"),
        ("66 million years ago|10,000 years ago|1969", "-66e6 -10000 1969"),
        ("44 BC|AD 79|c. 2560 B.C.|10,000 BCE|1914–1918|1960s", "-44 79 -2560 -10000 1914 1960"),
        ("753 av. J.-C.|44 a. C.|476 d.C.|44 ق.م|5th century BC", "-753 -44 476 -44 -450"),
    ],
)
def test_figures_are_read_as_their_column_means_them(tmp_path, cells, values):
    assert read(cells, tmp_path) == (list(map(Fraction, values.split())), [])


def test_days_and_headings_give_the_order_of_time(tmp_path):
    same = "14 July 1789|July 14, 1789|1789-07-14|14/07/1789|14 de julio de 1789|14 juillet 1789"
    assert len(set(read(same, tmp_path)[0])) == 1
    days, _ = read("15 March 44 BC|1 Dec 44 BC|1944|6-Jun-1944|Sept. 1944|12/25/1944", tmp_path)
    assert days == sorted(set(days))
    assert read("500|44|AD 14", tmp_path, "Year (BC)")[0] == [-500, -44, 14]
    assert read("66|4500", tmp_path, "Million years ago")[0] == [-66, -4500]


@pytest.mark.parametrize(
    ("cells", "language"),
    [("1.200|950", "en"), ("1,250|980", "fr"), ("03/04/1990|04/03/1990", "en"), ("5k|900", "en")],
)
def test_a_reading_that_could_change_the_order_is_questioned(tmp_path, cells, language):
    assert read(cells, tmp_path, language=language)[1] == ["guess"]


@pytest.mark.parametrize(
    "rows",
    [
        "Family,One,Two,Three,Four\nBirds,Birds0,Birds1,Birds2,Birds3\nCats,Cats0,Cats1,Cats2,Cats3",
        "Family,Member\nBirds,Birds0\n,Birds1\n,Birds2\n,Birds3\nCats,Cats0\n,Cats1\n,Cats2\n,Cats3",
    ],
)
def test_families_may_be_laid_out_in_other_ways(tmp_path, rows):
    def families(text):
        cards = load_deck(table(tmp_path, text), keys={"game": "quartets"}).cards
        return sorted((card.front.subtitle.text, card.front.title.text) for card in cards)

    assert families(rows) == families(FAMILIES)


@pytest.mark.parametrize(
    ("rows", "suited"),
    [
        ("English,French\ncat,chat\ndog,chien", "pairs dominoes loop jigsaw bingo quiz"),
        ("Question,A,B,C,Answer\nWhy?,x,y,z,B\nHow?,x,y,z,C", "quiz"),
        ("Planet,Moons,Days\nMars,2,687\nVenus,3,225", "trumps"),
        ("Word,Forbidden 1,Forbidden 2\nSun,hot,day\nMoon,night,round", "describe"),
    ],
)
def test_only_the_games_that_suit_a_table_are_suggested(tmp_path, rows, suited):
    fits = games_for(load_deck(table(tmp_path, rows)).tables[0])
    assert [fit.game.name for fit in fits if fit.suits] == suited.split()
    assert all(fit.fits or fit.why_not.mend for fit in fits)
