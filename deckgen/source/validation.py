"""Validate located values against a model, turning each error into a diagnostic."""

import re
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from deckgen.diagnostics import Place, Problems, suggest
from deckgen.source.schema import Invalid, Model, Stray
from deckgen.source.values import Entries, Value

M = TypeVar("M", bound=Model)


def validate(model: type[M], value: Value, problems: Problems) -> M | None:
    """The model, or None after reporting why not."""
    return salvage(model, value, problems, retry=False)[0]


def salvage(
    model: type[M], value: Value, problems: Problems, retry: bool = True
) -> tuple[M | None, set[str]]:
    """The model without its faulty keys, and those keys, so that the rest can still be checked."""
    try:
        return model.model_validate(value), set()
    except ValidationError as failed:
        errors = failed.errors(include_url=False)
    for error in errors:
        _report(error, value.place, problems)
    faulty = {str(error["loc"][0]) for error in errors if error["loc"]}
    if not (retry and faulty and isinstance(value, Entries)):
        return None, faulty
    return validate(model, value.without(faulty), Problems()), faulty


def report_unknown_key(stray: Stray, problems: Problems, otherwise: str = "") -> None:
    mend = suggest(stray[:100], stray.known, otherwise)
    if ":" in stray:
        mend = "put a space after the colon."
    elif stray.blank and _follows_comma(stray.place):
        mend = 'inside { }, a comma ends the value: put the whole value in "double quotes".'
    problems.error("unknown-key", f"`{stray}` means nothing here", stray.place, mend)


def _follows_comma(place: Place) -> bool:
    return place.file.line(place.line)[: place.column - 1].rstrip().endswith(",")


def _report(error: ErrorDetails, fallback: Place, problems: Problems) -> None:
    given = error["input"]
    place = getattr(given, "place", fallback)
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Invalid):
        problems.error("invalid", cause.message, cause.place or place, cause.mend)
    elif isinstance(given, Stray):
        report_unknown_key(given, problems)
    elif error["type"] == "missing":
        key = error["loc"][-1]
        problems.error("missing-key", f"`{key}` is missing", place, f"add `{key}:` here.")
    elif error["type"] == "literal_error":
        known = re.findall(r"'([^']*)'", error["ctx"]["expected"])
        text = given if isinstance(given, str) else "…"
        problems.error("invalid", f"`{text}` is not a choice here", place, suggest(text, known))
    elif error["type"] == "dict_type":
        mend = "give each entry a name, as in `first: …`, with no dash before it."
        problems.error("invalid", "this should be a group of named entries", place, mend)
    elif error["type"] in ("list_type", "tuple_type"):
        mend = "start each item on its own line with `- `."
        problems.error("invalid", "this should be a list", place, mend)
    else:
        problems.error("invalid", error["msg"], place, "compare it with docs/deck-format.md.")
