"""What a cell of a table holds, and the marks that separate cells and decimals."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

_NUMBER = re.compile(r"[-+−]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: a fraction, or a thousand and more?
_DATE = re.compile(r"\d{1,4}([-/.])(\d\d?|[^\W\d]+)\1\d+|\d+:\d\d|\d{4}-\d\d$")
_NUMBER_WITH_NAME = re.compile(r"\(?\d+[ /]?[^\W\d]")  # 400nm, 2theta, (1/s)
_DIGIT_FIRST = re.compile(r"[^\w\[]*\d")
# What programs write in place of a number: dashes, infinity, and a spreadsheet's errors.
_PLACEHOLDER = re.compile(r"[-–—?.*]+|#[^\s#]+[!?]|##+|(?i:[-+]?(nan|inf(inity)?))")


class Kind(Enum):
    EMPTY = auto()
    NUMBER = auto()
    SPOILED = auto()  # meant as a value, but unusable: NA, <0.1, $2.50, 1+2i
    DATE = auto()  # or a time of day
    WORD = auto()


@lru_cache(maxsize=100_000)
def kind_of(cell: str) -> Kind:
    from pandas._libs.parsers import STR_NA_VALUES  # what pandas takes for a missing value

    if not cell:
        return Kind.EMPTY
    if _NUMBER.fullmatch(cell):
        return Kind.NUMBER
    if _DATE.match(cell):
        return Kind.DATE
    if cell in STR_NA_VALUES or _PLACEHOLDER.fullmatch(cell):
        return Kind.SPOILED
    if _DIGIT_FIRST.match(cell) and not _NUMBER_WITH_NAME.match(cell):
        return Kind.SPOILED
    return Kind.WORD


def is_quantity(cell: str) -> bool:
    """Whether a cell below the headings is meant as a value, even with a unit, and is no label."""
    if kind_of(cell) is Kind.WORD:
        return bool(_NUMBER_WITH_NAME.match(cell))
    return kind_of(cell) in (Kind.NUMBER, Kind.SPOILED)


def folded(name: str) -> str:
    """A name without its case, and with one spelling of each accent and space."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def numbers_in(cells: list[str]) -> list[float]:
    numbers = (cell for cell in cells if kind_of(cell) is Kind.NUMBER)
    return [float(cell.replace(",", ".").replace("−", "-")) for cell in numbers]


def find_delimiter(lines: list[str], decimal: str | None, header: bool | None) -> str:
    """The mark that most of the later lines hold. " " stands for any run of white space."""
    sample = [line for line in lines if re.search(r"\d", line)][-max(len(lines) // 2, 1) :]
    unquoted = [re.sub(r'"[^"]*"', "x", line) for line in sample]
    for mark in "\t;|":
        if sum(mark in line for line in unquoted) > len(sample) / 2:
            return mark
    tokens = [token for line in unquoted for token in line.split()]
    is_spaced = len(tokens) > len(sample)
    if not any("," in line for line in unquoted):
        return " " if is_spaced else ";" if decimal == "," else ","
    may_be_fractions = all(_NUMBER.fullmatch(token) and "." not in token for token in tokens)
    if decimal == "." or not may_be_fractions:
        return ","
    if is_spaced:
        return " "
    # Each line is like 12,5. Only headings can tell one fraction from two whole numbers.
    headings = [line for line in lines[:10] if not is_quantity(line.split(",")[0].strip())]
    if decimal == "," or (headings and "," not in headings[-1]):
        return ";"
    if headings or header:
        return ","
    raise ValueError(
        f'{tokens[0]} may be one number or two; set `decimal: ","` or `delimiter: ","`'
    )


def find_decimal(cells: list[str], delimiter: str) -> str:
    """The mark that most numbers hold, unless it might be grouping their thousands."""
    numbers = [cell for cell in cells if kind_of(cell) is Kind.NUMBER]
    commas, points = ([cell for cell in numbers if mark in cell] for mark in ",.")
    decimal, marked = (",", commas) if len(commas) > len(points) else (".", points)
    # Points group thousands only where semicolons separate cells, and leave small numbers bare.
    may_group = decimal == "," or (delimiter == ";" and 0 < len(points) < len(numbers))
    if may_group and all(map(_GROUPED.fullmatch, marked)):
        raise ValueError(
            f"{marked[0]} may be a fraction or may group thousands; set `decimal` to the decimal "
            "mark, and save without grouping"
        )
    return decimal
