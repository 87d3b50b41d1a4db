"""Chemical formulas and equations, written as for mhchem's `\\ce`, turned into plain LaTeX."""

import re

from deckgen.typeset.errors import BadFormula

_ARROWS = {
    "<-->": "xrightleftarrows",
    "<=>": "xrightleftharpoons",
    "<->": "xleftrightarrow",
    "->": "xrightarrow",
    "<-": "xleftarrow",
    "→": "xrightarrow",
    "⟶": "xrightarrow",
    "⇌": "xrightleftharpoons",
}
_BONDS = {"-": "{-}", "1": "{-}", "=": "{=}", "2": "{=}", "#": "{≡}", "3": "{≡}", "≡": "{≡}"}
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_LABEL = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_SCRIPT = rf"{_GROUP}|\$[^$]*\$|\\[a-zA-Z]+"
_SPECIES_END = r"(?=$|[\s)\],;/}]|\([a-z]{1,3}\)|->|<[-=])"
_LEFT_SCRIPT = rf"{_SCRIPT}|[-+]?\d+|[A-Za-z]"
# Where a species starts, a number is an amount and scripts are an isotope's.
_AT_START = re.compile(
    rf"""
    (?P<gas> (?:\^|\(\^\)) (?=\s|$) ) | (?P<solid> (?:v|\(v\)) (?=\s|$) )
    | (?P<operator> [-+=<>] (?=\s|$) | \+ )
    | (?P<fraction> \d+/\d+ | \(\d+/\d+\) )
    | (?P<amount> -?\d+(?:[.,]\d+)? | [nxyz](?=[A-Z]) )
    | (?P<isotope> (?: [_^] (?:{_LEFT_SCRIPT}) ){{1,2}} )
    | (?P<ion> [A-Z][a-z]? [2-7] [-+] {_SPECIES_END} )
    """,
    re.VERBOSE,
)
_ANYWHERE = re.compile(
    rf"""
    (?P<space> \s+ )
    | (?P<unequal> <=>> | <<=> )
    | (?P<arrow> (?:{"|".join(_ARROWS)}) (?:{_LABEL}){{0,2}} )
    | (?P<maths> \$[^$]*\$ )
    | (?P<bond> \\bond{_GROUP} )
    | (?P<command> \\(?:[a-zA-Z]+|.) (?:{_GROUP})* )
    | (?P<text> {_GROUP} )
    | (?P<above> \^ (?: {_SCRIPT} | \d*[.*]?[-+−](?!>) | \d+ | [IVX]+ | [.*a-z] ) )
    | (?P<below> _ (?: {_SCRIPT} | \d+ | \([a-z]+\) | [a-z] ) | (?<=[)\]]) [nxm] \b )
    | (?P<charge> (?: (?<=\])\d )? [-+−]+ {_SPECIES_END} )
    | (?P<run_together> \d\d [-+] {_SPECIES_END} )
    | (?P<count> \d+ (?:\.\d+(?![\d]*H2O))? )
    | (?P<dot> [*·•] | \.(?=\s*[\dA-Znx]) )
    | (?P<letters> [^\W\d_]+ )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_SEPARATORS = ("space", "operator", "arrow", "dot")
_FORM_CHAINS = ("H", "I", "F", "Cl", "Br", "C")  # I3- is three atoms, where Fe3+ is one.


def chemistry_as_latex(source: str) -> str:
    source = source.strip()
    parts: list[tuple[str, str]] = []
    position = 0
    while position < len(source):
        at_start = not parts or parts[-1][0] in (*_SEPARATORS, "amount", "fraction")
        match = at_start and _AT_START.match(source, position)
        match = match or _ANYWHERE.match(source, position)
        assert match and match.lastgroup
        kind, position = match.lastgroup, match.end()
        if match[0] == "+" and kind == "other":
            kind = "operator"
        latex = _latex(kind, match[0], source[position : position + 2])
        if kind == "space" and parts[-1][0] in _SEPARATORS:
            continue
        if kind in (*_SEPARATORS, "gas", "solid") and parts and parts[-1][0] == "space":
            parts.pop()
        parts.append((kind, latex))
    return "".join(latex for _, latex in parts)


def units_as_latex(source: str) -> str:
    """A quantity, as for `\\pu`: 1.2e3 kJ mol-1."""
    source = re.sub(r"(?<=\d)[eE]([-+]?\d+)", r"\\times10^{\1}", source.strip())
    source = re.sub(r"(?<!\\times)(?<=[a-zA-Z])\^?(-?\d+)", r"^{\1}", source)
    source = re.sub(r"\s+", r"\\,", re.sub(r"(?<=[a-zA-Z}])[.*]", "{⋅}", source))
    return rf"\mathrm{{{source}}}"


def _latex(kind: str, text: str, following: str) -> str:
    gap = r"\," if following[:1].isalpha() or following[:1] in ("(", "[", "^") else ""
    match kind:
        case "space":
            return r"\ "
        case "gas" | "solid":
            return r"\,{↑}" if kind == "gas" else r"\,{↓}"
        case "arrow":
            arrow = text.partition("[")[0]
            labels = [chemistry_as_latex(each[1:-1]) for each in re.findall(_LABEL, text)]
            above, below = [*labels, "", ""][:2]
            return rf"\{_ARROWS[arrow]}[{{{below}}}]{{{above}}}"
        case "fraction":
            return r"\tfrac{{{}}}{{{}}}".format(*text.strip("()").split("/")) + gap
        case "amount":
            return text + gap
        case "isotope":
            found = dict(re.findall(rf"([_^])({_LEFT_SCRIPT})", text))
            above, below = (_script(found.get(mark, "")) for mark in "^_")
            return rf"\prescript{{{above}}}{{{below}}}{{}}"
        case "ion":
            return _ion(text[:-2], *text[-2:])
        case "above" | "charge":
            return f"{{}}^{{{_script(text.removeprefix('^'))}}}"
        case "below" | "count":
            return f"{{}}_{{{_script(text.removeprefix('_'))}}}"
        case "maths":
            return f"{{{text[1:-1]}}}"
        case "text":
            return rf"\text{text}"
        case "letters":
            return rf"\mathrm{{{text}}}"
        case "dot":
            return r"\,{⋅}\,"
        case "bond" if text[6:-1] in _BONDS:
            return _BONDS[text[6:-1]]
        case "bond" | "unequal":
            raise BadFormula(f"`{text}` cannot be drawn", "use -, = or # for a bond, and <=>.")
        case "run_together":
            mend = f"put ^ before the charge, as in {text[0]}^{text[1:]}."
            raise BadFormula(f"`{text}` runs a count and a charge together", mend)
        case "other" if text == "-" and following.isalpha() and following.islower():
            return r"\text{-}"
        case "other":
            return _BONDS.get(text, text)
    return f"{text} "


def _ion(element: str, number: str, sign: str) -> str:
    if element in ("N", "O"):
        mend = f"write {element}^{number}{sign} for one atom, or {element}{number}^{sign}."
        raise BadFormula(f"`{element}{number}{sign}` could be either of two ions", mend)
    scripts = f"_{number}{{}}^{sign}" if element in _FORM_CHAINS else f"^{{{number}{sign}}}"
    return rf"\mathrm{{{element}}}{scripts}"


def _script(text: str) -> str:
    text = text[1:-1] if text.startswith("{") else text
    if "$" in text or re.fullmatch(r"\d*[nxym]([-+]\d*)?", text):
        return text.replace("$", "")
    return r"\mathrm{" + re.sub(r"\*|\.(?!\d)", "∙", text) + "}"
