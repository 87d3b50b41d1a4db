"""Saved printers: the correction that each needs, for each flip."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from deckgen.diagnostics import OutputError, suggest
from deckgen.files import write_file
from deckgen.sheets.options import FLIPS, BadOptions, Correction, Flip

FORMAT = 1

Printers = dict[str, dict[Flip, Correction]]

_ELSEWHERE = "To keep the list in another folder, set DECKGEN_CONFIG to that folder."


def printers_file() -> Path:
    folder = os.environ.get("DECKGEN_CONFIG") or click.get_app_dir("deckgen")
    return Path(folder).expanduser() / "printers.json"


def saved_printers() -> Printers:
    """Raises BadOptions if the list cannot be used."""
    path = printers_file()
    try:
        return _printers_in(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadOptions(
            f"The list of saved printers, {path}, cannot be read: {error.strerror}. {_ELSEWHERE}"
        ) from None
    except _OtherFormat:
        raise BadOptions(
            f"The printers in {path} were saved by a newer deckgen. Install that version."
        ) from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise BadOptions(
            f"The list of saved printers, {path}, is damaged. "
            "Delete it, and run `deckgen calibrate` again."
        ) from None


def load_printer(name: str) -> dict[Flip, Correction]:
    printers = saved_printers()
    if known := _known_as(name, printers):
        return printers[known]
    measure = "measure it with `deckgen calibrate`"
    mend = suggest(name, printers, measure)
    raise BadOptions(f"No printer is saved as `{name}`: {mend}")


def save_printer(name: str, flip: Flip, correction: Correction) -> Path:
    """Keeps the printer's other flip, and every other printer."""
    if not name.strip() or not name.isprintable():
        raise BadOptions("A printer needs a name, as in `--printer library`.")
    printers = saved_printers()
    printers.setdefault(_known_as(name, printers) or name.strip(), {})[flip] = correction
    entries = {
        each: {flip: asdict(correction) for flip, correction in flips.items()}
        for each, flips in printers.items()
    }
    path = printers_file()
    document = json.dumps({"format": FORMAT, "printers": entries}, indent=2) + "\n"
    try:
        write_file(path, document.encode())
    except OutputError as error:
        raise OutputError(f"{error} {_ELSEWHERE}") from None
    return path


class _OtherFormat(Exception):
    pass


def _printers_in(document: Any) -> Printers:
    if document["format"] > FORMAT:
        raise _OtherFormat
    printers = {
        name: {flip: Correction(**numbers) for flip, numbers in flips.items()}
        for name, flips in document["printers"].items()
    }
    if not all(flips and set(flips) <= set(FLIPS) for flips in printers.values()):
        raise ValueError("A printer has no flip, or an unknown one.")
    return printers


def _known_as(name: str, printers: Printers) -> str | None:
    return next((each for each in printers if each.casefold() == name.strip().casefold()), None)
