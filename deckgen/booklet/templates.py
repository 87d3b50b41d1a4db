"""Find a deck's booklet templates, run them, and list their messages."""

import re
import traceback
from collections.abc import Mapping, MutableMapping
from dataclasses import replace
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateSyntaxError, UndefinedError, meta
from markupsafe import Markup

from deckgen.booklet.draft import MarkdownDraft
from deckgen.booklet.metering import metered, said_in
from deckgen.booklet.record import Plain, TemplateFault
from deckgen.booklet.sandbox import Budget, Sandbox
from deckgen.booklet.words import WORDS
from deckgen.bundled import TEMPLATES
from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure, suggest
from deckgen.files import is_inside
from deckgen.messages import Message
from deckgen.source.files import read_source
from deckgen.source.schema import Invalid

BUNDLED = TEMPLATES / "booklet"
MAX_TEMPLATE_LENGTH = 50_000
STEPS, STEPS_PER_DESIGN = 50_000, 1_000

_NAME = re.compile(r"(bundled/)?([\w-]+\.md\.j2)")
_bundled_code: dict[tuple[Path, bool], CodeType] = {}


class Templates(BaseLoader):
    """The deck's own templates, then the bundled ones. `bundled/NAME` skips the deck's."""

    def __init__(self, deck: Deck, problems: Problems) -> None:
        self._deck, self._problems = deck, problems
        self._folder = deck.folder.resolve()
        self._own = self._folder / "templates" / "booklet"
        self.sources: dict[str, SourceFile] = {}

    def render(
        self, name: str, wording: Wording, data: Mapping[str, Plain]
    ) -> tuple[str, MarkdownDraft]:
        """Markdown, and the draft that its marks refer to. Raises DeckError."""
        budget = Budget(STEPS + STEPS_PER_DESIGN * len(self._deck.cards))
        draft = MarkdownDraft(wording, budget)
        sandbox = Sandbox(self, budget, draft.show)
        sandbox.globals.update({**data, **draft.functions})
        try:
            return sandbox.get_template(name).render(), draft
        except DeckError:
            raise
        except Exception as error:  # A template can provoke nearly any kind.
            raise _failure(error, self._running(error), list(sandbox.globals)) from None

    def messages(self, names: list[str]) -> list[Message]:
        """The messages of these templates and of those that they use. Raises DeckError."""
        sandbox = Sandbox(None, Budget(0), Markup)
        found = {message.key: message for message in WORDS.values()}
        for name in (pending := list(names)):
            place = Place(SourceFile(self._deck.place.file.path))
            try:
                source = self._read(self._find(name))
                place = Place(source)
                tree = sandbox.parse(source.text)
                for message, line in said_in(tree):
                    self._add(replace(message, place=Place(source, line)), found)
                used = set(filter(None, meta.find_referenced_templates(tree)))
            except (TemplateFault, TemplateSyntaxError, RecursionError, ValueError) as error:
                raise _failure(error, _at_line_of(error, place.file)) from None
            pending += sorted(used.difference(pending))
        return list(found.values())

    def _add(self, message: Message, found: dict[str, Message]) -> None:
        first = found.setdefault(message.key, message)
        if first != message:
            places = [each.place for each in (message, first) if each.place]
            place = min(places, key=lambda each: each.file.path.parent == BUNDLED)
            said = f"the key `{message.key}` has two texts, which would get one translation"
            self._problems.error("duplicate", said, place, "give this text a key of its own.")

    @property
    def blamed(self) -> Place:
        """Where to report a fault of the whole document: the deck's own template, if it has one."""
        own = (Place(each) for each in self.sources.values() if each.path.parent != BUNDLED)
        return next(own, self._deck.place)

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        path = self._find(name)
        source = self._read(path)
        # Metering doubles the time to compile, and is needed only if the deck has templates.
        meter = path.parent != BUNDLED or self._own.exists()
        code = _bundled_code.get((path, meter)) or _compile(environment, name, source, meter)
        if path.parent == BUNDLED:
            _bundled_code[path, meter] = code
        return Template.from_code(environment, code, globals or {})

    def _find(self, name: str) -> Path:
        folders = [self._own, BUNDLED]
        if parts := _NAME.fullmatch(name):
            for path in (folder / parts[2] for folder in folders[bool(parts[1]) :]):
                if path.parent != BUNDLED and not is_inside(path, self._folder):
                    message = f"the template `{name}` is outside the deck's folder"
                    raise TemplateFault(message, "replace the link with a copy.", "outside")
                if path.is_file():
                    return path
        known = [path.name for folder in folders for path in sorted(folder.glob("*.md.j2"))]
        mend = suggest(name, known, "put the file in the deck's templates/booklet folder")
        raise TemplateFault(f"there is no template `{name}`", mend, "missing-file")

    def _read(self, path: Path) -> SourceFile:
        source = self.sources[str(path)] = read_source(path, self._problems)
        if len(source.text) > MAX_TEMPLATE_LENGTH:
            message = f"this template is over the limit of {MAX_TEMPLATE_LENGTH:,} characters"
            raise failure("limit", message, Place(source), "shorten it.")
        return source

    def _running(self, error: Exception) -> Place:
        """The innermost line that was running, preferring the deck's own templates."""
        places = [
            Place(self.sources[frame.f_code.co_filename], line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self.sources
        ]
        own = [place for place in places if place.file.path.parent != BUNDLED]
        return (own or places or [self._deck.place])[-1]


def bundled_messages() -> list[Message]:
    """Those of every bundled template, whatever a deck does with them."""
    sandbox = Sandbox(None, Budget(0), Markup)
    texts = (path.read_text(encoding="utf-8") for path in sorted(BUNDLED.glob("*.md.j2")))
    return [message for text in texts for message, _ in said_in(sandbox.parse(text))]


def _compile(environment: Environment, name: str, source: SourceFile, meter: bool) -> CodeType:
    try:
        tree = environment.parse(source.text)
        tree = metered(tree) if meter else tree
        tree.set_environment(environment)
        return environment.compile(tree, name, str(source.path))
    except (TemplateFault, TemplateSyntaxError, RecursionError, SyntaxError, ValueError) as error:
        raise _failure(error, _at_line_of(error, source)) from None


def _at_line_of(error: Exception, source: SourceFile) -> Place:
    if isinstance(error, TemplateSyntaxError):
        return Place(source, error.lineno)
    return Place(source, error.line if isinstance(error, TemplateFault) and error.line else 1)


def _failure(error: Exception, place: Place, names: list[str] | None = None) -> DeckError:
    if isinstance(error, TemplateFault):
        return failure(error.code, error.message, place, error.mend)
    if isinstance(error, Invalid):
        return failure("placeholder", error.message, place, error.mend)
    if isinstance(error, RecursionError | SyntaxError):
        mend = "nest less, and see that no template includes or extends itself."
        return failure("limit", "this template is nested too deeply", place, mend)
    said = (error.message if isinstance(error, TemplateSyntaxError) else None) or str(error)
    if isinstance(error, UndefinedError) and (name := re.fullmatch(r"'(\w+)' is undefined", said)):
        message = f"there is nothing called `{name[1]}`"
        return failure("template", message, place.at_word(name[1]), suggest(name[1], names or []))
    mend = "compare this line with the examples in docs/booklet.md."
    return failure("template", f"this template fails: {said[:200]}", place, mend)
