"""Plain text as LaTeX that needs no package."""

import re
import unicodedata
from collections.abc import Iterable

from sparselimits.pipeline.page.notation import POWER, SUBSCRIPT

_TEXT = (
    {sign: "\\" + sign for sign in "_%&#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"|": r"\textbar{}", "<": r"\textless{}", ">": r"\textgreater{}", "`": r"\`{}", '"': "''"}
    | {"\N{NO-BREAK SPACE}": "~", "“": "``", "”": "''"}
)
_MATHS = dict(
    re.findall(
        r"(\S) (\S+)",
        r"""
        α \alpha  β \beta  γ \gamma  δ \delta  ε \varepsilon  ϵ \epsilon  ζ \zeta  η \eta  θ \theta
        ι \iota  κ \kappa  λ \lambda  μ \mu  µ \mu  ν \nu  ξ \xi  π \pi  ρ \rho  σ \sigma  τ \tau
        υ \upsilon  φ \varphi  ϕ \phi  χ \chi  ψ \psi  ω \omega  Γ \Gamma  Δ \Delta  Θ \Theta
        Λ \Lambda  Ξ \Xi  Π \Pi  Σ \Sigma  Φ \Phi  Ψ \Psi  Ω \Omega  ℓ \ell  ℝ \mathbf{R}
        − -  ± \pm  × \times  · \cdot  √ \surd  ∑ \sum  ∏ \prod  ∫ \int  ∂ \partial  ∇ \nabla
        ≤ \leq  ≥ \geq  ≠ \neq  ≈ \approx  ∼ \sim  ≡ \equiv  ∝ \propto  ≪ \ll  ≫ \gg  ∈ \in
        ⊂ \subset  ⊥ \perp  → \rightarrow  ← \leftarrow  ⇒ \Rightarrow  ∞ \infty  ‖ \Vert
        ⟨ \langle  ⟩ \rangle  ° {}^\circ  ′ {}^\prime  ½ \frac12  ¼ \frac14  ¾ \frac34
        """,
    )
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿʳᵖᵀ", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ"
_HAT = "\N{COMBINING CIRCUMFLEX ACCENT}"
# A Latin letter on its own is a variable, unless it is a word, a panel's "(b)" or part of "e.g.".
_VARIABLE = (
    r"(?<![A-Za-zÀ-ž'’_./\\-])(?![aAI]\b|(?<=(?<!\S)\()[a-h]\))[A-Za-z](?![A-Za-zÀ-ž]|\.\w)"
    r"|(?<=/)[A-Za-z](?![A-Za-zÀ-ž]|\.\w)"
)
_SIGN = f"(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)|(?P<hatted>.){_HAT}|(?P<sign>.)"
_NOTATION = f"{SUBSCRIPT.pattern}|{POWER.pattern}|(?P<variable>(?:{_VARIABLE})(?!{_HAT}))|{_SIGN}"


def literal(text: str) -> str:
    r"""Write text so that every character prints as itself.

    >>> print(literal("5% of my_law, δ₀"))
    5\% of my\_law, \ensuremath{\delta }\ensuremath{{}_{0}}
    """
    return _written(_SIGN, text)


def typeset(text: str) -> str:
    r"""Write prose as the page shows it, with x_y and x^y, and with its variables in italics.

    >>> print(typeset("E_MSE for N = 4"))
    \ensuremath{E_{\mathrm{MSE}}} for \ensuremath{N}~= 4
    """
    return _written(_NOTATION, re.sub(" (?=[=<>≤≥≈→] )", "\N{NO-BREAK SPACE}", text))


def maths(number: str) -> str:
    """Write a rounded number, such as −2 × 10⁻⁵, for use both in text and in maths."""
    # The inner braces make the number one symbol, so that it can be raised to a power.
    return rf"\ensuremath{{{{{_formula(number)}}}}}"


def shielded(lines: Iterable[str]) -> str:
    """Make a file of these lines, in a group that undoes the signs which babel makes active."""
    plain = "".join(rf"\catcode{ord(sign)} 12 " for sign in "!\"',-.:;<=>?`")
    return "\n".join([rf"\begingroup{plain}\catcode94 7 %", *lines, r"\endgroup"]) + "\n"


def warning(message: str) -> str:
    return rf"\PackageWarningNoLine{{sparselimits}}{{{message}}}%"


def _written(tokens: str, text: str) -> str:
    def token(found: re.Match[str]) -> str:
        if found["sign"] and found["sign"] not in _MATHS:
            return _character(found["sign"])
        return rf"\ensuremath{{{_symbol(found)}}}"

    one_paragraph = re.sub(r"[\0- \x7f]+", " ", unicodedata.normalize("NFC", text))
    written = re.sub(tokens, token, re.sub(r'(?<![^\s(])"(?=\w)', "“", one_paragraph))
    return re.sub("-(?=-)", "-{}", written)  # TeX would join two hyphens into a dash.


def _formula(text: str) -> str:
    return re.sub(_SIGN, _symbol, text)


def _symbol(found: re.Match[str]) -> str:
    """Write one token for maths mode."""
    parts = found.groupdict()
    if base := parts.get("base"):
        index = _formula(parts["index"])
        return _formula(base) + (rf"_{{\mathrm{{{index}}}}}" if len(index) > 1 else f"_{index}")
    if (exponent := parts.get("exponent") or parts.get("exponents")) is not None:
        return f"{{}}^{{{_formula(exponent)}}}"
    if small := parts["raised"] or parts["lowered"]:
        script = "^" if parts["raised"] else "_"
        return f"{{}}{script}{{{_formula(unicodedata.normalize('NFKC', small))}}}"
    if parts["hatted"]:
        return rf"\hat{{{_formula(parts['hatted'])}}}"
    if (sign := found[0]) in _MATHS:
        return re.sub(r"(\\[a-zA-Z]+)$", r"\1 ", _MATHS[sign])
    if sign == ",":
        return "{,}"  # A bare comma would be followed by a space.
    return sign if re.fullmatch(r"[A-Za-z0-9 ./()+=|]", sign) else rf"\mbox{{{_character(sign)}}}"


def _character(sign: str) -> str:
    """Write a character for text. pdflatex would stop at one that it lacks, so it prints a ?."""
    if sign.isascii() or sign in _TEXT:
        return _TEXT.get(sign, sign)
    return (
        rf"\ifdefined\Umathcode {sign}\else"
        rf"\ifcsname u8:\detokenize{{{sign}}}\endcsname {sign}\else ?\fi\fi{{}}"
    )
