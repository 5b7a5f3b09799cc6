"""How a number or a setting is written for a reader, on the page and in LaTeX alike."""

import json
import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 4) -> str:
    """Write a value to this many significant digits.

    >>> number(0.148710), number(-2e-5), number(math.inf)
    ('0.1487', '−2 × 10⁻⁵', '∞')
    """
    return with_signs(f"{value:,.{digits}g}")


def with_signs(formatted: str) -> str:
    """Give a number that Python has formatted, such as -2.0e-05, the signs of print."""
    mantissa, _, exponent = formatted.partition("e")
    if exponent:
        power = "10" + str(int(exponent)).translate(_RAISED)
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


def in_words(value: object) -> str:
    """Write a setting as it would stand in a sentence.

    >>> in_words([8, 16, 1024]), in_words({"N": 5, "gain": -2.0})
    ('8, 16 and 1,024', '(N = 5, gain = −2)')
    """
    match value:
        case dict():
            return f"({', '.join(f'{key} = {in_words(each)}' for key, each in value.items())})"
        case [*first, last] if first:
            return f"{', '.join(map(in_words, first))} and {in_words(last)}"
        case [only]:
            return in_words(only)
        case bool() | None:
            return json.dumps(value)
        case int() | float():
            return number(value, digits=9)
    return str(value)
