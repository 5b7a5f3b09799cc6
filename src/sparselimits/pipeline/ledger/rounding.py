"""How a number is rounded for a reader. The page and figures/values.tex both use this module."""

import math

SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED_DIGITS = str.maketrans("-0123456789", SUPERSCRIPTS)


def number(value: float, digits: int = 4) -> str:
    """Write a value to this many significant digits.

    >>> number(0.148710), number(-2e-5), number(math.inf)
    ('0.1487', '−2 × 10⁻⁵', '∞')
    """
    mantissa, _, exponent = f"{value:,.{digits}g}".partition("e")
    if exponent:
        power = "10" + str(int(exponent)).translate(RAISED_DIGITS)
        mantissa = power if mantissa == "1" else f"{mantissa} × {power}"
    return mantissa.replace("-", "−").replace("inf", "∞")


def with_error(value: float, stderr: float | None) -> str:
    """Write a value and its standard error, both rounded at the error's first digit.

    >>> with_error(0.71651, 0.00307)
    '0.717 ± 0.003'
    """
    if not stderr:
        return number(value)
    places = max(-math.floor(math.log10(float(f"{stderr:.0e}"))), 0)
    return f"{value:,.{places}f} ± {stderr:,.{places}f}".replace("-", "−")
