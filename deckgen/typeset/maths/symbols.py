"""The vocabulary of LaTeX that we know: signs, functions, accents, alphabets and spaces."""

import unicodedata
from typing import Literal

# TeX's classes of atom, which decide the space between neighbours.
AtomKind = Literal["ord", "op", "bin", "rel", "open", "close", "punct", "inner", "space"]


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return {f"\\{name}": sign for name, sign in zip(words[::2], words[1::2], strict=True)}


_ORDINARY = _table("""
    alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι
    kappa κ lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ
    upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ
    Upsilon Υ Phi Φ Psi Ψ Omega Ω infty ∞ partial ∂ nabla ∇ hbar ℏ ell ℓ Re ℜ Im ℑ aleph ℵ wp ℘
    emptyset ∅ varnothing ∅ forall ∀ exists ∃ nexists ∄ neg ¬ lnot ¬ angle ∠ measuredangle ∡
    triangle △ square □ Box □ blacksquare ■ bigcirc ◯ lozenge ◊ degree ° prime ′ top ⊤ bot ⊥ surd √
    vdots ⋮ ddots ⋱ backslash \\ vert | Vert ‖ | ‖ % % $ $ # # & & _ _ pounds £ euro € yen ¥
    checkmark ✓ complement ∁ imath ı jmath ȷ AA Å permil ‰ clubsuit ♣ diamondsuit ♢ heartsuit ♡
    spadesuit ♠ textdegree ° sharp ♯ flat ♭ natural ♮ R ℝ N ℕ Z ℤ Q ℚ C ℂ
""")
_BINARY = _table("""
    pm ± mp ∓ times × div ÷ cdot ⋅ ast ∗ star ⋆ circ ∘ bullet ∙ cap ∩ cup ∪ setminus ∖ wedge ∧
    land ∧ vee ∨ lor ∨ oplus ⊕ ominus ⊖ otimes ⊗ odot ⊙ diamond ⋄ dagger † ddagger ‡
""")
_RELATIONS = _table("""
    le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ leqq ≦ geqq ≧ lt < gt > ne ≠ neq ≠ ll ≪ gg ≫
    nleq ≰ ngeq ≱ nless ≮ ngtr ≯ lesssim ≲ gtrsim ≳ approx ≈ sim ∼ simeq ≃ cong ≅ ncong ≇ equiv ≡
    propto ∝ doteq ≐ triangleq ≜ coloneqq ≔ in ∈ notin ∉ ni ∋ subset ⊂ supset ⊃ subseteq ⊆
    supseteq ⊇ subsetneq ⊊ nsubseteq ⊈ perp ⟂ parallel ∥ nparallel ∦ mid ∣ nmid ∤ prec ≺ succ ≻
    vdash ⊢ models ⊨ therefore ∴ because ∵ to → rightarrow → leftarrow ← gets ← leftrightarrow ↔
    Rightarrow ⇒ Leftarrow ⇐ Leftrightarrow ⇔ longrightarrow ⟶ longleftarrow ⟵
    longleftrightarrow ⟷ Longrightarrow ⟹ Longleftarrow ⟸ Longleftrightarrow ⟺ implies ⟹
    impliedby ⟸ iff ⟺ mapsto ↦ longmapsto ⟼ uparrow ↑ downarrow ↓ updownarrow ↕ Uparrow ⇑
    Downarrow ⇓ nearrow ↗ searrow ↘ nwarrow ↖ swarrow ↙ hookrightarrow ↪ rightleftharpoons ⇌
    leftrightharpoons ⇋ rightleftarrows ⇄
""")
_OPENING = _table("{ { lbrace { lbrack [ langle ⟨ lfloor ⌊ lceil ⌈ lvert | lVert ‖")
_CLOSING = _table("} } rbrace } rbrack ] rangle ⟩ rfloor ⌋ rceil ⌉ rvert | rVert ‖")
_LARGE = _table("""
    sum ∑ prod ∏ coprod ∐ bigcup ⋃ bigcap ⋂ bigvee ⋁ bigwedge ⋀ bigoplus ⨁ bigotimes ⨂
    int ∫ iint ∬ iiint ∭ oint ∮
""")
_CLASSES: dict[AtomKind, dict[str, str]] = {
    "ord": _ORDINARY,
    "bin": _BINARY | {"+": "+", "-": "−", "–": "−", "*": "∗", "·": "⋅"},
    "rel": _RELATIONS | {"=": "=", ":": ":", "->": "→"},
    "open": _OPENING | {"(": "("},
    "close": _CLOSING | {")": ")", "!": "!", "?": "?"},
    "op": _LARGE,
    "punct": {",": ",", ";": ";", "\\colon": ":"},
    "inner": _table("ldots … dots … dotsc … cdots ⋯ dotsb ⋯"),
}
# A sign may be named, or typed as itself.
SIGNS: dict[str, tuple[str, AtomKind]] = {
    key: (sign, kind)
    for kind, table in _CLASSES.items()
    for name, sign in table.items()
    for key in (name, sign)
} | {"|": ("|", "ord"), "‖": ("‖", "ord"), ":": (":", "rel")}
INTEGRALS = "∫∬∭∮"
DELIMITERS = "()[]{}⟨⟩⌊⌋⌈⌉|‖/\\↑↓"

WITH_LIMITS = frozenset(
    f"\\{name}" for name in ("lim", "limsup", "liminf", "max", "min", "sup", "inf", "det", "gcd")
)
FUNCTIONS = WITH_LIMITS | {
    f"\\{name}"
    for names in (
        "sin cos tan cot sec csc cosec sen tg arcsin arccos arctan arccot sinh cosh tanh coth",
        "log ln lg exp arg deg dim ker hom Pr lcm",
    )
    for name in names.split()
}
ACCENTS = _table("""
    hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 vec \u20d7 dot \u0307 ddot \u0308
    acute \u0301 grave \u0300 check \u030c breve \u0306 mathring \u030a bar \u0304
    overparen \u23dc overarc \u23dc
""")
OVER_ARROWS = _table("overrightarrow → overleftarrow ← overleftrightarrow ↔")
LONG_ARROWS = _table("""
    xrightarrow → xleftarrow ← xleftrightarrow ↔ xrightleftharpoons ⇌ xrightleftarrows ⇄
    xRightarrow ⇒
""")
# In thousandths of an em.
SPACES = {"\\,": 167, "\\:": 222, "\\>": 222, "\\;": 278, "\\!": -167, "\\ ": 260, "~": 260}
SPACES |= {"\\thinspace": 167, "\\enspace": 500, "\\quad": 1000, "\\qquad": 2000, "\\space": 260}

# As Unicode names them. Upright letters are the ordinary ones.
ALPHABETS = {
    **dict.fromkeys(("\\mathrm", "\\mathsf", "\\rm"), ""),
    **dict.fromkeys(("\\mathbf", "\\bf"), "BOLD"),
    **dict.fromkeys(("\\boldsymbol", "\\bm"), "BOLD ITALIC"),
    **dict.fromkeys(("\\mathcal", "\\mathscr"), "SCRIPT"),
    **dict.fromkeys(("\\mathit", "\\it"), "ITALIC"),
    "\\mathbb": "DOUBLE-STRUCK",
    "\\mathfrak": "FRAKTUR",
    "\\mathtt": "MONOSPACE",
}
_VARIANT_LETTERS = {"ϵ": "𝜖", "ϑ": "𝜗", "ϕ": "𝜙", "ϖ": "𝜛", "ϱ": "𝜚", "h": "ℎ"}


def in_alphabet(character: str, alphabet: str) -> str:
    """The character's form in an alphabet, if it has one."""
    if alphabet == "ITALIC" and character in _VARIANT_LETTERS:
        return _VARIANT_LETTERS[character]
    if not alphabet or (alphabet == "ITALIC" and "Α" <= character <= "Ω"):
        return character
    words = unicodedata.name(character, "").split()
    name = " ".join(word for word in words if word not in ("LATIN", "GREEK", "LETTER"))
    # Letters that Unicode had before its mathematical alphabets, such as ℝ, kept their names.
    for prefix in (f"MATHEMATICAL {alphabet}", alphabet.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{prefix} {name}")
        except KeyError:
            continue
    return character
