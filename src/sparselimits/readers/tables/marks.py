"""The marks in a text table: the delimiter between cells, the decimal mark, and grouping marks."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.tables.cells import is_number, is_quantity

# A number such as 1,234 or 1.234 may be a fraction, or may be a thousand and more.
_AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
_BELOW_A_THOUSAND = re.compile(r"[-+−]?[1-9]\d{0,2}")
# For each decimal mark, a number whose thousands are grouped by the other mark.
_GROUPED = {
    ".": re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+−]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
# Spaces and apostrophes can only group thousands, so they need no key.
_SPACED = re.compile(r"[-+−]?[1-9]\d{0,2}([ '’]\d{3})+([.,]\d*)?")
_FINE_SPACE = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))")
_RUN_TOGETHER = re.compile(r"(?<=\d)(?=-\d*\.\d)")


def may_be_grouped(number: str) -> bool:
    """Whether a number's only mark could group thousands or start a fraction, as in 1.014."""
    return bool(_AMBIGUOUS.fullmatch(number))


def find_delimiter(lines: list[str], decimal: str | None, header: bool | None) -> str:
    """Find the character between cells, where " " stands for any run of white space.

    Only the later half of `lines` is used, since titles may hold any punctuation. A tab, a
    semicolon or a bar wins if most of those lines have it. A comma needs more care, because it may
    also be a decimal mark or group thousands. `decimal` and `header` are the user's keys.
    """
    lines = [_FINE_SPACE.sub("", line) for line in lines]
    later = [line for line in lines if re.search(r"\d", line)][-max(len(lines) // 2, 1) :]
    later = [re.sub(r'"[^"]*"', "x", line) for line in later]
    for mark in "\t;|":
        if sum(mark in line for line in later) > len(later) / 2:
            return mark
    # If some rows are one number, the spaces in the others separate nothing. The last row does not
    # count, as that of a wrapped signal is short.
    spaces_may_group = decimal and any(is_number(line.strip()) for line in lines[1:-1])
    later = [without_spaces(line.strip()) for line in later] if spaces_may_group else later
    words = [without_spaces(word) for word in " ".join(later).split()]
    has_commas = any("," in word for word in words)
    may_be_fractions = decimal != "." and all(is_number(w) and "." not in w for w in words)
    # If only some rows have a comma, and three digits follow each, the commas separate nothing.
    commas_group_thousands = (
        decimal == "."
        and all("," not in word or _GROUPED["."].fullmatch(word) for word in words)
        and any(_BELOW_A_THOUSAND.fullmatch(line.strip()) for line in lines)
    )
    if has_commas and not may_be_fractions and not commas_group_thousands:
        return ","
    if len(words) > len(later):
        return " "
    # In a single column any delimiter will do, as long as it is not within the numbers.
    if decimal == "," or commas_group_thousands:
        return ";"
    return ";" if has_commas and _is_one_column(lines, header) else ","


def _is_one_column(lines: list[str], header: bool | None) -> bool:
    """Whether rows such as 12,5 are one fraction and not two numbers. Only headings can tell."""
    headings = [line for line in lines[:10] if not is_quantity(line.split(",")[0].strip())]
    heading = headings[-1] if headings else ""
    may_be_one_name = ", " in heading  # An example is "Voltage, mV".
    if may_be_one_name or not (heading or header):
        raise ValueError(
            f'{lines[-1].strip()} may be one number or two; set `decimal: ","` or `delimiter: ","`'
        )
    return bool(heading) and "," not in heading


def find_decimal(cells: list[str], delimiter: str) -> str:
    """Find the decimal mark: a point or a comma, whichever more of the numbers have.

    An error asks for the key `decimal` if every comma could group thousands instead, as in 1,234.
    The same holds for points in a table that also has decimal commas or semicolons.
    """
    numbers = list(filter(is_number, cells))
    commas, points = ([cell for cell in numbers if mark in cell] for mark in ",.")
    decimal, marked = (",", commas) if len(commas) > len(points) else (".", points)
    # Semicolons and decimal commas are signs of a country where points group thousands.
    points_may_group = bool(commas) or (delimiter == ";" and 0 < len(points) < len(numbers))
    if (decimal == "," or points_may_group) and all(map(may_be_grouped, marked)):
        raise _ambiguity(marked[0])
    return decimal


def check_points(rows: Iterable[Sequence[str]], columns: list[int]) -> bool:
    """Refuse a column that holds both 1.014 and 980, since 1.014 may then mean 1014.

    `rows` gives the cells of each row, and `columns` the indices of the chosen columns. One number
    that can only be a fraction, such as 0.25, shows that "." is the decimal mark in every column.
    The result is whether such a number was found.
    """
    wanted, bare = set(columns), set()
    pointed: dict[int, str] = {}
    for cells in rows:
        for index, cell in enumerate(cells):
            if "." in cell and is_number(cell):
                if not may_be_grouped(cell):
                    return True
                pointed.setdefault(index, cell)
            elif _BELOW_A_THOUSAND.fullmatch(cell):
                bare.add(index)
    if mixed := wanted & bare & set(pointed):
        raise _ambiguity(pointed[min(mixed)])
    return False


def may_cross_a_thousand(values: Floats) -> bool:
    """Whether the values hold both a fraction below 10 and a whole number of 100 or more.

    Whole numbers on both sides of a thousand, written as 980 and 1.014, would be parsed so.
    """
    is_whole = values == np.rint(values)
    has_small_fraction = (~is_whole & (values > -10) & (values < 10)).any()
    return bool(has_small_fraction and (is_whole & ((values >= 100) | (values <= -100))).any())


def without_grouping(cell: str, decimal: str) -> str:
    """Remove the marks that group a number's thousands. Any other cell is left as it is."""
    grouping = "." if decimal == "," else ","
    is_grouped = grouping in cell and _GROUPED[decimal].fullmatch(cell)
    return cell.replace(grouping, "") if is_grouped else cell


def without_spaces(cell: str) -> str:
    """Remove the spaces or apostrophes that group a number's thousands, as in 3 061,5."""
    plain = cell if cell.isascii() else _FINE_SPACE.sub(" ", cell)
    return re.sub("[ '’]", "", plain) if _SPACED.fullmatch(plain) else cell


def with_fields_apart(line: str) -> str:
    """Restore the space that a minus sign takes up in Fortran's fields, as in 1.5E-02-2.5E-02."""
    return _RUN_TOGETHER.sub(" ", line)


def _ambiguity(number: str) -> ValueError:
    mark, other = (".", ",") if "." in number else (",", ".")
    return ValueError(
        f'{number} may be a fraction or may group thousands; set `decimal: "{mark}"` if it is a '
        f'fraction, or `decimal: "{other}"` if it is {number.replace(mark, "")}'
    )
