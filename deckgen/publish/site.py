"""Each deck is laid out and played, then printed in each language, paper and ink."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from deckgen.api import INKS, choose_reading
from deckgen.booklet.documents import roles
from deckgen.diagnostics import Diagnostic, Problems
from deckgen.faces.faces import Ink
from deckgen.kit.pdfs import large_print_pdf
from deckgen.kit.pipeline import (
    KitOptions,
    kit_facts,
    lay_out,
    print_files,
    require_playable,
    warn_of_lost_answers,
)
from deckgen.kit.results import default_path
from deckgen.playtest.check import Plan, Playtest, Progress
from deckgen.publish.downloads import Download, pack
from deckgen.publish.editions import Title, choose_titles
from deckgen.publish.folder import SiteFolder
from deckgen.publish.pages import DeckPage, Entry, assets, index_names, index_pages
from deckgen.publish.pictures import SitePictures
from deckgen.sheets.options import PrintOptions, choose_printing, paper_name
from deckgen.sheets.plan import plan_sheets
from deckgen.translation.languages import name_of
from deckgen.translation.lookup import Translation

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class SiteOptions:
    """There is one of `printings` for each paper. With no `plan`, nothing is played."""

    printings: Sequence[PrintOptions]
    inks: Sequence[Ink]
    answers: bool = False
    plan: Plan | None = None


@dataclass(frozen=True)
class Site:
    """What `publish` wrote. `withheld` names the decks whose answers were left out."""

    folder: Path
    pages: tuple[str, ...]
    kits: tuple[str, ...]
    size: int
    withheld: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]


def publish(
    decks: Sequence[str | PathLike[str]],
    *,
    out: Path | None = None,
    lang: Sequence[str] = (),
    paper: Sequence[str] = PAPERS,
    ink: Sequence[Ink] = INKS,
    duplex: str | None = None,
    manual: bool = False,
    answers: bool = False,
    variant: str | None = None,
    strict: bool = False,
    no_check: bool = False,
    jobs: int = 1,
    note: Callable[[str], None] = lambda line: None,
    progress: Progress | None = None,
    **reading: Any,
) -> Site:
    """The keywords are the command's options. Raises DeckError, UsageError or OutputError."""
    options = SiteOptions(
        [choose_printing(paper=p, duplex=duplex, manual=manual) for p in dict.fromkeys(paper)],
        [each for each in INKS if each in ink],
        answers,
        None if no_check else Plan(seed=reading.get("seed") or 0, jobs=jobs, is_brief=True),
    )
    titles = choose_titles(decks, lang, variant, strict, choose_reading(**reading), note)
    folder = out or default_path(titles[0].deck, "site").with_name("site")
    return Publisher(titles, options, note, progress).write(folder)


class Publisher:
    """`note` is told of each step as it begins."""

    def __init__(
        self,
        titles: Sequence[Title],
        options: SiteOptions,
        note: Callable[[str], None],
        progress: Progress | None = None,
    ) -> None:
        self._titles, self._options, self._note, self._progress = titles, options, note, progress
        editions = [each for title in titles for each in title.translations]
        self._indexes = index_names(list(dict.fromkeys(map(_language, editions))))
        self._kit_count = len(editions) * len(options.printings) * len(options.inks)
        self._kits: list[str] = []
        self._pictures, self._found = SitePictures(), Problems()

    def write(self, path: Path) -> Site:
        """Raises DeckError or OutputError, and then leaves the folder as it was."""
        folder = SiteFolder(path)
        folder.claim("index.html")
        playtests = [self._check(title) for title in self._titles]
        sizes = folder.write(self._files(playtests))
        pages = tuple(name for name in sizes if name.endswith(".html"))
        hidden = () if self._options.answers else filter(_has_answers, self._titles)
        withheld = tuple(title.deck.name for title in hidden)
        found = self._found.diagnostics
        return Site(path, pages, tuple(self._kits), sum(sizes.values()), withheld, found)

    def _check(self, title: Title) -> Playtest | None:
        """Find what would stop the site, before the long work. The one playtest serves each kit."""
        deck, problems = title.deck, Problems()
        self._note(f"Checking {deck.name}…")
        for printing in self._options.printings:
            warn_of_lost_answers(plan_sheets(deck, printing, problems), problems)
        faces = [lay_out(t.wording, problems, self._options.inks[0]) for t in title.translations]
        problems.raise_errors()
        playtest = require_playable(faces[0], self._options.plan, self._progress)
        self._found.extend(deck.unaccepted(problems.diagnostics))
        return playtest

    def _files(self, playtests: Sequence[Playtest | None]) -> Iterator[tuple[str, bytes]]:
        """One kit at a time, so that a large site never fills the memory."""
        entries: list[list[Entry]] = []
        for title, playtest in zip(self._titles, playtests, strict=True):
            entries.append([])
            for translation in title.translations:
                home = f"{title.folder}/{_language(translation)}"
                files = self._edition(title, translation, playtest, entries[-1].append)
                yield from ((f"{home}/{name}", data) for name, data in files)
        yield from (self._pictures.files | assets() | index_pages(entries, self._indexes)).items()

    def _edition(
        self,
        title: Title,
        translation: Translation,
        playtest: Playtest | None,
        add_entry: Callable[[Entry], None],
    ) -> Iterator[tuple[str, bytes]]:
        """A deck's page in one language, and the files that it links to."""
        wording, options, code = translation.wording, self._options, _language(translation)
        problems = translation.problems()
        faces = {ink: lay_out(wording, problems, ink) for ink in options.inks}
        problems.raise_errors()
        shared = replace(
            kit_facts(wording, options.printings[0], [], playtest), answers=options.answers
        )
        downloads, large_print = list[Download](), dict[str, str]()
        for printing in options.printings:
            sheets = plan_sheets(wording.deck, printing, problems)
            facts, paper = replace(shared, options=printing, sheet_files=sheets), printing.paper
            for ink in options.inks:
                name = f"{title.folder}-{code}-{paper}-{ink}"
                self._kits.append(f"{title.folder}/{code}/{name}.zip")
                what = f"{title.deck.name}, {name_of(code)}, {paper_name(paper)}, {ink}"
                self._note(f"Kit {len(self._kits)} of {self._kit_count}: {what}")
                download, files = pack(
                    name, paper, ink, print_files(faces[ink], facts, KitOptions())
                )
                downloads.append(download)
                yield from files.items()
            if "rules" in roles(wording.deck):
                large_print[paper] = f"rules-large-print-{paper}.pdf"
                yield large_print[paper], large_print_pdf(faces[options.inks[0]], facts).data
        page = DeckPage(title.folder, faces, facts, self._pictures)
        languages = [_language(each) for each in title.translations]
        yield "index.html", page.html(languages, self._indexes[code], downloads, large_print)
        add_entry(page.entry())
        problems.raise_errors()
        self._found.extend(title.deck.unaccepted(problems.diagnostics))


def _language(translation: Translation) -> str:
    return translation.wording.catalogue.language


def _has_answers(title: Title) -> bool:
    deck = title.deck
    return "key" in roles(deck) or bool(deck.guide and any(deck.guide.answers))
