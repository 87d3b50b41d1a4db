"""Write a teacher's list, make a game of it, and read the PDFs as a player would."""

import csv
import re

import pypdfium2

import deckgen
from deckgen.deck.load import load_deck
from deckgen.diagnostics import DeckError

# So large that each card has a page to itself.
ONE_A_PAGE = {"size": "170x170mm", "paper": "a4", "no_check": True}
TOKEN = re.compile(r"[qa]\d+z")


def table(folder, rows, name="list.csv"):
    """`rows` are lists of cells, or the file's text."""
    path = folder / name
    with path.open("w", encoding="utf-8", newline="") as file:
        if isinstance(rows, str):
            file.write(rows)
        else:
            csv.writer(file).writerows(rows)
    return path


def pairs(count):
    return [("Question", "Answer"), *((f"q{n}z", f"a{n}z") for n in range(count))]


def build(path, game, **options):
    return deckgen.build(path, game=game, out=path.parent / "kit", **(ONE_A_PAGE | options))


def findings(path, game, **keys):
    """Each problem's severity, code and line, but for the warning that the list is short."""
    try:
        found = load_deck(path, keys={"game": game, **keys}).warnings
    except DeckError as error:
        found = error.diagnostics
    kept = (each for each in found if "to play with" not in each.message)
    return [(each.severity, each.code, each.place.line) for each in kept]


def document(kit, name):
    data = next(file.data for file in kit.files if file.path == name)
    # pdfium reads even Latin words backwards in a document that is bound on the right.
    return pypdfium2.PdfDocument(data.replace(b"/R2L", b"/L2R"))


def texts(kit, name):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document(kit, name)]


def tokens(kit, name):
    """For each page: each token, and where it is from the middle of the page."""
    pages = []
    for page in document(kit, name):
        text, found = page.get_textpage(), []
        letters = "".join(text.get_text_range(n, 1) or " " for n in range(text.count_chars()))
        for token in TOKEN.finditer(letters):
            left, bottom, right, top = text.get_charbox((token.start() + token.end()) // 2)
            x, y = (left + right - page.get_width()) / 2, (bottom + top - page.get_height()) / 2
            found.append((token[0], x, y))
        pages.append(found)
    return pages


def partner(token):
    return {"q": "a", "a": "q"}[token[0]] + token[1:]
