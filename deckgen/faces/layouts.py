"""Find a layout's file, merge in what it extends, and give each face its tree of parts."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from deckgen.bundled import TEMPLATES
from deckgen.deck.model import Deck
from deckgen.diagnostics import DeckError, Problems, failure, suggest
from deckgen.faces.content import LITTLE_ROOM, QR
from deckgen.faces.layout_checks import check_layout
from deckgen.faces.layout_schema import LayoutFile, Part
from deckgen.files import is_inside
from deckgen.source.files import find_beside
from deckgen.source.validation import validate
from deckgen.source.values import Entries, Text, merge
from deckgen.source.yaml_reader import read_yaml

FOLDER = "templates/layouts"
BUNDLED = TEMPLATES / "layouts"


class PartTree(NamedTuple):
    name: str
    part: Part
    children: tuple["PartTree", ...]


class Layout:
    def __init__(self, name: str, file: LayoutFile, pictures: dict[str, Path]) -> None:
        self.name, self.file, self.pictures = name, file, pictures
        changes = (part for case in file.cases.values() for part in case.parts.values())
        self.sizes_alike = any(part.alike for part in (*file.parts.values(), *changes))
        self.can_make_room = any(LITTLE_ROOM in case.having for case in file.cases.values())
        # The texts, fields and conditions that it shows or depends on, on one face or another.
        parts = [
            *file.parts.values(),
            *(p for case in file.cases.values() for p in case.parts.values()),
        ]
        self.names = {str(name) for part in parts for name in (part.text, part.pips) if name}
        self.names.update(
            *((*each.having, *each.unless) for each in (*parts, *file.cases.values()))
        )
        self._trees: dict[frozenset[str], tuple[PartTree, ...]] = {}

    def tree(self, has: frozenset[str]) -> tuple[PartTree, ...]:
        """The outermost parts, for a face that has these things."""
        if has not in self._trees:
            self._trees[has] = self._grow(has)
        return self._trees[has]

    def _grow(self, has: frozenset[str]) -> tuple[PartTree, ...]:
        parts = dict(self.file.parts)
        for case in self.file.cases.values():
            for name, change in case.parts.items() if case.applies(has) else ():
                if name in parts:
                    changes = {key: getattr(change, key) for key in change.model_fields_set}
                    parts[name] = parts[name].model_copy(update=changes)
        inside: dict[str | None, list[Text]] = defaultdict(list)
        for name, part in parts.items():
            if not part.hide:
                inside[part.parent].append(name)

        def nodes(parent: str | None) -> tuple[PartTree, ...]:
            return tuple(PartTree(name, parts[name], nodes(name)) for name in inside[parent])

        return nodes(None)


class Layouts:
    """A deck's own layouts, then those of any deck that it extends, then the bundled ones."""

    def __init__(self, deck: Deck, problems: Problems) -> None:
        self._deck, self._problems = deck, problems
        # Any file that gave the deck something stands for its folder.
        places = [deck.place, *(card.place for card in deck.cards)]
        places += [
            face.layout.place for c in deck.cards for face in (c.front, c.back) if face.layout
        ]
        self._homes = {place.file.path.parent: place for place in reversed(places)}
        self._homes = {deck.folder: deck.place} | self._homes
        games = deck.game.folders if deck.game else ()
        own = (home / FOLDER for home in self._homes if not home.is_relative_to(TEMPLATES))
        self._folders = [*own, *(folder / "layouts" for folder in games), BUNDLED]
        self._loaded: dict[str, Layout | None] = {}

    def get(self, name: Text) -> Layout | None:
        """The layout, or None once its problems are reported."""
        if name not in self._loaded:
            if not self._files(name):
                self._problems.extend(self._unknown(name).diagnostics)
                return None
            self._loaded[name] = self._load(name)
        return self._loaded[name]

    def exists(self, name: str) -> bool:
        return bool(self._files(name))

    def is_replaced(self, name: str) -> bool:
        """Whether the deck has a file of its own for this bundled layout."""
        return len(self._files(name)) > 1

    def own_names(self) -> list[Text]:
        paths = sorted((self._deck.folder / FOLDER).glob("[!.]*.y*ml"))
        return [Text(path.stem, self._deck.place) for path in paths if self._files(path.stem)]

    def _load(self, name: Text) -> Layout | None:
        found, layout = Problems(), None
        try:
            if file := validate(LayoutFile, self._read(name, (), found), found):
                check_layout(file, self._deck, found)
                layout = Layout(str(name), file, self._pictures(file, found))
        except DeckError as error:
            found.extend(error.diagnostics)
        self._problems.extend(found.diagnostics)
        return None if found.has_errors else layout

    def _read(self, name: Text, extending: tuple[Path, ...], problems: Problems) -> Entries:
        # A layout that extends its own name gets the one that it overrides.
        files = self._files(name)
        path = next((file for file in files if file not in extending), None)
        if not files:
            raise self._unknown(name)
        if path is None or len(extending) > 20:
            raise failure("extends", "this layout extends itself", name.place, "remove this line.")
        if not path.is_relative_to(TEMPLATES) and not is_inside(path, self._home_of(path)):
            mend = f"put a copy of it in {FOLDER}."
            message = f"the layout `{name}` is a link out of the deck's folder"
            raise failure("outside", message, name.place, mend)
        source = read_yaml(path, problems)
        base = source.get("extends")
        if not (isinstance(base, Text) and base):
            return source
        return Entries(
            merge(self._read(base, (*extending, path), problems), source).items(), source.place
        )

    def _files(self, name: str) -> list[Path]:
        if not name.replace("-", "").replace("_", "").isalnum() or len(name) > 80:
            return []
        paths = (folder / f"{name}{end}" for folder in self._folders for end in (".yaml", ".yml"))
        return [path for path in paths if path.is_file()]

    def _home_of(self, path: Path) -> Path:
        """The deck's folder that has this layout, by itself or in one of its games."""
        return next((home for home in path.parents[2:] if home in self._homes), self._deck.folder)

    def _pictures(self, file: LayoutFile, problems: Problems) -> dict[str, Path]:
        """The files that parts show. They are named from the deck's folder, as in deck.yaml."""
        groups = [file.parts, *(case.parts for case in file.cases.values())]
        shown = (part.picture for group in groups for part in group.values())
        names = [name for name in shown if name and name not in ("image", QR)]
        pictures = {}
        for name in names:
            beside, found = self._homes[self._home_of(name.place.file.path)], Problems()
            if path := find_beside(Text(name, beside), found):
                pictures[str(name)] = path
            for each in found.diagnostics:
                problems.error(each.code, each.message, name.place, each.mend)
        return pictures

    def _unknown(self, name: Text) -> DeckError:
        bundled = (path.stem for path in BUNDLED.glob("*.yaml"))
        known = {
            *self.own_names(),
            *(each for each in bundled if not each.startswith(("look-", "game-"))),
        }
        known.discard("marks")
        mend = suggest(
            name, sorted(known), f"write it as {FOLDER}/{name}.yaml in the deck's folder"
        )
        return failure("unknown-name", f"there is no layout `{name}`", name.place, mend)
