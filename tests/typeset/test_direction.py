"""Levels are read from python-bidi's debug report. These fail if a new version changes its form."""

import pytest

from deckgen.typeset.direction import embedding_levels


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [
        ("a אב 12 b", 0, "001112200"),
        ("אב ab 12.", 1, "111222221"),
        ("é直𝑥 א", 0, "00001"),  # Two, three and four bytes of UTF-8.
        ("a \u2067א b\u2069 c", 0, "000112000"),
        ("levels: [7] paragraphs: א", 0, "0" * 24 + "1"),
    ],
)
def test_each_character_has_its_level(text, base, levels):
    found_base, found = embedding_levels(text, prefer_right_to_left=bool(base))
    assert (found_base, "".join(map(str, found))) == (base, levels)
