from pathlib import Path

import pytest

from deckgen.diagnostics import Problems
from deckgen.source.decoding import decode

ODD_TEXTS = ["a+b=c\tx", "sign,\n±½,→∑\n§¶,😀\n", "word\nÉÈÊ,ÿ\n", "word\n" + "一,細胞\n" * 900]


@pytest.mark.parametrize("text", ODD_TEXTS, ids=range(len(ODD_TEXTS)))
@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_as_it_is_however_odd_its_words(text, codec):
    for language in ("en", "ru", "zh"):
        problems = Problems()
        assert decode(text.encode(codec), Path("a.csv"), problems, language).text == text
        assert not problems.diagnostics


@pytest.mark.parametrize(
    ("declared", "codec", "warnings"),
    [
        ("KOI8-R", "koi8-r", 0),
        ("ISO-8859-5", "iso-8859-5", 0),
        ("windows-1251", "cp1251", 0),
        ("KOI8-R", "utf-8", 0),
        ("UTF-8", "cp1251", 1),
        ("CHARSET", "cp1251", 1),
    ],
)
def test_a_declared_code_page_comes_after_utf8_and_before_the_languages(declared, codec, warnings):
    text, problems = 'msgstr "Это клетка, а не вирус"\n', Problems()
    assert decode(text.encode(codec), Path("ru.po"), problems, "ru", declared).text == text
    assert len(problems.diagnostics) == warnings
