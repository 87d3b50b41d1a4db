"""Whatever msgfmt reads, deckgen reads alike."""

import gettext
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from deckgen.translation.catalogue_file import read_catalogue

HEADER = (
    'msgid ""\nmsgstr "Content-Type: text/plain; charset={}\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)
NAMED = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}


def read(body, charset="UTF-8"):
    path = Path("de.po")
    path.write_bytes((HEADER.format(charset) + body).encode(charset))
    return read_catalogue(path, "de")


def spelt(text, charset, chance):
    """The text as strings, cut anywhere, even between the bytes of one letter."""
    pieces = []
    for letter in text:
        way = chance.choice(["plain", "plain", "octal", "hex"])
        if way == "plain":
            pieces.append(NAMED.get(letter, letter))
        else:
            form = "\\{:03o}" if way == "octal" else '\\x{:x}""'
            pieces += map(form.format, letter.encode(charset))
    cuts = ["", "", "", "", '" "', '"\n  "', "\\\n"]
    return '"' + "".join(piece + chance.choice(cuts) for piece in pieces) + '"'


def generated(charset, chance):
    body = ""
    for number in range(40):
        words = ["".join(chance.choices('ab 7f#"\\\tłż', k=chance.randint(1, 9))) for _ in range(4)]
        fields = [("msgctxt", f"key{number}"), ("msgid", words[0])]
        if chance.random() < 0.3:
            index = chance.choice(["msgstr[{}]", "msgstr [ {} ]", "msgstr[0{}]"])
            fields += [
                ("msgid_plural", words[1]),
                *((index.format(n), words[n + 2]) for n in (0, 1)),
            ]
        else:
            fields.append(("msgstr", words[1]))
        body += chance.choice(
            ["", "", "#, fuzzy\n", "#,no-wrap fuzzy\n", '#| msgid "a" "b"\n', "#\n"]
        )
        for keyword, text in fields:
            body += keyword + chance.choice(["", " ", "\t", "\n"]) + spelt(text, charset, chance)
            body += chance.choice(["", " ", "\n", "\n\n"]) if keyword != fields[-1][0] else ""
        body += chance.choice(["\n", "\n\n", " ", ' # a "remark"\n', " #, fuzzy\n"])
    return body + '\n#~ msgid "old" msgstr "al" "t"\n'


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
@pytest.mark.parametrize("charset", ["UTF-8", "ISO-8859-2"])
@pytest.mark.parametrize("seed", range(5))
def test_generated_files_are_read_as_msgfmt_reads_them(seed, charset):
    catalogue = read(generated(charset, random.Random(seed)), charset)
    subprocess.run(["msgfmt", "-o", "de.mo", "de.po"], check=True, capture_output=True)
    with Path("de.mo").open("rb") as stream:
        expected = gettext.GNUTranslations(stream)._catalog
    del expected[""]
    found = {}
    for entry in catalogue.document.entries:
        name = f"{entry.key}\x04{entry.source}"
        for number, form in enumerate(() if entry.is_fuzzy or entry.obsolete else entry.forms):
            found[(name, number) if entry.plural else name] = form
    assert (found, catalogue.diagnostics) == (expected, ())
    assert len(found) > 10


def test_a_comment_at_the_end_of_a_line_stays_with_its_entry():
    body = 'domain "x"\nmsgid "a"\nmsgstr "b" # Unsure\nmsgid "c"\nmsgstr "d"\n'
    assert [each.comments for each in read(body).document.entries] == [("Unsure",), ()]


@pytest.mark.parametrize("text", ['"\\303"', '"a\\0b"', '"\\x"', "", '"a" b'])
def test_what_spells_no_text_is_located(text):
    (fault,) = read(f'msgid "a"\nmsgstr {text}\n\nmsgid "c"\nmsgstr "d"\n').diagnostics
    assert (fault.code, fault.place.line) == ("syntax", 6)
