"""Typesetting the formulas in a table's plain text, such as "Pareto, s = 2.69".

Tables hold plain text, so that they read well in a spreadsheet. The functions here put each formula
between dollar signs, in the part of TeX that both LaTeX and matplotlib's mathtext understand.
"""

import re

_SYMBOLS = {
    "EX²": r"\mathrm{E}X^2",
    "EX⁴": r"\mathrm{E}X^4",
    "ℓ¹": r"\ell^1",
    "δ₀": r"\delta_0",
    "p₀": "p_0",
    "δ": r"\delta",
    "τ": r"\tau",
    "λ": r"\lambda",
    "∞": r"\infty",
}
_SYMBOL = "|".join(_SYMBOLS)
_TERM = rf"(?:{_SYMBOL}|[A-Za-z]|-?\d+(?:\.\d+)?(?:e[+-]\d+)?)"
# A formula is a chain of relations, such as "0.02 < δ < 0.4", or a symbol on its own. It must not
# be part of a longer word, or follow a backslash, which would escape its dollar sign.
_FORMULA = re.compile(rf"(?<![\w.\\])(?:{_TERM}(?: [=<>] {_TERM})+|{_SYMBOL})(?!\w)")


def typeset(text: str) -> str:
    """Put each formula between dollar signs. Any dollar signs in `text` must already be escaped.

    >>> print(typeset("Power tail, τ = 4, s = 4.8"))
    Power tail, $\\tau = 4$, $s = 4.8$
    """
    return _FORMULA.sub(lambda formula: f"${_as_tex(formula[0])}$", text)


def _as_tex(formula: str) -> str:
    formula = re.sub(r"e([+-]\d+)", lambda power: rf" \times 10^{{{int(power[1])}}}", formula)
    return re.sub(_SYMBOL, lambda symbol: _SYMBOLS[symbol[0]], formula)
