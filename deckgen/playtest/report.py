"""A playtest as one self-contained HTML page."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil
from statistics import median_low

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from deckgen.bundled import TEMPLATES
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Diagnostic, summed_up
from deckgen.playtest.check import Playtest
from deckgen.playtest.conclusions import conclusions, role_shares, seat_shares
from deckgen.playtest.findings import by_importance
from deckgen.playtest.proofs.outline import scripts_of
from deckgen.playtest.tally import STAGES, Share
from deckgen.playtest.workers import Job
from deckgen.typeset import plain_text

BARS = 24


def report_page(playtest: Playtest, wording: Wording, others: Iterable[Diagnostic] = ()) -> str:
    """`others` are all that the check found, of which the playtest's findings are some."""
    names = [plain_text(wording.title(card)) for card in wording.deck.cards]
    bots = dict.fromkeys(job.run.bots for job in playtest.runs)
    sections = {name: [job for job in playtest.runs if job.run.bots == name] for name in bots}
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = "{:.0%}".format
    environment.filters["quoting"] = _quoting
    environment.filters["sentence"] = lambda text: _quoting(text[:1].upper() + text[1:])
    return environment.get_template("report.html.j2").render(
        title=plain_text(wording.say(wording.deck.title)),
        variant=wording.deck.variant and wording.deck.variant.id,
        playtest=playtest,
        section=playtest.knowledge.engine.spec,
        changes=_changes(playtest, others),
        accepted=[(each, wording.deck.acceptance(each)) for each in playtest.accepted],
        lead=_lead,
        conclusions=list(conclusions(playtest, wording)),
        sections=sections,
        histogram=_histogram,
        seats=lambda job: [(f"Seat {n + 1}", share) for n, share in seat_shares(job).items()],
        roles=lambda job: [(names[n], share) for n, share in role_shares(job).items()],
        cards=lambda jobs: list(_cards(playtest, jobs, names)),
    )


def _changes(playtest: Playtest, others: Iterable[Diagnostic]) -> list[Diagnostic]:
    return by_importance(dict.fromkeys([*playtest.findings, *summed_up(others)]))


def _quoting(text: str) -> str:
    """HTML in which what is quoted from the deck is set as code."""
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(text))


def _lead(job: Job) -> dict[str, object]:
    """At each stage of a game, how often its winner was ahead, and how often at least level."""
    tally = job.tally
    ahead = [tally.winner_ahead[stage] / tally.followed for stage in range(STAGES)]
    level = [share + tally.winner_level[n] / tally.followed for n, share in enumerate(ahead)]
    return {"ahead": ahead, "level": level, "changes": median_low(tally.lead_changes.elements())}


def _histogram(job: Job, jobs: list[Job]) -> dict[str, object]:
    """All of one bot's plots share an axis. The last bar also holds the longest 1% of games."""
    width = max(1, ceil(max(each.tally.length(0.99) + 1 for each in jobs) / BARS))
    games: Counter[int] = Counter()
    for turns, count in job.tally.turns.items():
        games[min(turns // width, BARS - 1)] += count
    heights = [games[bar] / max(games.values()) for bar in range(BARS)]
    return {"heights": heights, "most": width * BARS}


def _cards(playtest: Playtest, jobs: list[Job], names: list[str]) -> Iterator[dict[str, object]]:
    """Player counts are pooled, so wins are compared with what those players could expect."""
    seats = sum(job.tally.games * job.run.players for job in jobs)
    for number, design in enumerate(playtest.knowledge.engine.rules.designs):
        users = sum(job.tally.used[number] for job in jobs)
        if users or scripts_of(design) or design.behaviour.plays_to:
            won = Share(sum(job.tally.used_wins[number] for job in jobs), users)
            even = sum(j.tally.used[number] * j.tally.fair_share(j.run.players) for j in jobs)
            expected = even / users if users else 0
            yield {"name": names[number], "use": users / seats, "won": won, "expected": expected}
