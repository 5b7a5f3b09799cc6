"""Numbers and symbols as a reader writes them: 2 × 10⁻⁵ for 2e-05, and subscripts for p_err."""

import math
import re

from markupsafe import Markup, escape

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = re.compile(r"\b(\w)_([A-Za-z]+)")
_POWER = re.compile(r"\^(?:\(([^()]*)\)|(\w))")


def number(value: float, digits: int = 4) -> str:
    """To this many significant digits."""
    mantissa, _, exponent = f"{value:,.{digits}g}".partition("e")
    if exponent:
        power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
        mantissa = power if mantissa == "1" else f"{mantissa} × {power}"
    return mantissa.replace("-", "−")


def with_error(value: float, stderr: float | None) -> str:
    """Both to the place of the error's first digit."""
    if not stderr:
        return number(value)
    places = max(-math.floor(math.log10(float(f"{stderr:.0e}"))), 0)
    return f"{value:,.{places}f} ± {stderr:,.{places}f}".replace("-", "−")


def typeset(text: str) -> Markup:
    """Escape our own plain text, then lower each x_y and raise each x^y or x^(y)."""
    lowered = _SUBSCRIPT.sub(r"\1<sub>\2</sub>", str(escape(text)))
    return Markup(_POWER.sub(r"<sup>\1\2</sup>", lowered))
