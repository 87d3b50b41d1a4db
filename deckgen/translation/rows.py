"""A catalogue as rows of a spreadsheet, and the changes in such rows as a catalogue."""

import hashlib
import re
import unicodedata
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from deckgen.diagnostics import Place, Problems
from deckgen.messages import Message
from deckgen.translation.layers import words_of
from deckgen.translation.matching import is_current, match
from deckgen.translation.plurals import Plurals
from deckgen.translation.po import FUZZY, Entry, PoFile

KEY, SOURCE, TRANSLATION, STATE, NOTE = "Key", "Source", "Translation", "State", "Note"
COMMENT, PREVIOUS, PLURAL, FORM, STAMP = "Comment", "Previous source", "Plural", "Form", "Stamp"
PART = "Part"
COLUMNS = (KEY, SOURCE, TRANSLATION, STATE, PART, NOTE, COMMENT, PREVIOUS, PLURAL, FORM, STAMP)
STALE, REPEAT = "stale", "repeat"

_FORM = re.compile(r"\[([0-9])\]")
# A workbook cannot hold these.
_CONTROLS = re.compile("[\0-\b\v-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class EntryRow:
    cells: Mapping[str, str]
    place: Place

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip()

    @property
    def is_untouched(self) -> bool:
        return self[STAMP] == _stamp(self[TRANSLATION])


def rows_of(document: PoFile, plurals: Plurals, parts: Sequence[str]) -> Iterator[list[str]]:
    """The headings, then a row for each form. Its stamp later shows whether it was edited.

    `parts` has what to say of each live entry's part.
    """
    yield list(COLUMNS)
    seen: set[Hashable] = set()
    live = (entry for entry in document.entries if not entry.obsolete)
    for entry, part in zip(live, parts, strict=True):
        words = words_of(Message(entry.key or "", entry.source, entry.plural))
        is_repeat = words in seen and not entry.is_translated
        seen.add(words)
        for number, form in enumerate(entry.forms):
            cells = {
                KEY: entry.key or "",
                SOURCE: entry.source,
                TRANSLATION: form,
                STATE: REPEAT if is_repeat else STALE if entry.is_fuzzy else "",
                PART: part,
                NOTE: " ".join(entry.notes),
                COMMENT: "" if number else "\n".join(entry.comments),
                PREVIOUS: entry.previous or "",
                PLURAL: entry.plural or "",
                FORM: f"[{number}] for {plurals.examples(number)}" if entry.plural else "",
                STAMP: _stamp(form),
            }
            yield [_CONTROLS.sub("", cells[column]) for column in COLUMNS]


def with_rows(document: PoFile, rows: Sequence[EntryRow], problems: Problems) -> PoFile:
    """An up-to-date catalogue with the rows' changes. An empty cell erases nothing."""
    groups = _grouped(rows, problems)
    live = (entry for entry in document.entries if not entry.obsolete)
    messages = {Message(entry.key or "", entry.source, entry.plural): entry for entry in live}
    matched = match(list(messages), list(groups))
    changed = {
        id(entry): _edited(entry, message, matched[message], groups[matched[message]])
        for message, entry in messages.items()
        if message in matched
    }
    entries = [changed.get(id(entry), entry) for entry in document.entries]
    known = {(entry.key, entry.source): number for number, entry in enumerate(entries)}
    used = set(matched.values())
    for stray in (each for each in groups if each not in used):
        edits = [row for row in groups[stray].values() if row[TRANSLATION] and not row.is_untouched]
        if edits:
            message = f"the deck has no text `{stray.key}` with these words"
            mend = "its translation is kept at the end of the PO file; copy it if you need it."
            problems.warn("unknown-name", message, edits[0].place, mend)
            if (number := known.get((stray.key, stray.source))) is None:
                entries.append(replace(stray, obsolete=True))
            elif entries[number].forms != stray.forms:
                earlier = entries[number].remembering(entries[number].forms)
                entries[number] = replace(earlier, forms=stray.forms, plural=stray.plural)
    return replace(document, entries=tuple(entries))


def _grouped(rows: Sequence[EntryRow], problems: Problems) -> dict[Entry, dict[int, EntryRow]]:
    """Each text's rows, by form, under an entry that says what they say."""
    groups: dict[tuple[str, str], dict[int, EntryRow]] = {}
    for row in rows:
        form = _FORM.match(row[FORM])
        if not (row[KEY] and row[SOURCE]):
            if row[TRANSLATION]:
                message = f"this translation is left out: its row has no {KEY} or no {SOURCE}"
                problems.warn("ignored", message, row.place, "move it to the row of its text.")
            continue
        group = groups.setdefault((row[KEY], row[SOURCE]), {})
        first = group.setdefault(int(form[1]) if form else 0, row)
        if first[TRANSLATION] != row[TRANSLATION]:
            message = f"`{row[KEY]}` has another row, with another translation"
            problems.error("duplicate", message, row.place, "delete one of the two rows.")
    return {_entry(*name, group): group for name, group in groups.items()}


def _entry(key: str, source: str, group: Mapping[int, EntryRow]) -> Entry:
    plural = next(iter(group.values()))[PLURAL] or None
    numbers = range(max(group) + 1 if plural else 1)
    return Entry(
        key, source, plural, tuple(group[n][TRANSLATION] if n in group else "" for n in numbers)
    )


def _edited(entry: Entry, message: Message, written: Entry, group: Mapping[int, EntryRow]) -> Entry:
    forms, displaced, is_checked = list(entry.forms), [], False
    for number, row in group.items():
        new, old = row[TRANSLATION], forms[number] if number < len(forms) else None
        if old is None:
            displaced += [] if row.is_untouched else [new]
        elif new and _stamp(new) != _stamp(old) and not (row.is_untouched and old.strip()):
            # The PO file was edited too since the row was exported.
            displaced += [old] if row[STAMP] != _stamp(old) else []
            forms[number], is_checked = new, is_checked or not row.is_untouched
    remarks = (line for row in group.values() for line in row[COMMENT].splitlines())
    kept = {comment.strip() for comment in entry.comments}
    added = dict.fromkeys(line.strip() for line in remarks if line.strip() not in kept)
    edited = replace(entry, forms=tuple(forms), comments=(*entry.comments, *filter(None, added)))
    edited = edited.remembering(tuple(displaced))
    if not is_current(written, message):
        if edited.forms == entry.forms:
            return edited
        return replace(
            edited.flagged(FUZZY), previous=written.source, previous_plural=written.plural
        )
    states = [row[STATE].lower() for row in group.values() if STATE in row.cells]
    is_same = list(map(_stamp, written.forms)) == list(map(_stamp, edited.forms))
    is_cleared = entry.is_fuzzy and states and STALE not in states and _was_stale(entry, group)
    if is_checked or (is_same and is_cleared):
        return edited.approved(edited.forms)
    return edited.flagged(FUZZY) if STALE in states and edited.forms != entry.forms else edited


def _was_stale(entry: Entry, group: Mapping[int, EntryRow]) -> bool:
    """Whether the translator saw the doubt that the entry has now, and so can clear it."""
    return all(_stamp(row[PREVIOUS]) == _stamp(entry.previous or "") for row in group.values())


def _stamp(text: str) -> str:
    """Starts with a letter, so that no spreadsheet takes it for a number."""
    plain = unicodedata.normalize("NFC", _CONTROLS.sub("", text).strip())
    return "s" + hashlib.sha256(plain.encode(errors="replace")).hexdigest()[:8]
