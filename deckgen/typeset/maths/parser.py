"""Reading LaTeX into atoms. Whatever is not understood is an error, and is never printed."""

import re
import unicodedata
from collections.abc import Container
from functools import partial

from deckgen.diagnostics import suggest
from deckgen.pdf.colors import parse_color
from deckgen.typeset.errors import BadFormula
from deckgen.typeset.maths import layout, symbols
from deckgen.typeset.maths.chemistry import chemistry_as_latex, units_as_latex
from deckgen.typeset.maths.layout import DISPLAY, SCRIPT, SMALLEST, TEXT, Atom

MAX_DEPTH = 40
# A comma between two digits belongs to the number.
_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|->|(?<=\d),\d|\S[\u0300-\u036f]*|$)", re.DOTALL)
_DEGREE = re.compile(r"\s*(\\circ(?![a-zA-Z])|\{\s*\\circ\s*\})")
_FOREIGN_WORD = re.compile(r"[^\x00-\x7f]+(?: +[^\x00-\x7f]+)*")
_ENDS = ("", "}", "&", "\\\\", "\\right", "\\middle", "\\end")
_SCRIPT_MARKS = ("^", "_", "'", "’")
_LEVELS = {"\\displaystyle": DISPLAY, "\\textstyle": TEXT, "\\scriptstyle": SCRIPT}
_FRACTIONS = {"\\frac": None, "\\dfrac": DISPLAY, "\\cfrac": DISPLAY, "\\tfrac": TEXT}
_BINOMIALS = {"\\binom": None, "\\dbinom": DISPLAY, "\\tbinom": TEXT}
_TEXTS = ("\\text", "\\textrm", "\\textsf", "\\textnormal", "\\mbox", "\\textbf", "\\textit")
_SIZES = {"big": 1100, "Big": 1600, "bigg": 2100, "Bigg": 2800}
_SIDES: dict[str, symbols.AtomKind] = {"": "ord", "l": "open", "r": "close", "m": "rel"}
_BIG = {f"\\{size}{side}": (_SIZES[size], _SIDES[side]) for size in _SIZES for side in _SIDES}
_WRAPPERS = {
    "\\overline": partial(layout.spanned, "", True),
    "\\underline": partial(layout.spanned, "", False),
    "\\overbrace": partial(layout.spanned, "⏞", True),
    "\\underbrace": partial(layout.spanned, "⏟", False),
    "\\boxed": partial(layout.boxed),
    "\\cancel": partial(layout.cancelled),
    "\\phantom": partial(layout.phantom),
    **{name: partial(layout.accent, mark) for name, mark in symbols.ACCENTS.items()},
    **{name: partial(layout.spanned, sign, True) for name, sign in symbols.OVER_ARROWS.items()},
}
# An environment's brackets, its columns, the gaps after them, and the level of its cells.
_MATRICES = {"": ("", ""), "p": "()", "b": "[]", "B": "{}", "v": "||", "V": "‖‖"}
_ENVIRONMENTS = {
    **{f"{name}matrix": (signs, "c", (800,), TEXT) for name, signs in _MATRICES.items()},
    "array": (("", ""), "c", (800,), TEXT),
    "cases": (("{", ""), "l", (900,), TEXT),
    **dict.fromkeys(("aligned", "align", "split"), (("", ""), "rl", (0, 900), DISPLAY)),
    **dict.fromkeys(("gathered", "gather", "equation"), (("", ""), "c", (900,), DISPLAY)),
}
_KNOWN = [
    *(name for name in symbols.SIGNS if name[1:].isalpha()),
    *(*symbols.FUNCTIONS, *symbols.ALPHABETS, *symbols.LONG_ARROWS, *_FRACTIONS, *_BINOMIALS),
    *(*_TEXTS, *_WRAPPERS, "\\sqrt", "\\left", "\\right", "\\begin", "\\end", "\\ce"),
]
_EMPTY = Atom("ord", partial(layout.space, 0))


def group(atoms: list[Atom], kind: symbols.AtomKind = "ord") -> Atom:
    is_letter = len(atoms) == 1 and atoms[0].is_letter
    return Atom(kind, partial(layout.row, atoms), is_letter=is_letter)


class LatexParser:
    def __init__(self, source: str, depth: int = 0) -> None:
        self._source, self._depth = source, depth
        self._position = 0
        self._alphabet = "ITALIC"

    def formula(self) -> list[Atom]:
        rows = self._rows(aligned=False)
        self._expect("")
        if len(rows) == 1:
            return rows[0][0]
        lines = [[group(cell) for cell in each] for each in rows]
        return [Atom("ord", partial(layout.grid, lines, "c", (0,), DISPLAY))]

    def _peek(self) -> str:
        return self._match()[1]

    def _take(self) -> str:
        match = self._match()
        self._position = match.end()
        return match[1]

    def _match(self) -> re.Match[str]:
        match = _TOKEN.match(self._source, self._position)
        assert match
        return match

    def _expect(self, wanted: str) -> None:
        found = self._take()
        if found == wanted:
            return
        if wanted:
            raise BadFormula(f"a `{wanted}` is missing", f"add the `{wanted}`.")
        if found in ("}", "&"):
            raise BadFormula(f"a `{found}` is out of place", f"remove it, or write \\{found}.")
        partner = "\\begin" if found == "\\end" else "\\left"
        raise BadFormula(f"`{found}` has no `{partner}`", f"add the `{partner}`, or remove it.")

    def _rows(self, aligned: bool) -> list[list[list[Atom]]]:
        rows = [[self._list()]]
        while self._peek() == "\\\\" or (aligned and self._peek() == "&"):
            if self._take() == "&":
                rows[-1].append(self._list())
                continue
            if gap := re.match(r"\[[\d.]+ ?(pt|mm|ex|em)\]", self._source[self._position :]):
                self._position += gap.end()
            rows.append([self._list()])
        return rows[:-1] if len(rows) > 1 and rows[-1] == [[]] else rows

    def _list(self, ends: Container[str] = _ENDS) -> list[Atom]:
        """Atoms up to the end of a group, a cell or the formula."""
        self._descend(1)
        alphabet, atoms = self._alphabet, list[Atom]()
        stacked = 0
        while (token := self._peek()) not in ends:
            stacked = stacked + 1 if token in (*_SCRIPT_MARKS, "\\limits", "\\nolimits") else 0
            if stacked > 3:
                raise BadFormula(f"a `{token}` follows another", "group them with braces.")
            if token in _SCRIPT_MARKS:
                atoms.append(self._scripts(atoms.pop() if atoms else _EMPTY))
            elif token in ("\\limits", "\\nolimits") and atoms:
                limits = SMALLEST if self._take() == "\\limits" else -1
                atoms[-1] = atoms[-1]._replace(limits=limits)
            elif token in ("\\over", "\\choose"):
                is_ruled = self._take() == "\\over"
                atoms = [_fraction(group(atoms), group(self._list(ends)), is_ruled, None)]
            elif token in ("\\rm", "\\bf", "\\it"):
                self._alphabet = symbols.ALPHABETS[self._take()]
            elif token in _LEVELS:
                level = _LEVELS[self._take()]
                atoms += [_at_level(atom, level) for atom in self._list(ends)]
            elif token == "|" and self._source.startswith("|-", self._match().start(1)):
                is_closing = bool(atoms) and atoms[-1].kind in ("ord", "close")
                atoms.append(_sign(self._take(), "ord"))
                if not is_closing:  # |-3| has a sign in it, where |x|-3 is a subtraction.
                    atoms.append(group(self._atoms(self._take())))
            elif token == "\\color":
                color = self._color(self._take())
                atoms += [_colored(atom, color) for atom in self._list(ends)]
            else:
                atoms += self._atoms(self._take())
        self._alphabet = alphabet
        self._descend(-1)
        return atoms

    def _descend(self, step: int) -> None:
        self._depth += step
        if self._depth > MAX_DEPTH:
            raise BadFormula("its parts are nested too deeply", "split it into simpler formulas.")

    def _scripts(self, base: Atom) -> Atom:
        found: dict[str, Atom] = {}
        primes = 0
        while self._peek() in ("'", "’"):
            primes += len(self._take())
        if primes:
            base = group([base, *[_sign("′", "ord")] * primes], base.kind)._replace(is_letter=True)
        while (mark := self._peek()) in ("^", "_"):
            if mark in found:
                mend = f"group it with braces, as in x{mark}{{a{mark}b}}; write \\_ for a blank."
                raise BadFormula(f"a `{mark}` follows another", mend)
            self._take()
            if mark == "^" and (degree := _DEGREE.match(self._source, self._position)):
                self._position = degree.end()
                return group([base, _sign("°", "ord")])
            found[mark] = self._argument(mark)
        if not found:
            return base
        return Atom(base.kind, partial(layout.scripts, base, found.get("_"), found.get("^")))

    def _argument(self, command: str) -> Atom:
        if self._peek() in (*_ENDS, "^", "_"):
            example = "{1}{2}" if command in _FRACTIONS | _BINOMIALS else "{…}"
            mend = f"write it like {command}{example}."
            raise BadFormula(f"something is missing after `{command}`", mend)
        self._descend(1)
        atoms = self._atoms(self._take())
        self._descend(-1)
        return group(atoms)

    def _option(self) -> Atom | None:
        if self._peek() != "[":
            return None
        self._take()
        atoms = self._list((*_ENDS, "]"))
        self._expect("]")
        return group(atoms)

    def _verbatim(self, command: str) -> str:
        """An argument that is not maths."""
        if self._take() != "{":
            raise BadFormula(f"`{command}` needs braces", f"write it like {command}{{…}}.")
        start, depth = self._position, 1
        while depth:
            if not self._peek():
                self._expect("}")
            depth += {"{": 1, "}": -1}.get(self._take(), 0)
        return self._source[start : self._position - 1]

    def _inner(self, source: str) -> list[Atom]:
        return LatexParser(source, self._depth + 1).formula()

    def _atoms(self, token: str) -> list[Atom]:
        if token == "{":
            atoms = self._list()
            self._expect("}")
            return [group(atoms)]
        if token in ("\\ce", "\\pu"):
            translate = chemistry_as_latex if token == "\\ce" else units_as_latex
            return self._inner(translate(self._verbatim(token)))
        if token in ("\\bmod", "\\mod"):
            return self._inner(r"\;\text{mod}\;")
        if token == "\\pmod":
            return self._inner(rf"\;(\text{{mod}}\;{self._verbatim(token)})")
        if token in symbols.SPACES:
            return [Atom("space", partial(layout.space, symbols.SPACES[token]))]
        if token in symbols.SIGNS:
            sign, kind = symbols.SIGNS[token]
            return [_sign(symbols.in_alphabet(sign, self._alphabet), kind)]
        if token[0] == "\\":
            return [self._command(token)]
        if token[0] == ",":
            return [_sign(each, "ord") for each in token]
        if token.isalpha() and token >= "\u0400" and unicodedata.category(token) == "Lo":
            # Letters that join, or run from right to left, are shaped as words.
            word = _FOREIGN_WORD.match(self._source, self._position - 1)
            assert word
            self._position = word.end()
            return [Atom("ord", partial(layout.words, word[0], False, False))]
        return [
            _sign(symbols.in_alphabet(token, self._alphabet) if not token[1:] else token, "ord")
        ]

    def _command(self, name: str) -> Atom:
        argument = partial(self._argument, name)
        if name in _FRACTIONS or name in _BINOMIALS:
            level = (_FRACTIONS | _BINOMIALS)[name]
            return _fraction(argument(), argument(), name in _FRACTIONS, level)
        if name in _WRAPPERS:
            limits = SMALLEST if name.endswith("brace") else -1
            return Atom("ord", partial(_WRAPPERS[name], argument()), limits)
        if name in symbols.FUNCTIONS:
            limits = DISPLAY if name in symbols.WITH_LIMITS else -1
            return Atom("op", partial(layout.words, name[1:], False, False), limits, True)
        if name in symbols.ALPHABETS or name == "\\operatorname":
            outer, self._alphabet = self._alphabet, symbols.ALPHABETS.get(name, "")
            body, self._alphabet = argument(), outer
            return body._replace(kind="op" if name == "\\operatorname" else "ord", is_letter=True)
        if name in symbols.LONG_ARROWS:
            sign = symbols.LONG_ARROWS[name]
            return Atom("rel", partial(layout.labelled_arrow, sign, self._option(), argument()))
        if name in _TEXTS:
            return self._text(name)
        if name in _BIG:
            height, kind = _BIG[name]
            return Atom(kind, partial(layout.delimiter, self._delimiter(name), height))
        match name:
            case "\\sqrt":
                degree = self._option()
                return Atom("ord", partial(layout.root, argument(), degree))
            case "\\left":
                return self._fenced()
            case "\\begin":
                return self._environment(self._verbatim(name))
            case "\\overset" | "\\stackrel" | "\\underset":
                label, kind = argument(), symbols.SIGNS.get(self._sole_token(), ("", "ord"))[1]
                below, above = (label, None) if name == "\\underset" else (None, label)
                base = argument()._replace(limits=SMALLEST)
                return Atom(kind, partial(layout.scripts, base, below, above))
            case "\\prescript":
                above, below = argument(), argument()
                return group([Atom("ord", partial(layout.prescripts, below, above)), argument()])
            case "\\not":
                return Atom("rel", partial(layout.negated, argument()))
            case "\\textcolor":
                color = self._color(name)
                return _colored(argument(), color)
            case "\\hspace":
                return self._space(self._verbatim(name))
        mend = suggest(name, _KNOWN, "write it with the commands that docs/text.md lists")
        raise BadFormula(f"there is no command `{name}`", mend)

    def _sole_token(self) -> str:
        """What the next argument starts with."""
        match = _TOKEN.match(self._source[self._position :].lstrip("{ "))
        return match[1] if match else ""

    def _text(self, command: str) -> Atom:
        atoms = []
        for index, part in enumerate(re.split(r"(?<!\\)\$", self._verbatim(command))):
            if index % 2:
                atoms += self._inner(part)
                continue
            if inner := re.search(r"\\[a-zA-Z]+", part):
                mend = "close the braces of the text before it."
                raise BadFormula(f"`{inner[0]}` cannot stand inside `{command}`", mend)
            text = re.sub(r"\\[,;:]|[\s~]+", " ", part)
            text = re.sub(r"\\(.)|[{}]", r"\1", text).replace(" ", "\u00a0")
            bold, italic = command == "\\textbf", command == "\\textit"
            atoms.append(Atom("ord", partial(layout.words, text, bold, italic), is_letter=True))
        return group(atoms)

    def _color(self, command: str) -> str:
        name = self._verbatim(command).strip("{} ")
        if color := parse_color(name):
            return color
        raise BadFormula(f"there is no colour `{name}`", "write a name such as red, or #1a2b3c.")

    def _space(self, length: str) -> Atom:
        ems = {"em": 1, "ex": 0.5, "pt": 0.1, "mm": 0.285, "cm": 2.85}
        if not (match := re.fullmatch(rf"(\d{{0,3}}\.?\d+) ?({'|'.join(ems)})", length.strip())):
            raise BadFormula(f"`{length}` is not a length", "write it like \\hspace{2em}.")
        return Atom("space", partial(layout.space, 1000 * float(match[1]) * ems[match[2]]))

    def _delimiter(self, command: str) -> str:
        token = self._take()
        sign = {"<": "⟨", ">": "⟩"}.get(token) or symbols.SIGNS.get(token, (token,))[0]
        if token != "." and (len(sign) != 1 or sign not in symbols.DELIMITERS):
            mend = f"write it like {command}( or {command}\\{{, or {command}. for none."
            raise BadFormula(f"`{command}` needs a bracket after it", mend)
        return "" if token == "." else sign

    def _fenced(self) -> Atom:
        signs, parts = [self._delimiter("\\left")], [group(self._list())]
        while self._peek() == "\\middle":
            signs.append(self._delimiter(self._take()))
            parts.append(group(self._list()))
        self._expect("\\right")
        return Atom("ord", partial(layout.fenced, [*signs, self._delimiter("\\right")], parts))

    def _environment(self, name: str) -> Atom:
        if (key := name.strip("{}*")) not in _ENVIRONMENTS:
            mend = suggest(key, _ENVIRONMENTS, f"use one of: {', '.join(_ENVIRONMENTS)}")
            raise BadFormula(f"there is no environment `{name}`", mend)
        signs, columns, gaps, level = _ENVIRONMENTS[key]
        if key == "array":
            columns = self._verbatim("\\begin{array}").strip("{}").replace(" ", "")
            if not re.fullmatch("[lcr]+", columns):
                mend = "give only l, c or r for each column: lines cannot be drawn."
                raise BadFormula(f"an array cannot have the columns `{columns}`", mend)
        rows = self._rows(aligned=True)
        if self._take() != "\\end" or self._verbatim("\\end") != name:
            raise BadFormula(f"`\\begin{{{name}}}` has no end", f"add \\end{{{name}}}.")
        # In `a &= b`, the sign is spaced as if `a` stood in its cell.
        lead = [[], [_EMPTY] if gaps[0] == 0 else []]
        cells = [[group(lead[n % 2] + cell) for n, cell in enumerate(each)] for each in rows]
        body = Atom("ord", partial(layout.grid, cells, columns, gaps, level))
        return Atom("ord", partial(layout.fenced, signs, [body]))


def _sign(sign: str, kind: symbols.AtomKind) -> Atom:
    if kind == "op":
        limits = -1 if sign in symbols.INTEGRALS else DISPLAY
        return Atom(kind, partial(layout.large_operator, sign), limits)
    return Atom(kind, partial(layout.character, sign), is_letter=True)


def _fraction(above: Atom, below: Atom, is_ruled: bool, level: int | None) -> Atom:
    atom = Atom("ord", partial(layout.fraction, above, below, is_ruled))
    atom = atom if is_ruled else Atom("ord", partial(layout.fenced, "()", [atom]))
    return atom if level is None else _at_level(atom, level)


def _at_level(atom: Atom, level: int) -> Atom:
    return atom._replace(set=partial(layout.at_level, atom, level))


def _colored(atom: Atom, color: str) -> Atom:
    return atom._replace(set=partial(layout.colored, color, atom))
