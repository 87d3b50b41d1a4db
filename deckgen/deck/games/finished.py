"""A table of finished loop cards: verify that they close, and give back their pairs in order."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckgen.deck.games.rows import Row, Side, cell_text
from deckgen.deck.games.schema import FinishedEntry
from deckgen.deck.spreadsheet.headings import folded, is_among
from deckgen.diagnostics import Problems

# The value of the pair that joins the last card to the first, if they say so.
ENDS = "ends"


def is_finished(rows: Sequence[Row], entry: FinishedEntry) -> bool:
    wanted = {entry.answer: entry.answer_headings, entry.question: entry.question_headings}
    return bool(rows) and all(
        is_among(rows[0].sides[part].heading or "-", ",".join(headings))
        for part, headings in wanted.items()
    )


def pairs_of(cards: Sequence[Row], entry: FinishedEntry, problems: Problems) -> list[Row]:
    """Each card's question with the answer that follows it."""
    answers = [_bare(card.sides[entry.answer], entry.answer_headings) for card in cards]
    questions = [_bare(card.sides[entry.question], entry.question_headings) for card in cards]
    starts = [n for n, side in enumerate(answers) if _says(side, entry.starts)]
    ends = [n for n, side in enumerate(questions) if _says(side, entry.ends)]
    following = _by_name(cards, answers, questions, (starts, ends), problems)
    if following is None:
        following = [(n + 1) % len(cards) for n in range(len(cards))]
        _check_ends(answers, questions, starts, ends, problems)
    order = [next(iter(ends), len(cards) - 1)]
    while (after := following[order[-1]]) != order[0] and len(order) < len(cards):
        order.append(after)
    if len(order) < len(cards) and not problems.has_errors:
        left = next(card for n, card in enumerate(cards) if n not in order)
        closes = f"these cards close after {len(order)} of {len(cards)}"
        message = f"{closes}, so {left.named} is never reached"
        mend = f"swap this question with the one in {left.named}."
        problems.error("loop-splits", message, questions[order[-1]].place, mend)
    return [
        Row(
            cards[n].id,
            cards[n].place,
            {entry.question: questions[n], entry.answer: answers[following[n]]},
            values={ENDS: n in ends},
        )
        for n in order
    ]


def _bare(side: Side, headings: Sequence[str]) -> Side:
    """Without the words that the card prints anyway."""
    opening = "|".join(map(re.escape, headings))
    text = re.sub(rf"(?i)^¿?(?:{opening})(?:\s*(?:[:…]|\.\.\.)\s*|\s+)(?=\S)", "", side.text or "")
    return replace(side, text=cell_text(text, side.place)) if text else side


def _says(side: Side, words: Sequence[str]) -> bool:
    return folded(side.text or "") in map(folded, words)


def _by_name(
    cards: Sequence[Row],
    answers: list[Side],
    questions: list[Side],
    marked: tuple[list[int], list[int]],
    problems: Problems,
) -> list[int] | None:
    """If the questions just name other cards, as in `Who has 7?`: where each one leads."""

    def name(side: Side) -> tuple[str, str]:
        return side.look[0].casefold().strip("?¿؟!. "), side.look[1]

    holders = {name(side): n for n, side in enumerate(answers)}
    found = [holders.get(name(side)) for side in questions]
    if 4 * sum(n is not None for n in found) < 3 * (len(cards) - len(marked[1])) or not holders:
        return None
    if all(n is None for n in found):
        return None
    for start, end in zip(*marked, strict=False):
        found[end] = start
    for side in (side for side, n in zip(questions, found, strict=True) if n is None):
        mend = "correct its spelling, or add the card that has it."
        problems.error("loop-splits", f"no card has {side.quoted}", side.place, mend)
    return [n or 0 for n in found]


def _check_ends(
    answers: list[Side],
    questions: list[Side],
    starts: list[int],
    ends: list[int],
    problems: Problems,
) -> None:
    mend = "put the cards in the order of play, with one start in the first row and one end last."
    for n in ends:
        if (n + 1) % len(answers) not in starts[:1]:
            message = f"the loop ends at {questions[n].quoted}, and no start follows it"
            problems.error("loop-splits", message, questions[n].place, mend)
    for n in starts if not problems.has_errors else ():
        if (n - 1) % len(answers) not in ends:
            message = f"no question leads to {answers[n].quoted}, and no end comes before it"
            problems.error("loop-splits", message, answers[n].place, mend)
