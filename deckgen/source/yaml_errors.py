"""Guess what an author meant when YAML cannot be parsed."""

import re

import yaml

from deckgen.diagnostics import DeckError, Place, SourceFile, failure

_QUOTE_IT = 'put the whole text in "double quotes".'
_ALIGN = "line it up with the lines it belongs with, using spaces, and put a space after each `:`."

# Tried in order on the line at fault: its pattern, what is wrong, and the mend.
_CAUSES = [
    (r"^ *\t", "this line is indented with a tab", "indent with spaces instead."),
    (r"^ *\u00a0", "this line is indented with no-break spaces", "type ordinary spaces instead."),
    (r': +".*\\[^"\\n]', 'a backslash is special inside "quotes"', "use 'single quotes' instead."),
    (r": +\{[\w.-]+\}", "text that starts with `{` is read as a list of names", _QUOTE_IT),
    (r": +[*&@`%|>!]\S", "text cannot start with this sign unless it is quoted", _QUOTE_IT),
    (r""": +(["']).*\1 *[^\s#,}\]]""", "text goes on after its closing quote", "quote all of it."),
    (r"^[^{]*?: +[^\s\"'{\[#][^#]*:( |$)", "a colon in this text is read as a name", _QUOTE_IT),
    (r"\{.*\w\[", "a formula with [ ] cannot stand bare inside { }", _QUOTE_IT),
]
_UNCLOSED = {"quoted scalar": "quote", "flow mapping": "{", "flow sequence": "["}


def explain(error: yaml.YAMLError, file: SourceFile) -> DeckError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _hidden_character(file)
    place = Place(file, error.problem_mark.line + 1, error.problem_mark.column + 1)
    for pattern, message, mend in _CAUSES:
        if re.search(pattern, file.line(place.line)[:500]):
            return failure("syntax", message, place, mend)
    context = error.context or ""
    if error.context_mark is not None:
        start = Place(file, error.context_mark.line + 1, error.context_mark.column + 1)
        for construct, opener in _UNCLOSED.items():
            if construct in context:
                mend = "close it, and check the commas and quotes inside."
                return failure("syntax", f"this {opener} is not closed properly", start, mend)
        if "simple key" in context:
            mend = "write `name: value`, or indent it further if it continues the line above."
            return failure("syntax", "this line has no `: `", start, mend)
    return failure("syntax", "this line does not fit with the lines above it", place, _ALIGN)


def _hidden_character(file: SourceFile) -> DeckError:
    found = re.search("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", file.text)
    before = file.text[: found.start() if found else 0]
    place = Place(file, before.count("\n") + 1, len(before) - before.rfind("\n"))
    return failure("syntax", "there is an invisible control character here", place, "delete it.")
