"""What a cell of a table holds, judged by its spelling."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

_NUMBER = re.compile(r"[-+−]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
# A date starts like 2024-01-05, 5/Jan/24, 5 Jan 2024, 12:30 or 2024-01.
_DATE = re.compile(
    r"\d{1,4}([-/.])(\d\d?|[^\W\d]+)\1\d+|\d\d?\.? [^\W\d]{3,}\.? \d{4}|\d+:\d\d|\d{4}-\d\d$"
)
# Some headings and units start with a digit, such as 400nm, 2theta and (1/s).
_NUMBER_WITH_NAME = re.compile(r"\(?\d+[ /]?[^\W\d]")
_COMPLEX = re.compile(r"\(?([-+]?[\d.]+([eE][-+]?\d+)?)? ?[-+]* ?[\d.]+([eE][-+]?\d+)?[ij]\)?")
_DIGIT_FIRST = re.compile(r"[^\w\[]*\d")
# Programs write these in place of a number.
_PLACEHOLDER = re.compile(
    r"[-–—?.*]+|[#<]?N/?A>?|None|(?i:n/a|null|[-+]?(nan|inf(inity)?))"
    # The rest are a spreadsheet's errors, also as other languages spell them.
    r"|#[^\s#]+[!?]|#[NI]/[A-Z]|#Н/Д|#NV|##+|Err:\d+"
)

COMPLEX_ADVICE = (
    "complex values are not read, so save the real part or the magnitude, or save the real and "
    "imaginary parts as two columns"
)
UNCOMPUTED = "#UNCOMPUTED!"  # stands for a workbook's formula that has no result


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    SPOILED = auto()  # meant as a value but unusable, such as NA, <0.1 or $2.50
    DATE = auto()  # or a time of day
    WORD = auto()


@lru_cache(maxsize=100_000)
def kind_of(cell: str) -> Kind:
    """Classify a cell by its spelling alone, without regard to its neighbours."""
    if not cell:
        return Kind.EMPTY
    if is_number(cell):
        return Kind.NUMBER
    if _DATE.match(cell):
        return Kind.DATE
    is_mangled = _DIGIT_FIRST.match(cell) and not _NUMBER_WITH_NAME.match(cell)
    return Kind.SPOILED if is_mangled or is_placeholder(cell) else Kind.WORD


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_placeholder(cell: str) -> bool:
    """Whether the cell marks a missing value, as NA, NaN, a dash and #DIV/0! do."""
    return bool(_PLACEHOLDER.fullmatch(cell))


def remedy_for(cell: str) -> str | None:
    """What to do about an uncomputed formula, or a complex number such as 1+2i or (1+2j)."""
    if cell == UNCOMPUTED:
        return "formulas were never computed, so recalculate and save it in a spreadsheet program"
    return COMPLEX_ADVICE if len(cell) < 100 and _COMPLEX.fullmatch(cell) else None


def is_quantity(cell: str) -> bool:
    """Whether a cell is meant as a value, usable or not, rather than as a label.

    So "1.5", "7 V" and "NA" are quantities, and "north" and "2024-01-05" are not.
    """
    if kind_of(cell) is Kind.WORD:
        return bool(_NUMBER_WITH_NAME.match(cell))
    return kind_of(cell) in (Kind.NUMBER, Kind.SPOILED)


def as_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def numbers_in(cells: Iterable[str]) -> list[float]:
    return [as_number(cell) for cell in cells if is_number(cell)]
