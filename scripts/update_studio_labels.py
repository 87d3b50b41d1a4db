"""Bring deckgen/studio/locales up to date with the labels in the studio's code and templates."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from deckgen.studio.labels import LANGUAGES, LOCALES

METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def labels_in_use() -> Catalog:
    found = Catalog()
    for _, _, label, _, _ in extract_from_dir(
        LOCALES.parent, METHODS, {"**.html": {"silent": "false"}}
    ):
        texts = [label] if isinstance(label, str) else [text for text in label if text]
        if texts:
            found.add(tuple(texts) if texts[1:] else texts[0]).flags.clear()
    return found


def update(path: Path, labels: Catalog) -> None:
    with path.open("rb") as stream:
        catalogue = read_po(stream)
    catalogue.update(labels, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # As in “100% (actual size)”, which is none.
    with path.open("wb") as stream:
        write_po(stream, catalogue, width=100, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    for language in LANGUAGES.keys() - {"en"}:
        update(LOCALES / f"{language}.po", labels_in_use())
