"""A formula on one line of ordinary characters, which a screen reader says in any language."""

import re
from collections import deque

from deckgen.typeset.maths import symbols

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
_SCRIPTS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "_": "₀₁₂₃₄₅₆₇₈₉₊₋"}
_SCRIPTED = "0123456789+−"
_SIGNS = {"-": "−", "&": " ", "\\\\": "; ", "\\over": "/", "\\not": "¬"}
_SILENT = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?|\w+style|(no)?limits|operatorname)")
_SILENT_ARGUMENT = ("\\begin", "\\end", "\\color", "\\textcolor", "\\hspace", "\\phantom")
_VERBATIM = re.compile(r"\\(ce|pu|mbox|text(rm|sf|normal|bf|it)?)")
_SIMPLE = re.compile(r"[\d.,]+|\w|\([^()]*\)")


def linear(source: str) -> str:
    """`source` is LaTeX that has been set without a fault."""
    return " ".join(_row(deque(_TOKEN.findall(source))).split()) or source


def _row(tokens: deque[str], end: str = "}") -> str:
    parts = []
    while tokens and (token := tokens.popleft()) != end:
        parts.append(_part(token, tokens))
    return "".join(parts)


def _part(token: str, tokens: deque[str]) -> str:
    if token == "{":
        return _row(tokens)
    if token in _SCRIPTS:
        return _script(token, _argument(tokens))
    if token.endswith("frac"):
        return f" {_bracketed(_argument(tokens))}/{_bracketed(_argument(tokens))} "
    if token.endswith("binom"):
        return f"C({_argument(tokens)}, {_argument(tokens)})"
    if token == "\\sqrt":
        has_degree = bool(tokens) and tokens[0] == "[" and tokens.popleft()
        degree = _script("^", _row(tokens, "]")) if has_degree else ""
        return f" {degree}√{_bracketed(_argument(tokens))} "
    if _VERBATIM.fullmatch(token):
        return _verbatim(tokens)
    if token in _SILENT_ARGUMENT:
        _verbatim(tokens)
        return " "
    if token in symbols.SPACES or token in symbols.ALPHABETS or _SILENT.fullmatch(token):
        return " " * (token in symbols.SPACES)
    sign = _SIGNS.get(token) or symbols.SIGNS.get(token, (token,))[0]
    return f" {sign[1:]} " if sign.startswith("\\") and sign[1:] else sign


def _argument(tokens: deque[str]) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _part(tokens.popleft(), tokens).strip() if tokens else ""


def _verbatim(tokens: deque[str]) -> str:
    text, depth = "", 0
    while tokens:
        token = tokens.popleft()
        depth += {"{": 1, "}": -1}.get(token, 0)
        if token == "}" and not depth:
            break
        text += "" if token in "{}$" else token.removeprefix("\\")
    return text.replace("<=>", "⇌").replace("->", "→")


def _script(mark: str, text: str) -> str:
    if text == "∘":
        return "°"
    if set(text) <= set(_SCRIPTED):
        return text.translate(str.maketrans(_SCRIPTED, _SCRIPTS[mark]))
    return f"{mark}{_bracketed(text)} "


def _bracketed(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"
