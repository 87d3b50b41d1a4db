"""Which cards to print, and for which table."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from deckgen.deck.model import Card, CardSet, Deck
from deckgen.diagnostics import suggest
from deckgen.sheets.options import MAX_TABLES, BadOptions, PrintOptions

MAX_REPRINTS = 999
MAX_PRINTED = 50_000  # Cards in one kit, for all its tables.

_REQUEST = re.compile(r"(?P<id>[^:@]+)(?::(?P<copies>\d{1,6}))?(?:@(?P<table>\d{1,6}))?")


class Copy(NamedTuple):
    """One printed card, and the table whose mark it bears."""

    card: Card
    table: int | None


def tables_of(options: PrintOptions) -> list[int | None]:
    """A single set needs no mark."""
    return list(range(1, options.tables + 1)) if options.tables > 1 else [None]


def check_tables(card_sets: Iterable[CardSet], options: PrintOptions) -> None:
    """Raises BadOptions if these sets, whole for every table, are too many to print or to box."""
    each = sum(card_set.count for card_set in card_sets)
    if each * options.tables > MAX_PRINTED:
        raise BadOptions(
            f"{options.tables} tables of {each:,} cards make {each * options.tables:,}, and the "
            f"limit for one kit is {MAX_PRINTED:,}. Use `--tables {MAX_PRINTED // each}` or "
            "fewer, and print the kit more than once."
        )


def whole_set(card_set: CardSet, table: int | None) -> list[Copy]:
    return [Copy(card, table) for card in card_set.cards for _ in range(card.copies)]


def reprints(deck: Deck, options: PrintOptions) -> list[Copy]:
    """Reads `ID`, `ID:COPIES`, `ID@TABLE` and `ID:COPIES@TABLE`. With no table, each gets one."""
    copies: list[Copy] = []
    for request in options.only:
        copies += _requested(request.strip(), deck, options)
        if len(copies) > MAX_PRINTED:
            raise BadOptions(
                f"`--only` asks for more than the limit of {MAX_PRINTED:,} cards in one kit. "
                "Ask for fewer cards, copies or tables."
            )
    return copies


def _requested(request: str, deck: Deck, options: PrintOptions) -> list[Copy]:
    found = _REQUEST.fullmatch(request)
    if not found:
        raise BadOptions(
            f"`--only` cannot read `{request}`. Write a card's id, with `:3` after it for three "
            f"copies and `@2` for table 2, as in `{deck.cards[0].id}:3@2`."
        )
    card = _card(found["id"], deck)
    copies = int(found["copies"] or 1)
    if not 1 <= copies <= MAX_REPRINTS:
        raise BadOptions(f"`{request}` asks for {copies} copies. Give from 1 to {MAX_REPRINTS}.")
    tables = tables_of(options)
    if found["table"]:
        table, last = int(found["table"]), options.tables if options.tables > 1 else MAX_TABLES
        if not 1 <= table <= last:
            raise BadOptions(f"`{request}` names table {table}. Give a table from 1 to {last}.")
        tables = [table]
    return [Copy(card, table) for table in tables for _ in range(copies)]


def _card(name: str, deck: Deck) -> Card:
    if name not in deck.by_id:
        raise BadOptions(f"This deck has no card `{name}`: {suggest(name, deck.by_id)}")
    if not deck.by_id[name].copies:
        raise BadOptions(f"The deck has no copies of `{name}`. Leave it out of `--only`.")
    return deck.by_id[name]
