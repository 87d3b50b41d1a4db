"""What a schema cannot check in a layout: that its names exist, and that its parts form a tree."""

from collections.abc import Collection, Iterable

from deckgen.bundled import TEMPLATES
from deckgen.deck.model import Deck
from deckgen.diagnostics import Problems, suggest
from deckgen.faces.content import CONDITIONS, TEXTS
from deckgen.faces.layout_schema import LayoutFile, Part
from deckgen.source.values import Text
from deckgen.typeset import icon_names

MAX_PARTS = 200
MAX_DEPTH = 10


def check_layout(file: LayoutFile, deck: Deck, problems: Problems) -> None:
    def check(names: Iterable[Text | None], known: Collection[str], what: str) -> None:
        for name in names:
            # A bundled layout may name a field that this deck does not have, or a removed part.
            if name and name not in known and not name.place.file.path.is_relative_to(TEMPLATES):
                mend = suggest(name, known)
                problems.error("unknown-name", f"there is no {what} `{name}`", name.place, mend)

    cases = file.cases.values()
    changes = [(name, part) for case in cases for name, part in case.parts.items()]
    named = [*file.parts.items(), *changes]
    own = (part for _, part in named if not part.place.file.path.is_relative_to(TEMPLATES))
    if len(named) > MAX_PARTS and len(list(own)) > MAX_PARTS:
        message = f"this layout has more than the limit of {MAX_PARTS} parts and changes"
        problems.error("limit", message, file.place, "draw its decoration as one picture.")
        return
    parts = [part for _, part in named]
    texts = [*TEXTS, *deck.fields]
    things = [*texts, *CONDITIONS, *(f"kind {kind}" for kind in deck.kinds)]
    tested = [name for each in (*parts, *cases) for name in (*each.having, *each.unless)]
    check(
        (name for name in tested if not name.startswith(("layout ", "look "))), things, "condition"
    )
    check((*file.needs, *file.omits), things, "content")
    check((part.text for part in parts), texts, "text")
    numbers = [field.id for field in deck.fields.values() if field.type == "number"]
    check((part.pips for part in parts), numbers, "number field")
    check((name for name, _ in changes), file.parts, "part")
    check((part.parent for part in parts), file.parts, "part")
    for part in parts:
        if part.icon and part.icon != "symbol":
            check_icon(part.icon, problems)
        _check_one_content(part, problems)
    _check_tree(file, problems)


def check_icon(name: Text, problems: Problems) -> bool:
    if name not in icon_names():
        mend = suggest(name, sorted(icon_names()))
        if not mend.startswith("did"):
            mend = "use a name from phosphoricons.com, such as `star`, `flask` or `leaf`."
        problems.error("unknown-name", f"there is no icon `{name}`", name.place, mend)
    return name in icon_names()


def _check_one_content(part: Part, problems: Problems) -> None:
    given = [key for key in ("text", "icon", "pips", "picture") if getattr(part, key)]
    if len(given) > 1:
        message = f"a part cannot show both `{given[0]}` and `{given[1]}`"
        problems.error("invalid", message, part.place, "give each a part of its own.")


def _check_tree(file: LayoutFile, problems: Problems) -> None:
    for case in file.cases.values():
        for change in case.parts.values():
            if moved := change.parent or change.repeat:
                message = f"a case cannot change `{'in' if change.parent else 'repeat'}`"
                mend = f"add a second part with `{moved}`, and show one or the other."
                problems.error("invalid", message, change.place, mend)
    for name, part in file.parts.items():
        chain = [part]
        while (parent := chain[-1].parent) in file.parts and parent and len(chain) <= MAX_DEPTH:
            chain.append(file.parts[parent])
        if part.parent and len(chain) > MAX_DEPTH:
            message = f"`{name}` is inside itself, or more than {MAX_DEPTH} parts deep"
            problems.error("invalid", message, part.parent.place, "put it in another part.")
