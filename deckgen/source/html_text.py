"""HTML in a cell becomes card markup."""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser

from deckgen.source.runs import StyledRun, as_markup

_BLOCKS = {"div", "p", "li", "ul", "ol", "tr", "table", "blockquote", "pre", "hr", "dt", "dd"}
_BLOCKS |= {"center", "h1", "h2", "h3", "h4", "h5", "h6"}
# Cards have no underline, so what is underlined stands out in bold.
_BOLD = {"b", "strong", "u", "mark", "th", "h1", "h2", "h3", "h4", "h5", "h6"}
_ITALIC = {"i", "em", "cite", "var"}
_STRUCK = {"s", "strike", "del"}
_UNSEEN = {"script", "style", "rp", "title"}
_EMPTY = {"br", "hr", "img", "wbr", "meta", "link", "input", "source", "col"}
_OTHERS = {"a", "span", "font", "sub", "sup", "code", "small", "big", "ruby", "rb", "rt", "rp"}
_KNOWN = _BLOCKS | _BOLD | _ITALIC | _STRUCK | _OTHERS | {"br", "img", "td", "tbody", "thead"}
# Strict, so that `a<b and c>d` and `List<String>` are not taken for tags.
_TAG = (
    rf"""</?(?:{"|".join(sorted(_KNOWN))})(?:\s+[\w-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*\s*/?>"""
)
_ENTITY = r"&#?\w{1,32};"
# These are slow to compile, so that is left until a cell needs them.
_HTML = rf"(?i)(?P<tag>{_TAG})|{_ENTITY}"
_HTML_OR_SIGN = rf"(?i)({_TAG}|{_ENTITY})|[<&]"
_MATHS = (
    r"(?s)\\\((?P<a>(?:(?!\\\().)+?)\\\)|\\\[(?P<b>(?:(?!\\\[).)+?)\\\]"
    r"|\[\$\$?\](?P<c>(?:(?!\[\$).)+?)\[/\$\$?\]"
    r"|<anki-mathjax[^<>]*>(?P<d>(?:(?!<anki-).)+?)</anki-mathjax>"
    r"|(?<![\\$])\$(?=\S)[^$<>]+(?<=\S)\$(?!\d)"
)
# No file's text has a null character, so it can keep the place of a formula.
_FORMULA = "\0"
_MAX_DEPTH = 100


@dataclass(frozen=True)
class HtmlText:
    markup: str
    pictures: list[str]
    has_struck_words: bool


def has_html(text: str) -> bool:
    return any(m["tag"] or html.unescape(m[0]) != m[0] for m in re.finditer(_HTML, text))


def read_html(text: str, is_all_html: bool) -> HtmlText:
    """Unless it `is_all_html`, as Anki's is, all but well-known tags stays as it was typed."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        spaced = re.sub(r"(?i)<br ?/?>|</?div>|&nbsp;", " ", _inline(found))
        formulas.append(html.unescape(re.sub(_TAG, "", spaced)))
        return _FORMULA

    if is_all_html:
        text = re.sub(r"(?s)<!--(?:(?!<!--).)*?-->", "", text)
    text = re.sub(_MATHS, set_aside, text)
    if is_all_html:
        text = re.sub(r"<(?![a-zA-Z/][^<>]*>)", "&lt;", text)
    else:
        text = re.sub(_HTML_OR_SIGN, lambda m: m[1] or html.escape(m[0]), text)
        text = text.replace("\n", "<br>")
    parser = _HtmlRuns(formulas, is_all_html)
    parser.feed(text)
    parser.close()
    lines = [line.strip() for line in as_markup(parser.runs).split("\n")]
    markup = re.sub(r"\n{3,}", "\n\n", re.sub("  +", " ", "\n".join(lines))).strip()
    return HtmlText(markup, parser.pictures, parser.has_struck_words)


def with_inline_maths(text: str) -> str:
    """Anki's several ways to mark a formula, as the one that cards have."""
    return re.sub(_MATHS, _inline, text)


def _inline(found: re.Match[str]) -> str:
    return rf"\({found[found.lastgroup].strip()}\)" if found.lastgroup else found[0]


class _HtmlRuns(HTMLParser):
    def __init__(self, formulas: list[str], is_all_html: bool) -> None:
        super().__init__()
        self.formulas, self.is_all_html = iter(formulas), is_all_html
        self.runs: list[StyledRun] = []
        self.pictures: list[str] = []
        self.has_struck_words = False
        self.open = [("", StyledRun(""))]
        # For each open list, its last number, or None if it has bullets.
        self.lists: list[int | None] = []
        self.is_line_empty = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        css = attributes.get("style", "").lower().replace(" ", "")
        if tag == "br" or (tag in _BLOCKS and not self.is_line_empty):
            self._add("\n")
        if tag == "img" and attributes.get("src"):
            self.pictures.append(attributes["src"])
        elif tag in ("ul", "ol"):
            self.lists.append(0 if tag == "ol" else None)
        elif tag == "li":
            self._start_item()
        elif tag in ("td", "th") and not self.is_line_empty:
            self._add(" | ")
        elif tag == "rt":
            self._add("(")
        self.has_struck_words |= tag in _STRUCK or "line-through" in css
        if tag not in _EMPTY and len(self.open) < _MAX_DEPTH:
            self.open.append((tag, _styled(self.open[-1][1], tag, css)))

    def _start_item(self) -> None:
        number = self.lists[-1] if self.lists else None
        if number is not None:
            self.lists[-1] = number + 1
        self._add("• " if number is None else f"{number + 1}. ")
        self.is_line_empty = True

    def handle_endtag(self, tag: str) -> None:
        tags = [name for name, _ in self.open]
        if tag not in tags:
            return
        del self.open[len(tags) - 1 - tags[::-1].index(tag) :]
        if tag in ("ul", "ol"):
            del self.lists[-1:]
        if tag == "rt":
            self._add(")")
        elif tag in _BLOCKS and not self.is_line_empty:
            self._add("\n")

    def handle_data(self, data: str) -> None:
        tags = {name for name, _ in self.open}
        if "pre" not in tags:
            data = re.sub(r"[ \t\n]+", " ", data)
        if self.is_all_html:
            data = re.sub(r"[*~^]|\\(?=[\\*~^:])", r"\\\g<0>", data)
        # Anki's editor writes most of its no-break spaces where a space was typed.
        data = re.sub(_FORMULA, lambda _: next(self.formulas), data.replace("\xa0", " "))
        if not tags & _UNSEEN:
            self.runs.append(self.open[-1][1]._replace(text=data))
            self.is_line_empty &= not data.strip()

    def _add(self, text: str) -> None:
        self.runs.append(StyledRun(text))
        self.is_line_empty = text == "\n"


def _styled(outer: StyledRun, tag: str, css: str) -> StyledRun:
    is_bold = tag in _BOLD or bool(re.search("font-weight:(bold|[6-9]00)|:underline", css))
    is_italic = tag in _ITALIC or "font-style:italic" in css
    shift = "^" if tag == "sup" or "align:super" in css else outer.shift
    shift = "~" if tag == "sub" or "align:sub" in css else shift
    return StyledRun("", outer.bold or is_bold, outer.italic or is_italic, shift)
