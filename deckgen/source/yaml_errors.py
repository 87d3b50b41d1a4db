"""Guess what an author meant when YAML cannot be parsed."""

import re

import yaml

from deckgen.diagnostics import DeckError, Place, SourceFile, failure
from deckgen.source.decoding import place_of

MAX_DEPTH = 60

_QUOTE_IT = 'put the whole text in "double quotes".'
_SPACE_AFTER_COLON = "write `name: value`, with an ordinary colon and a space after it."
_ALIGN = "line it up with the lines it belongs with, using spaces, and put a space after each `:`."

# Tried in order on the line at fault: its pattern, what is wrong, and the mend.
_CAUSES = [
    (r"^ *\t", "this line is indented with a tab", "indent with spaces instead."),
    (
        r"^ *[\u00a0\u3000]",
        "this line is indented with no-break or wide spaces",
        "type ordinary spaces instead.",
    ),
    (r': +".*\\[^"\\n]', 'a backslash is special inside "quotes"', "use 'single quotes' instead."),
    (r": +\{[\w.-]+\}", "text that starts with `{` is read as a list of names", _QUOTE_IT),
    (
        r": +([*&@`%|>!,\]}][^\n]|[-?]( |$))",
        "text cannot start with this sign unless it is quoted",
        _QUOTE_IT,
    ),
    (r""": +(["']).*\1 *[^\s#,}\]]""", "text goes on after its closing quote", "quote all of it."),
    (r"^[^{]*?: +[^\s\"'{\[#][^#]*:( |$)", "a colon in this text is read as a name", _QUOTE_IT),
    (r": +\[[^\]]*\] *[^\s#,}\]]", "text that starts with `[` is read as a list", _QUOTE_IT),
    (r"\{.*\w\[", "a formula with [ ] cannot stand bare inside { }", _QUOTE_IT),
]
_UNCLOSED = {"quoted scalar": "quote", "flow mapping": "{", "flow sequence": "["}


def explain(error: yaml.YAMLError, file: SourceFile) -> DeckError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _hidden_character(file)
    place = Place(file, error.problem_mark.line + 1, error.problem_mark.column + 1)
    context = error.context or ""
    if "nesting depth" in (error.problem or ""):
        return too_deep(place)
    for line in (place.line - 1, place.line):
        if key := re.match(r"[ -]*[\w-]+:[\u00a0\u3000]", file.line(line)):
            message = "the space after this colon is a no-break or wide space"
            return failure("syntax", message, Place(file, line, key.end()), "type it again.")
    # A quote that is never closed is noticed only at the next one, which is not at fault.
    if quote := _runaway_quote(file, place):
        return failure("syntax", "this quote is not closed", quote, "end the text with a quote.")
    if "simple key" not in context:
        for pattern, message, mend in _CAUSES:
            if re.search(pattern, file.line(place.line)[:500]):
                return failure("syntax", message, place, mend)
        if above := _glued_key(file, place):
            return failure("syntax", "this line has no `: `", above, _SPACE_AFTER_COLON)
    if error.context_mark is not None:
        start = Place(file, error.context_mark.line + 1, error.context_mark.column + 1)
        for construct, opener in _UNCLOSED.items():
            if construct in context:
                mend = "close it, and check the commas and quotes inside."
                return failure("syntax", f"this {opener} is not closed properly", start, mend)
        if "simple key" in context:
            mend = f"{_SPACE_AFTER_COLON[:-1]}, or indent it further if it continues a text."
            return failure("syntax", "this line has no `: `", start, mend)
    return failure("syntax", "this line does not fit with the lines above it", place, _ALIGN)


def too_deep(place: Place) -> DeckError:
    message = f"this is nested more than the limit of {MAX_DEPTH} levels deep"
    return failure("limit", message, place, "move the inner steps into a routine.")


def _runaway_quote(file: SourceFile, place: Place) -> Place | None:
    lines = file.text.split("\n")[: place.line]
    for number in range(len(lines) - 1, 0, -1):
        line = lines[number - 1]
        if opened := re.match(r"""[ -]*[\w-]+: +(?:(")[^"]*|(')[^']*)$""", line):
            quote = opened[1] or opened[2]
            if quote not in "".join(lines[number:-1]):
                return Place(file, number, line.index(quote) + 1)
            break
    return None


def _glued_key(file: SourceFile, place: Place) -> Place | None:
    """The line above, if it reads `name:value` and so ran on into this one."""
    found = re.match(r"( *)[\w-]+(:\S|：)(?!.*: )", file.line(place.line - 1))
    return Place(file, place.line - 1, found.start(2) + 1) if found else None


def _hidden_character(file: SourceFile) -> DeckError:
    found = re.search("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", file.text)
    place = place_of(file, found.start() if found else 0)
    return failure("syntax", "there is an invisible control character here", place, "delete it.")
