"""A translation in each bundled script reaches the cards and the documents as real text."""

import pytest

from deckgen.language import Language
from tests.translation.support import GUIDED, pdf_text, run, translated_deck

SAMPLES = {
    "pl": "Zażółć gęślą jaźń: řeka, őz, țară, ğış, þú, ħ, ģ, ų.",
    "vi": "Tế bào dùng năng lượng để tổng hợp chất đạm.",
    "el": "Το κύτταρο ξοδεύει ενέργεια για να φτιάξει πρωτεΐνες.",
    "uk": "Клітина витрачає енергію, щоб збудувати білки й ґени.",
    "hi": "कोशिका प्रोटीन बनाने के लिए ऊर्जा ख़र्च करती है।",
    "th": "เซลล์ใช้พลังงานเพื่อสร้างโปรตีนที่จำเป็นต่อร่างกาย",
    "ar": "تنفق الخلية طاقة كي تصنع البروتين",
    "fa": "یاخته برای ساختن پروتئین انرژی مصرف می‌کند",
    "he": "התא מוציא אנרגיה כדי לבנות חלבונים",
}


@pytest.mark.parametrize("language", SAMPLES)
def test_the_pdfs_hold_the_translation(language):
    words = SAMPLES[language]
    deck, _ = translated_deck(GUIDED, {"cards.frog.text": words, "guide.aims.1": words}, language)
    result = run("build", deck, "--lang", language, "--strict", "--out", "kit")
    assert (result.exit_code, result.stderr) == (0, "")
    for name in ("cards", "guide"):
        printed = "".join(pdf_text(f"kit/{name}.pdf").split())
        if Language.parse(language).right_to_left:
            assert words.split()[1] in printed
        else:
            assert words.replace(" ", "") in printed
