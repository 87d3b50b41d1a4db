"""A deck is laid out, played and printed, in that order."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from deckgen.booklet.context import KitFacts
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Diagnostic, Place, Problems, SourceFile
from deckgen.faces.card_size import advise_on_misfits, refuse_misfits
from deckgen.faces.faces import Faces, Ink, typesetter_of
from deckgen.kit.how_to_print import how_to_print
from deckgen.kit.pdfs import document_pdfs, large_print_pdf, sheet_pdfs
from deckgen.kit.results import Kit, KitFile, Report, default_path
from deckgen.kit.unprinted import unprinted_values
from deckgen.playtest.check import Plan, Playtest, Progress, check_deck
from deckgen.playtest.example import example_of_play
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.plan import SheetFile, plan_sheets
from deckgen.translation.lookup import Translation
from deckgen.translation.progress import TranslationProblems
from deckgen.translation.review import check_distinct, review

# A bundled game needs playing only to see how long it takes with this list.
_GAMES_FOR_TRIED_RULES = 7


@dataclass(frozen=True)
class KitOptions:
    """With no `plan`, nothing is played."""

    printing: PrintOptions = field(default_factory=PrintOptions)
    ink: Ink = "color"
    folded: bool = False
    plan: Plan | None = None
    out: Path | None = None
    large_print: bool = False


class Unplayable(DeckError):
    def __init__(self, diagnostics: tuple[Diagnostic, ...], playtest: Playtest) -> None:
        super().__init__(diagnostics)
        self.playtest = playtest


def make_kit(
    translation: Translation, options: KitOptions, progress: Progress | None = None
) -> Kit:
    """The whole kit, in memory. Raises DeckError with every problem found, if any is an error."""
    wording, printing, problems = translation.wording, options.printing, translation.problems()
    # A reprint has a name of its own, so that it does not replace the whole kit.
    name = wording.catalogue.name + ("-reprint" if printing.only else "")
    folder = options.out or default_path(wording.deck, name)

    # A card that cannot be printed is found in a moment, so that comes before the games.
    sheets = plan_sheets(wording.deck, printing, problems)
    faces = lay_out(wording, problems, options.ink)
    problems.raise_errors()
    warn_of_lost_answers(sheets, problems)

    playtest = require_playable(faces, options.plan, progress)
    files = print_files(faces, kit_facts(wording, printing, sheets, playtest), options)
    found = wording.deck.unaccepted(problems.diagnostics)
    return Kit(folder, tuple(files), found, wording, printing, playtest)


def require_playable(faces: Faces, plan: Plan | None, progress: Progress | None) -> Playtest | None:
    """Raises Unplayable."""
    game = faces.wording.deck.game
    if plan and game and game.has_tried_rules:
        plan = replace(plan, games=plan.games or _GAMES_FOR_TRIED_RULES)
    playtest = _play(faces, plan, progress)
    if playtest and not playtest.playable:
        raise Unplayable(faces.wording.deck.unaccepted(faces.problems.diagnostics), playtest)
    return playtest


def kit_facts(
    wording: Wording, printing: PrintOptions, sheets: list[SheetFile], playtest: Playtest | None
) -> KitFacts:
    if playtest is None or printing.only:
        return KitFacts(printing, sheets)
    example = () if wording.deck.game else example_of_play(playtest.knowledge, wording)
    return KitFacts(printing, sheets, minutes=playtest.playing_time, example=example)


def print_files(faces: Faces, facts: KitFacts, options: KitOptions) -> list[KitFile]:
    """Every PDF of a kit. Raises DeckError if `faces.problems` has, or gets, an error."""
    files = sheet_pdfs(faces, list(facts.sheet_files), facts.options)
    if not facts.options.only:
        files += document_pdfs(faces, facts, options.folded)
    if options.large_print and any(file.role == "rules" for file in files):
        files.append(large_print_pdf(faces, facts))
    elif options.large_print:
        message = "this kit has no rules, so there is nothing to set in large print"
        mend = "for larger words on the cards, choose larger cards, as with `--size tarot`."
        faces.problems.warn("not-printed", message, faces.wording.deck.place, mend)
    faces.check_fonts()
    faces.problems.raise_errors()
    if len(files) > 1:
        files.append(how_to_print(faces, facts, files))
        faces.problems.raise_errors()
    return files


def check_kit(
    translation: Translation, plan: Plan | None, progress: Progress | None = None
) -> Report:
    """All that a build would find wrong, and each fault of the translation."""
    wording, problems = translation.wording, TranslationProblems()
    faces = lay_out(wording, problems)
    draft_documents(faces)
    faces.check_fonts()
    if wording.catalogue.translations:
        review(faces, problems)
    playtest = _play(faces, plan, progress)
    is_printable = not problems.has_errors
    problems.extend(translation.findings)
    return Report(
        wording.deck.unaccepted(problems.diagnostics), translation, playtest, is_printable
    )


def lay_out(wording: Wording, problems: Problems, ink: Ink = "color") -> Faces:
    """Every face of a deck. Its warnings, and whatever cannot be printed, go to `problems`.

    Raises DeckError if two languages, or a ready-made game's texts, do not fit.
    """
    problems.extend(wording.deck.warnings)
    faces = Faces(wording, typesetter_of(wording), problems, ink)
    faces.check()
    if wording.catalogue.second:
        refuse_misfits(faces)
    elif wording.deck.game:
        advise_on_misfits(faces)
    check_distinct(wording, problems)
    return faces


def draft_documents(faces: Faces) -> list[KitFile]:
    """The documents, less what a playtest adds. Faults go to `faces.problems`."""
    printing = PrintOptions()
    sheets = plan_sheets(faces.wording.deck, printing, faces.problems)
    return [] if faces.problems.has_errors else document_pdfs(faces, KitFacts(printing, sheets))


def warn_of_lost_answers(sheets: list[SheetFile], problems: Problems) -> None:
    for file in sheets:
        card = next((c for c in file.card_set.cards if c.back.flash or c.back.rows), None)
        if card and file.flip == "none":
            message = "the answers are on the backs, which are not printed with `--duplex none`"
            mend = "for a one-sided printer, use `--duplex fold` or `--manual`."
            problems.warn("not-printed", message, Place(SourceFile(card.place.file.path)), mend)


def _play(faces: Faces, plan: Plan | None, progress: Progress | None) -> Playtest | None:
    deck, problems = faces.wording.deck, faces.problems
    if not (plan and deck.rules):
        return None
    playtest = check_deck(deck, plan, progress).adding(unprinted_values(faces))
    if any(finding.record for finding in playtest.findings):
        try:
            playtest = playtest.saving_games(default_path(deck, "games"))
        except DeckError as refusal:
            problems.extend(refusal.diagnostics)
    problems.extend(playtest.findings)
    return playtest
