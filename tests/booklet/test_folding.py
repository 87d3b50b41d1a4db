"""Print the sheets, fold the stack, and read the booklet."""

import numpy
import pytest
from PIL import Image

from deckgen.messages import Catalogue
from tests.booklet.kits import pond, write

# Each page has a colour of its own, in a band near its head.
COLORS = [(20 * number, 0, 120) for number in range(1, 10)]
PAGE = """
{%% call box("page", color="#%02x%02x%02x") %%}
## A page
%s
{%% endcall %%}
"""


def folded(sides, flip, right_to_left):
    """The pages, upright and in the order in which a reader turns them."""
    turn_over = {"long": Image.FLIP_LEFT_RIGHT, "short": Image.FLIP_TOP_BOTTOM}[flip]
    leading, trailing = [], []
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        # Both sides as seen through the paper, with the sheet lying sideways on the table.
        outside = front.transpose(Image.ROTATE_270)
        through = back.transpose(turn_over).transpose(Image.ROTATE_270)
        width, height = outside.size
        left, right = (0, 0, width // 2, height), (width // 2, 0, width, height)
        first, last = (left, right) if right_to_left else (right, left)
        leading += [outside.crop(first), through.crop(first).transpose(Image.FLIP_LEFT_RIGHT)]
        trailing += [outside.crop(last), through.crop(last).transpose(Image.FLIP_LEFT_RIGHT)]
    return leading + trailing[::-1]


def band_at_head(page):
    head = numpy.array(page)[: page.height // 2]
    return next((c for c in COLORS if (head == c).all(axis=2).sum() > 2000), None)


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("count", "paper"), [(4, "a4"), (9, "letter")])
def test_the_folded_stack_reads_in_order(tmp_path, count, paper, flip, language):
    deck = pond(tmp_path, rules="".join(PAGE % (*c, "Text\n\n" * 20) for c in COLORS[:count]))
    booklet = write(deck, "folded", catalogue=Catalogue(language), duplex=flip, paper=paper)
    pages = folded(booklet.pictures(), flip, language == "ar")
    assert len(pages) == 4 * booklet.sheets < count + 4
    assert list(map(band_at_head, pages)) == COLORS[:count] + [None] * (len(pages) - count)


@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_template_can_have_the_booklet_say_how_to_print_itself(tmp_path, flip):
    own = '{% extends "bundled/rules.md.j2" %}{% block printing %}{% include "printing.md.j2" %}'
    text = write(pond(tmp_path, rules=own + "{% endblock %}"), "folded", duplex=flip).text
    assert f"ordinary paper, with “Flip on {flip} edge”. Fold" in text
