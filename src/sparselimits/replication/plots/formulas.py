"""Typesetting the formulas in a table's plain text, such as "Pareto, s = 2.69".

Tables hold plain text, so that they read well in a spreadsheet. Their formulas are written here in
the part of TeX that both LaTeX and matplotlib's mathtext understand.
"""

import re

BREAK_EVEN = "p₀(x) = 2|x|/(x² + 1)³"
GENERALIZED_GAUSSIAN = "p_τ(x) ∝ exp(−|x|^τ)"
POWER_TAIL = "p_τ,s(x) ∝ (1 + |x|^τ)^(−s/τ)"

_SYMBOLS = {
    BREAK_EVEN: "p_0(x) = 2|x|/(x^2 + 1)^3",
    GENERALIZED_GAUSSIAN: r"p_\tau(x) \propto \exp(-|x|^\tau)",
    POWER_TAIL: r"p_{\tau,s}(x) \propto (1 + |x|^\tau)^{-s/\tau}",
    "EX²": r"\mathrm{E}X^2",
    "EX⁴": r"\mathrm{E}X^4",
    "ℓ¹": r"\ell^1",
    "δ₀": r"\delta_0",
    "p₀": "p_0",
    "δ": r"\delta",
    "τ": r"\tau",
    "λ": r"\lambda",
    "∞": r"\infty",
    "≤": r"\leq",
}
_SYMBOL = "|".join(map(re.escape, _SYMBOLS))
_TERM = rf"(?:{_SYMBOL}|[A-Za-z]|-?\d+(?:\.\d+)?(?:e[+-]\d+)?)"
# A formula is a chain of relations, such as "0.02 < δ < 0.4", or a symbol on its own. It must not
# be part of a longer word, or follow a backslash, which would escape its dollar sign.
_FORMULA = re.compile(rf"(?<![\w.\\])({_TERM}(?: [=<>≤] {_TERM})+|{_SYMBOL})(?!\w)")


def split(text: str) -> list[str]:
    """Words and formulas by turns, starting with words."""
    return _FORMULA.split(text)


def typeset(text: object) -> str:
    """A label for matplotlib, in which the formulas are mathtext and all else stays as it is.

    >>> print(typeset("Power tail, τ = 4, s = 4.8"))
    Power tail, $\\tau = 4$, $s = 4.8$
    """
    return _FORMULA.sub(lambda formula: f"${as_tex(formula[0])}$", str(text).replace("$", r"\$"))


def as_tex(formula: str) -> str:
    formula = re.sub(r"e([+-]\d+)", lambda power: rf" \times 10^{{{int(power[1])}}}", formula)
    return re.sub(_SYMBOL, lambda symbol: _SYMBOLS[symbol[0]], formula)
