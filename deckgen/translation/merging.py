"""Bring a catalogue up to date with its source, losing nothing that a person wrote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckgen.messages import Message, literal_pieces
from deckgen.translation.catalogue_file import (
    FORMAT,
    FORMAT_HEADER,
    MACHINE_HEADER,
    PLURALS_HEADER,
    CatalogueFile,
)
from deckgen.translation.languages import name_of
from deckgen.translation.layers import as_reworded, machine_label, offers
from deckgen.translation.matching import has_source, is_current, match
from deckgen.translation.notes import plural_notes
from deckgen.translation.plurals import Plurals
from deckgen.translation.po import FUZZY, Entry, PoFile

# Makes Poedit, Weblate and msgfmt check the placeholders as well.
_BRACE_FORMAT = "python-brace-format"
_REWORDED = "The source was reworded since this was translated. The translation is still printed."


def merge(
    catalogue: CatalogueFile,
    notes: Mapping[Message, tuple[str, ...]],
    fill_from: Sequence[CatalogueFile] = (),
    is_shipped: bool = False,
) -> PoFile:
    """An entry for each message in `notes`, in order, then the obsolete ones. Raises DeckError.

    In a catalogue that `is_shipped`, deckgen's own sentences go stale like any others.
    """
    catalogue.require_sound()
    document, plurals, messages = catalogue.document, catalogue.plurals, list(notes)
    matched, offered = match(messages, document.entries), offers(messages, fill_from)
    entries, lenders = [], []
    for message in messages:
        old, remarks = matched.get(message), notes[message] + plural_notes(message, plurals)
        kept = None if is_shipped or not old else as_reworded(message, old, plurals)
        entry = _brought_up_to_date(kept or old, message, plurals)
        if kept and entry.previous is not None:
            # It may lack a placeholder that the source has gained, which editors would refuse.
            entry, remarks = entry.flagged(_BRACE_FORMAT, False), (*remarks, _REWORDED)
        lent = offered[message][-1] if offered[message] else None
        if lent and lent.translated and not entry.is_translated:
            entry = entry.approved(lent.forms_for(plurals))
            lenders.append(lent.catalogue)
        entries.append(replace(entry, notes=remarks))
    used = set(map(id, matched.values()))
    document = _with_leftovers(
        document, entries, [e for e in document.entries if id(e) not in used]
    )
    label = machine_label([catalogue, *dict.fromkeys(lenders)])
    return document.with_headers({MACHINE_HEADER: label}) if label else document


def with_standard_headers(catalogue: CatalogueFile, project: str, language: str) -> PoFile:
    """Headers that are there already keep their values, except that the file becomes UTF-8."""
    document = catalogue.document
    usual = {
        "Project-Id-Version": " ".join(project.split()),
        "PO-Revision-Date": "",
        "Last-Translator": "",
        "Language-Team": "",
        "Language": language.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "",
        "Content-Transfer-Encoding": "8bit",
        PLURALS_HEADER: catalogue.plurals.header,
        FORMAT_HEADER: str(FORMAT),
    }
    if document.head == PoFile().head:
        document = replace(document, head=replace(document.head, comments=_preface(language)))
    absent = {name: value for name, value in usual.items() if document.header(name) is None}
    return document.with_headers(absent | {"Content-Type": "text/plain; charset=UTF-8"})


def _preface(language: str) -> tuple[str, ...]:
    return (
        f"A translation into {name_of(language)}, for deckgen. Write it after each msgstr.",
        "Keep {placeholders} and :icons: as they are, and ** at both ends of bold words.",
    )


def _brought_up_to_date(old: Entry | None, message: Message, plurals: Plurals) -> Entry:
    count = 1 if message.plural is None else plurals.count
    entry = old or Entry(message.key, message.text)
    if old and old.is_translated and not is_current(old, message):
        entry = entry.flagged(FUZZY)
        # What was translated is the source from before the first change that nobody has checked.
        if not (has_source(old, message) or (old.is_fuzzy and old.previous is not None)):
            entry = replace(entry, previous=old.source, previous_plural=old.plural)
    if entry.previous == message.text and entry.previous_plural == message.plural:
        entry = replace(entry, previous=None, previous_plural=None)
    if len(entry.forms) != count:
        forms = (*entry.forms, *[""] * count)[:count]
        entry = replace(entry.remembering(entry.forms[count:]), forms=forms)
        entry = entry.flagged(FUZZY) if entry.is_translated else entry
    entry = entry.flagged(_BRACE_FORMAT, _is_brace_format(message))
    return replace(
        entry, key=message.key, source=message.text, plural=message.plural, obsolete=False
    )


def _is_brace_format(message: Message) -> bool:
    written = "".join(literal_pieces(f"{message.text} {message.plural}"))
    are_plain = all(name.isascii() and name.isidentifier() for name in message.placeholders)
    return bool(message.placeholders) and are_plain and not {"{", "}"} & set(written)


def _with_leftovers(document: PoFile, entries: list[Entry], leftovers: list[Entry]) -> PoFile:
    """gettext allows one entry for a key and source, so a second is folded into the first."""
    kept = {(entry.key, entry.source): entry for entry in entries}
    for entry in leftovers:
        if twin := kept.get((entry.key, entry.source)):
            twin = replace(twin, comments=(*twin.comments, *entry.comments))
            others = tuple(form for form in entry.forms if form not in twin.forms)
            kept[entry.key, entry.source] = twin.remembering(others)
        elif entry.is_translated or entry.comments:
            kept[entry.key, entry.source] = replace(entry, obsolete=True, notes=())
    return replace(document, entries=tuple(kept.values()))
