"""A kit's rules, quick reference and teacher's guide."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from deckgen.booklet import documents
from deckgen.booklet.context import KitFacts
from deckgen.booklet.words import INSTRUCTIONS
from deckgen.diagnostics import Diagnostic, Problems
from deckgen.kit_files import KitFile

if TYPE_CHECKING:
    from deckgen.faces.faces import Faces
    from deckgen.playtest.check import Playtest


class Written(NamedTuple):
    files: tuple[KitFile, ...]
    diagnostics: tuple[Diagnostic, ...]


class KitDocuments:
    def __init__(
        self, faces: Faces, facts: KitFacts, *, folded: bool = False, jobs: int = 1
    ) -> None:
        self._faces, self._facts, self._folded, self._jobs = faces, facts, folded, jobs
        self._roles = [] if facts.options.only else documents.roles(faces.wording.deck)
        self._by_playing_time: dict[object, Written] = {}
        self._ahead: dict[str, Written] = {}

    def written(self, playtest: Playtest | None) -> Written:
        """Those written for an unfinished playtest serve again, if its playing times stand."""
        key = playtest and tuple(playtest.playing_time.items())
        if key not in self._by_playing_time:
            self._by_playing_time[key] = self._write_all(self._facts_with(playtest))
        return self._by_playing_time[key]

    def _facts_with(self, playtest: Playtest | None) -> KitFacts:
        if not (playtest and self._roles):
            return self._facts
        from deckgen.playtest.example import example_of_play

        example = example_of_play(playtest.knowledge, self._faces.wording)
        return replace(self._facts, minutes=playtest.playing_time, example=example)

    def _write_all(self, facts: KitFacts) -> Written:
        return self._write(self._roles, facts)

    def _write(self, roles: list[str], facts: KitFacts) -> Written:
        return _together([self._ahead.get(role) or self._write_one(role, facts) for role in roles])

    def _write_one(self, role: str, facts: KitFacts) -> Written:
        writers: dict[str, Callable[..., int]] = {
            "rules": partial(documents.write_rules, folded=self._folded),
            "reference": documents.write_reference,
            "guide": documents.write_guide,
        }
        stream, problems, say = BytesIO(), Problems(), self._faces.wording.say
        sheets = writers[role](self._faces, facts, problems, stream)
        instruction = INSTRUCTIONS["rules.folded" if role == "rules" and self._folded else role]
        file = KitFile(f"{role}.pdf", role, stream.getvalue(), sheets, say(instruction))
        # A document may be the first to lay out a card, if that has no copies.
        return Written((file,), (*self._faces.problems.diagnostics, *problems.diagnostics))


def _together(parts: list[Written]) -> Written:
    files = tuple(file for part in parts for file in part.files)
    return Written(files, tuple(each for part in parts for each in part.diagnostics))
