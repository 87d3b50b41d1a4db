"""The only kind of object that a template is given."""

from typing import TypeAlias

from deckgen.rules.sentences.voice import Outline

Plain: TypeAlias = "str | int | float | Record | tuple[Plain, ...] | None"


class Record:
    """Named plain values. A template reads `values` and can reach nothing else."""

    def __init__(self, /, **values: Plain) -> None:
        self.values = values


def outline_records(outline: Outline) -> tuple[Record, ...]:
    return tuple(
        Record(
            title=line.title,
            text=line.text,
            children=outline_records(line.children),
            columns=line.columns,
        )
        for line in outline
    )


class TemplateFault(Exception):
    """A template's mistake, to be reported at the line that was running."""

    def __init__(self, message: str, mend: str, code: str = "template", line: int = 0) -> None:
        super().__init__(message)
        self.message, self.mend, self.code, self.line = message, mend, code, line
