"""What a cell of a table holds, judged by its spelling."""

import re
import unicodedata
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

_NUMBER = re.compile(r"[-+−]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_DATE = re.compile(r"\d{1,4}([-/.])(\d\d?|[^\W\d]+)\1\d+|\d+:\d\d|\d{4}-\d\d$")
_NUMBER_WITH_NAME = re.compile(r"\(?\d+[ /]?[^\W\d]")  # 400nm, 2theta, (1/s)
_DIGIT_FIRST = re.compile(r"[^\w\[]*\d")
# What programs write in place of a number: dashes, a spreadsheet's errors, NaN and its kin.
_PLACEHOLDER = re.compile(
    r"[-–—?.*]+|#[^\s#]+[!?]|##+|[#<]?N/?A>?|None|(?i:n/a|null|[-+]?(nan|inf(inity)?))"
)


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    SPOILED = auto()  # meant as a value, but unusable: NA, <0.1, $2.50, 1+2i
    DATE = auto()  # or a time of day
    WORD = auto()


@lru_cache(maxsize=100_000)
def kind_of(cell: str) -> Kind:
    if not cell:
        return Kind.EMPTY
    if is_number(cell):
        return Kind.NUMBER
    if _DATE.match(cell):
        return Kind.DATE
    is_mangled = _DIGIT_FIRST.match(cell) and not _NUMBER_WITH_NAME.match(cell)
    return Kind.SPOILED if is_mangled or _PLACEHOLDER.fullmatch(cell) else Kind.WORD


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_quantity(cell: str) -> bool:
    """Whether a cell below the headings is meant as a value, even with a unit, and is no label."""
    if kind_of(cell) is Kind.WORD:
        return bool(_NUMBER_WITH_NAME.match(cell))
    return kind_of(cell) in (Kind.NUMBER, Kind.SPOILED)


def as_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


def numbers_in(cells: Iterable[str]) -> list[float]:
    return [as_number(cell) for cell in cells if is_number(cell)]


def folded(name: str) -> str:
    """A name without its case, and with one spelling of each accent and space."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
