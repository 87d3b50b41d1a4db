"""Read a table as a build would."""

from deckgen.diagnostics import Problems
from deckgen.source.table import read_table
from tests.deck.support import write


def is_heading(cell):
    return cell.strip().lower() in ("title", "text", "front", "back")


def read(folder, content, name="t.txt", **options):
    """The first sheet, and what was said about the file."""
    problems = Problems()
    path = write(folder, content, name)
    return read_table(path, problems, is_heading=is_heading, **options)[0], problems.diagnostics


def texts(sheet):
    return [list(row.cells.values()) for row in sheet.rows]
