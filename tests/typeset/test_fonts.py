import shutil
import struct
from types import SimpleNamespace

import pytest
from pytest import approx

from deckgen.typeset import BadFont, MissingGlyph, TextStyle, Typesetter, font_files
from deckgen.typeset.font_files import BUNDLED
from tests.typeset import pdfs
from tests.typeset.pdfs import FONTS, STYLE, font_names, pdf_of

HEBREW = (BUNDLED / "NotoSansHebrew-Regular.ttf").read_bytes()


def collection_of(*paths):
    """Join font files into a .ttc."""
    starts, body = [], b""
    for path in paths:
        font = bytearray(path.read_bytes())
        starts.append(12 + 4 * len(paths) + len(body))
        for at in range(20, 20 + 16 * int.from_bytes(font[4:6]), 16):
            font[at : at + 4] = (int.from_bytes(font[at : at + 4]) + starts[-1]).to_bytes(4)
        body += font
    return struct.pack(f">4sII{len(paths)}I", b"ttcf", 0x10000, len(paths), *starts) + body


def with_permissions(font, flags):
    entry = font.index(b"OS/2")
    permissions = int.from_bytes(font[entry + 8 : entry + 12]) + 8
    return font[:permissions] + flags.to_bytes(2) + font[permissions + 2 :]


@pytest.mark.parametrize(
    ("text", "family", "names"),
    [
        ("a *b* ***c***", "body", {"NotoSans-Regular", "NotoSans-Italic", "NotoSans-BoldItalic"}),
        ("a → b", "body", {"NotoSans-Regular", "NotoSansMath-Regular"}),
        ("**एक, दो।**", "body", {"NotoSansDevanagari-Bold"}),
        ("β-lactam", "display", {"NotoSans-Bold", "Rubik-ExtraBold"}),
        ("Việt", "display", {"NotoSans-Bold"}),
    ],
)
def test_fallback(text, family, names):
    assert font_names(pdf_of(text, style=TextStyle(12, font=family))) == names


@pytest.mark.parametrize(
    ("language", "text", "characters", "advice"),
    [
        ("ja", "a 直\n直骨", "直骨", "Noto Sans JP"),
        ("zh_TW", "直", "直", "Noto Sans TC"),
        ("en", "한", "한", "Noto Sans KR"),
        ("ta", "அ", "அ", "Noto Sans Tamil"),
        ("en", "a\x07", "\x07", "U+0007"),
        ("en", "a\x00", "\x00", "U+0000"),
        ("en", "\ud83e", "\ud83e", "U+D83E"),
    ],
)
def test_a_missing_letter_says_which_font_to_get(language, text, characters, advice):
    with pytest.raises(MissingGlyph) as raised:
        Typesetter(language).measure(text, STYLE)
    assert raised.value.characters == characters
    assert advice in raised.value.advice
    assert "fonts/ folder" in raised.value.advice


@pytest.mark.parametrize(("language", "face"), [("ja", "jp"), ("zh-CN", "sc")])
def test_a_system_collection_gives_the_face_of_the_language(tmp_path, monkeypatch, language, face):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    (tmp_path / "empty.ttf").touch()
    (tmp_path / "cjk.ttc").write_bytes(collection_of(FONTS / "cjk-jp.otf", FONTS / "cjk-sc.otf"))
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", str(tmp_path))
    pdf = pdf_of("直骨", language)
    assert font_names(pdf) == {f"NotoSansCJK{face}-Regular"}
    assert pdfs.ink_box(pdf)[2] == approx(pdfs.LEFT + 24, abs=1)


def test_bundled_fonts_come_before_the_decks_and_those_before_the_systems(tmp_path, monkeypatch):
    shutil.copy(FONTS / "cjk-sc.otf", tmp_path)
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", str(FONTS))
    pdf = pdf_of("a直", "ja", folders=[tmp_path / "absent", tmp_path])
    assert font_names(pdf) == {"NotoSans-Regular", "NotoSansCJKsc-Regular"}


@pytest.mark.parametrize(("text", "units"), [("\ue000", 700), ("**\ue000**", 1300)])
def test_a_variable_font_is_set_to_the_weight_wanted(text, units):
    left, _, right, _ = pdfs.ink_box(pdf_of(text, style=TextStyle(100), folders=[FONTS]))
    assert right - left == approx(100 * units / 2048, abs=1)


def test_an_outline_font_continues_past_255_characters():
    text = "".join("直" + chr(0xE0100 + n % 150) + "\u200c" * (n // 150) for n in range(300))
    pdf = pdf_of(text, "ja", folders=[FONTS])
    assert len(pdfs.fonts_in(pdf)) == 2
    assert pdfs.pypdf_text(pdf).replace("\n", "") == text


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("empty.ttf", b"", "damaged"),
        ("page.otf", b"<html>Not found</html>", "damaged"),
        ("half.TTF", HEBREW[: len(HEBREW) // 2], "damaged"),
        ("web.woff2", b"wOF2" + bytes(60), "web font"),
        ("locked.ttf", with_permissions(HEBREW, 0x2), "licence"),
        ("bitmaps-only.ttf", with_permissions(HEBREW, 0x204), "licence"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_font_is_named(tmp_path, name, content, reason):
    (tmp_path / "._resource-fork.ttf").write_bytes(b"ignored")
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadFont) as raised:
        Typesetter("en", [tmp_path])
    assert raised.value.path == tmp_path / name
    assert reason in raised.value.reason


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "Windows/Fonts"),
        ("win32", "Álvaro/AppData/Local/Microsoft/Windows/Fonts"),
        ("darwin", "Álvaro/Library/Fonts"),
        ("darwin", "AssetsV2/com_apple_MobileAsset_Font7/3419f2a4.asset/AssetData"),
        ("darwin", "AssetsV2/com_apple_MobileAsset_Font8/86ba2c91.asset/AssetData"),
        ("linux", "Álvaro/.local/share/fonts"),
    ],
)
def test_each_system_has_its_font_folders(tmp_path, monkeypatch, platform, folder):
    for name in ("DECKGEN_SYSTEM_FONTS", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("WINDIR", str(tmp_path / "Windows"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Álvaro/AppData/Local"))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "Álvaro"))
    monkeypatch.setattr(font_files, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(font_files, "_MAC_ASSETS", tmp_path / "AssetsV2")
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "CJK.TTC").write_bytes(collection_of(FONTS / "cjk-sc.otf"))
    simulated = tuple(path for path in font_files.system_folders() if path.is_relative_to(tmp_path))
    assert [font.path for font in font_files.installed_fonts(simulated)] == [
        tmp_path / folder / "CJK.TTC"
    ]


def test_a_system_font_that_may_not_be_embedded_is_passed_over(tmp_path, monkeypatch):
    font = (FONTS / "cjk-sc.otf").read_bytes()
    (tmp_path / "a.otf").write_bytes(with_permissions(font, 0x200))
    (tmp_path / "b.otf").write_bytes(with_permissions((FONTS / "cjk-jp.otf").read_bytes(), 0x8))
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", str(tmp_path))
    assert font_names(pdf_of("直", "zh-CN")) == {"NotoSansCJKjp-Regular"}
