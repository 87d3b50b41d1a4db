"""A formula's text becomes a syntax tree. Jinja only parses it; nothing is ever evaluated."""

import re
from collections.abc import Collection, Iterable

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from deckgen.source.schema import Invalid

MAX_LENGTH = 1000
MAX_DEPTH = 30

_ENVIRONMENT = Environment()
_WORD = re.compile(r"""'[^']*'|"[^"]*"|[^\s.,()\[\]+*/%<>=!|&~:]+""")
_HINTS = {
    r"(?<![=!<>])=(?!=)": "compare with `==`, not `=`.",
    r"\bis\s+(not\s+)?\d": "compare numbers with `==` or `!=`.",
    r"&": "write `and`.",
    r"\|": "write `or`.",
    r"!(?!=)": "write `not`.",
    r"[≥≤≠]|=>|=<": "write `>=`, `<=` or `!=`.",
    r"[{}]": "leave out the braces: they are only for text.",
}


class _Parser(Parser):
    def parse_math1(self) -> nodes.Expr:
        """`1 to 6` binds more loosely than a sum, and more tightly than a comparison."""
        first = super().parse_math1()
        if self.stream.skip_if("name:to"):
            return nodes.Slice(first, super().parse_math1(), None)
        return first


def parse(text: str, names: Collection[str]) -> nodes.Node:
    """`names` are those that the deck declares, which may have hyphens: `rapid-growth`."""
    if len(text) > MAX_LENGTH:
        raise _too_complex(f"longer than the limit of {MAX_LENGTH} characters")
    aliases: dict[str, str] = {}

    def alias(match: re.Match[str]) -> str:
        sign, word = ("-", match[0][1:]) if match[0].startswith("-") else ("", match[0])
        if word.isdigit() or word not in names:
            return match[0]
        return sign + aliases.setdefault(word, f"_name{len(aliases)}")

    try:
        parser = _Parser(_ENVIRONMENT, _WORD.sub(alias, text), state="variable")
        tree = parser.parse_expression()
        if not parser.stream.eos:
            raise _unreadable(text)
    except TemplateSyntaxError:
        raise _unreadable(text) from None
    except RecursionError:
        raise _too_complex("nested too deeply") from None
    _restore([tree], {short: word for word, short in aliases.items()}, 0)
    return tree


def _restore(trees: Iterable[nodes.Node], words: dict[str, str], depth: int) -> None:
    for tree in trees:
        if depth > MAX_DEPTH:
            raise _too_complex(f"nested more than the limit of {MAX_DEPTH} levels deep")
        if isinstance(tree, nodes.Name | nodes.Test):
            tree.name = words.get(tree.name, tree.name)
        elif isinstance(tree, nodes.Getattr):
            tree.attr = words.get(tree.attr, tree.attr)
        _restore(tree.iter_child_nodes(), words, depth + 1)


def _unreadable(text: str) -> Invalid:
    mend = next((hint for pattern, hint in _HINTS.items() if re.search(pattern, text)), None)
    if text.count("(") != text.count(")"):
        mend = "close each bracket; inside { } or [ ], put a formula with commas in quotes."
    example = "write a formula such as `count(me.hand) >= 3`."
    return Invalid(f"`{text}` cannot be read as a formula", mend or example)


def _too_complex(how: str) -> Invalid:
    return Invalid(f"this formula is {how}", "work out parts of it first, with `let`.")
