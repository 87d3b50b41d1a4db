import random
from dataclasses import replace

import pytest
from pytest import approx

from deckgen.typeset import DoesNotFit, TextStyle, Typesetter
from tests.typeset.pdfs import FONTS, STYLE, lines_of

ENGLISH = Typesetter("en")
RULE = "Choose another player and take the highest card from their hand, then draw a card."


def narrowest_lines(language, text, folders=()):
    typesetter = Typesetter(language, folders)
    return lines_of(typesetter.set(text, STYLE, typesetter.longest_word(text, STYLE)))


def test_a_block_knows_its_dimensions():
    block = ENGLISH.set("one\r\n\nthree\n", STYLE, 100)
    assert lines_of(block) == ["one", "", "three"]
    assert (block.line_count, block.size, block.height) == (3, 12, approx(45))
    assert block.width == ENGLISH.measure("three", STYLE)


@pytest.mark.parametrize("text", ["", " \n", "\u2068\u2069", []])
def test_no_text_takes_no_room(text):
    block = ENGLISH.fit(text, STYLE, 0, 0)
    assert (block.line_count, block.width, block.height) == (0, 0, 0)


def test_text_does_not_wrap_at_its_measured_width():
    assert ENGLISH.set(RULE, STYLE, ENGLISH.measure(RULE, STYLE)).line_count == 1
    assert ENGLISH.set(RULE, STYLE, ENGLISH.measure(RULE, STYLE) - 0.01).line_count == 2


def test_no_line_is_too_wide_and_no_letter_is_lost():
    words = [*RULE.split(), "بطاقة", "קלף", "स्थिति", "การ์ดหนึ่งใบ", "**AV**", "x^2^", ":pill:"]
    words += ["\u2068+2\u2069", "m" * 25, "\n", "\u200b", "a\u00adb", "\u200d", "(", "\t"]
    chance = random.Random(2)
    for _ in range(150):
        typesetter = Typesetter(chance.choice(["en", "ar", "fr"]))
        text, width = " ".join(chance.choices(words, k=12)), chance.uniform(20, 200)
        block, unwrapped = (typesetter.set(text, STYLE, room) for room in (width, 1e6))
        assert block.width <= width + 1e-6
        printed = ("".join(lines_of(b)).replace(" ", "") for b in (block, unwrapped))
        assert len({"".join(sorted(letters.replace("-", ""))) for letters in printed}) == 1


def test_a_box_narrower_than_a_letter_gets_one_letter_a_line():
    assert lines_of(ENGLISH.set("abc d", STYLE, 0)) == ["a", "b", "c", "d"]


def test_isolates_change_neither_kerning_nor_breaks():
    for language, plain in [("en", "AVA To-day"), ("en", "AVA To-day א"), ("ar", "AVA To-day")]:
        typesetter, isolated = Typesetter(language), plain.replace("V", "\u2068V\u2069")
        assert typesetter.measure(isolated, STYLE) == typesetter.measure(plain, STYLE)
        assert lines_of(typesetter.set(isolated, STYLE, 30)) == lines_of(
            typesetter.set(plain, STYLE, 30)
        )


def test_only_a_word_too_long_for_a_line_is_hyphenated():
    assert lines_of(ENGLISH.set("an immunization", STYLE, 85)) == ["an", "immunization"]
    assert lines_of(ENGLISH.set("immunization", STYLE, 60)) == ["immuniza-", "tion"]


def test_soft_hyphens_replace_the_dictionary():
    assert lines_of(ENGLISH.set("immu\u00adnization", STYLE, 60)) == ["immu-", "nization"]
    assert lines_of(ENGLISH.set("immu\u00adnization", STYLE, 200)) == ["immunization"]


def test_french_signs_stay_with_their_words():
    assert narrowest_lines("fr-CA", "Dis « oui » : 50 % non !") == [
        "Dis",
        "« oui » :",
        "50 %",
        "non !",
    ]


def test_thai_breaks_between_words():
    assert narrowest_lines("th", "ผู้เล่นเลือกการ์ด")[-2:] == ["เลือก", "การ์ด"]


def test_korean_breaks_at_spaces():
    assert narrowest_lines("ko", "카드를 뽑습니다", [FONTS]) == ["카드를", "뽑습니다"]


def test_chinese_punctuation_stays_with_its_character():
    assert narrowest_lines("zh", "使用“骨”。", [FONTS]) == ["使用", "“骨”。"]


def test_an_icon_stays_with_its_number():
    assert ENGLISH.longest_word("2:pill:.", STYLE) == ENGLISH.measure("2:pill:.", STYLE)


def test_arabic_lines_stand_further_apart():
    arabic = Typesetter("ar")
    assert arabic.set("بطاقة", STYLE, 100).height == approx(15)
    assert arabic.set("بطاقة\nبطاقة", STYLE, 100).height == approx(15 + 18)


def test_tight_lines_part_only_if_they_would_touch():
    tight = TextStyle(10, leading=1)
    assert ENGLISH.set("AB\nCD", tight, 100).height == approx(20)
    assert ENGLISH.set("gy\nÉÅ", tight, 100).height > 21


def test_fit_takes_the_largest_size():
    assert ENGLISH.fit(RULE, STYLE, 200, 200).size == 12
    block = ENGLISH.fit(RULE, STYLE, 120, 40)
    assert 7 < block.size < 12
    assert (
        block.height <= 40 < ENGLISH.set(RULE, replace(STYLE, size=block.size + 0.25), 120).height
    )


def test_fit_shrinks_before_it_hyphenates():
    assert lines_of(ENGLISH.fit("immunization", STYLE, 60, 100)) == ["immunization"]
    assert ENGLISH.fit("immunization", STYLE, 60, 100, min_size=11).line_count == 2


def test_fit_never_cuts_a_word():
    with pytest.raises(DoesNotFit) as raised:
        ENGLISH.fit("1234567890" * 2, STYLE, 40, 500)
    assert (raised.value.min_size, raised.value.fitting_share) == (7, approx(0.5, abs=0.05))


def test_overflow_says_how_much_would_fit():
    with pytest.raises(DoesNotFit) as raised:
        ENGLISH.fit(" ".join([RULE] * 4), STYLE, 150, 40, min_size=8)
    assert (raised.value.min_size, raised.value.fitting_share) == (8, approx(0.45, abs=0.1))


def test_a_style_below_the_least_size_is_not_enlarged():
    assert ENGLISH.fit("small print", TextStyle(5), 100, 100).size == 5


def test_splitting_between_lines():
    block = ENGLISH.set("a\nb\nc", STYLE, 100)
    assert [lines_of(part) for part in block.split(30)] == [["a", "b"], ["c"]]
    assert block.split(14) == (None, block)
    assert block.split(45) == (block, None)


@pytest.mark.parametrize("code", ["ar", "fa_IR", "HE", "ur-pk", "az-Arab"])
def test_right_to_left_languages(code):
    assert Typesetter(code).right_to_left


@pytest.mark.parametrize("code", ["en", "no", "pt_BR", "ug-Latn", "x-pseudo", ""])
def test_left_to_right_languages(code):
    typesetter = Typesetter(code)
    assert not typesetter.right_to_left
    assert typesetter.set("internacionalmente", STYLE, 50).width <= 50


@pytest.mark.parametrize("font", ["titles", "text"])
def test_a_mixed_number_is_not_taken_for_another_fraction(font):
    style = replace(STYLE, font=font)
    gap = ENGLISH.measure("1 1/4", style) - ENGLISH.measure("11/4", style)
    assert gap > 0.38 * style.size
    assert "12 3/4" in narrowest_lines("en", "add 12 3/4 to it")
