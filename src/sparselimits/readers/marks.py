"""The marks that separate a table's cells and its decimals."""

import re

from sparselimits.readers.cells import is_number, is_quantity

_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: a fraction, or a thousand and more?


def find_delimiter(lines: list[str], decimal: str | None, header: bool | None) -> str:
    """The mark that most of the later lines hold. " " stands for any run of white space."""
    later = [line for line in lines if re.search(r"\d", line)][-max(len(lines) // 2, 1) :]
    later = [re.sub(r'"[^"]*"', "x", line) for line in later]
    for mark in "\t;|":
        if sum(mark in line for line in later) > len(later) / 2:
            return mark
    words = " ".join(later).split()
    has_commas = any("," in word for word in words)
    may_be_fractions = decimal != "." and all(is_number(w) and "." not in w for w in words)
    if has_commas and not may_be_fractions:
        return ","
    if len(words) > len(later):
        return " "
    is_one_column = decimal == "," or (has_commas and _is_one_column(lines, header))
    return ";" if is_one_column else ","


def _is_one_column(lines: list[str], header: bool | None) -> bool:
    """Each row is like 12,5. Only headings can tell one fraction from two whole numbers."""
    headings = [line for line in lines[:10] if not is_quantity(line.split(",")[0].strip())]
    heading = headings[-1] if headings else ""
    may_be_one_name = ", " in heading  # Voltage, mV
    if may_be_one_name or not (heading or header):
        raise ValueError(
            f'{lines[-1].strip()} may be one number or two; set `decimal: ","` or `delimiter: ","`'
        )
    return bool(heading) and "," not in heading


def find_decimal(cells: list[str], delimiter: str) -> str:
    """The mark that most numbers hold, unless it might be grouping their thousands."""
    numbers = list(filter(is_number, cells))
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
