"""Read a draft's Markdown into a tree of blocks, with the deck's text put back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING

from deckgen.booklet.draft import BOX_MARK, TEXT_MARK, BoxSpec, MarkdownDraft
from deckgen.booklet.record import TemplateFault
from deckgen.messages import outside_maths
from deckgen.typeset import Span, parse_markup

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MAX_DEPTH = 40


@dataclass(eq=False)
class MarkdownNode:
    """`tag` is as in HTML, or `box`."""

    tag: str
    children: list["MarkdownNode"] = field(default_factory=list)
    spans: tuple[Span, ...] = ()
    attributes: dict[str, str | int | float] = field(default_factory=dict)
    box: BoxSpec = field(default=BoxSpec("plain"))

    def walk(self) -> Iterator["MarkdownNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_tree(markdown: str, draft: MarkdownDraft) -> MarkdownNode:
    opened = [MarkdownNode("box")]
    for position, part in enumerate(BOX_MARK.split(markdown)):
        if position % 2 == 0:
            opened[-1].children += _blocks(part, draft.texts) if part.strip() else []
        elif part and int(part) < len(draft.boxes):
            _check_depth(len(opened))
            opened[-1].children.append(node := MarkdownNode("box", box=draft.boxes[int(part)]))
            opened.append(node)
        elif len(opened) > 1:
            opened.pop()
    return opened[0]


def _check_depth(depth: int) -> None:
    if depth > _MAX_DEPTH:
        message = "the booklet's lists or boxes are nested too deeply to print"
        raise TemplateFault(message, "nest less, or give a deep rule a `text:`.", "limit")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without indented code, a template may indent its lines as it likes.
    rules = ["heading", "list", "blockquote", "table", "hr", "emphasis", "escape", "newline"]
    return MarkdownIt("zero", {"maxNesting": _MAX_DEPTH + 5}).enable([*rules, "entity"])


def _blocks(markdown: str, texts: list[str]) -> list[MarkdownNode]:
    opened = [MarkdownNode("")]
    for token in _parser().parse(markdown):
        _check_depth(token.level)  # The parser drops whatever lies deeper than it can go.
        if token.type == "inline":
            opened[-1].spans = tuple(_spans(token.children or [], texts))
        elif token.nesting < 0:
            opened.pop()
        else:
            opened[-1].children.append(node := MarkdownNode(token.tag, attributes=token.attrs))
            opened += [node] * token.nesting
    return opened[0].children


def _spans(tokens: list["Token"], texts: list[str]) -> Iterator[Span]:
    depth = {"strong": 0, "em": 0}
    for token in tokens:
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "br":
            yield Span("\n" if token.type == "hardbreak" else " ")
        else:
            bold, italic = depth["strong"] > 0, depth["em"] > 0
            for span in _restored(token.content, texts):
                yield replace(span, bold=span.bold or bold, italic=span.italic or italic)


def _restored(content: str, texts: list[str]) -> Iterator[Span]:
    for position, part in enumerate(TEXT_MARK.split(content)):
        if position % 2 == 0:
            # Markdown has had its asterisks. Icons, subscripts and superscripts are still to read.
            yield from parse_markup(
                outside_maths(part, lambda words: re.sub(r"[\\*]", r"\\\g<0>", words))
            )
        elif int(part) < len(texts):
            yield from parse_markup(texts[int(part)])
