"""Finding the formulas of an .xlsx file that no spreadsheet program has computed.

Libraries such as openpyxl and XlsxWriter write formulas but cannot compute them. The first stores
no result, and the second stores 0. The reader of workbooks sees only an empty cell or that 0.
"""

import posixpath
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

_NO_RESULT = (None, "0", "0.0")


def uncomputed_cells(path: Path, sheet: str) -> list[tuple[int, int]]:
    """The row and column, counted from 0, of each formula in a sheet whose result is unknown."""
    with ZipFile(path) as archive:
        parts = _links(archive, "")
        main = next(to for link, to in parts if link["Type"].endswith("/officeDocument"))
        book = ElementTree.fromstring(archive.read(main))
        (entry,) = (each for each in book.findall("{*}sheets/*") if each.get("name") == sheet)
        wanted = next(value for key, value in entry.items() if key.endswith("}id"))
        text = archive.read(next(to for link, to in _links(archive, main) if link["Id"] == wanted))
    if not re.search(rb"[<:]f[ />]", text):
        return []
    results = dict(_results(text))
    # A writer that computes nothing asks for a full calculation on opening. Its zeros are believed
    # only in a column where it was given other results too.
    is_stale = any(x.get("fullCalcOnLoad") in ("1", "true") for x in book.findall("{*}calcPr"))
    given = {column for (_, column), result in results.items() if result not in _NO_RESULT}
    return [
        (row, column)
        for (row, column), result in results.items()
        if result is None or (is_stale and column not in given)
    ]


def _links(archive: ZipFile, part: str) -> Iterator[tuple[dict[str, str], str]]:
    """Yield each link from a part of the archive, or from its top, and the part that it names."""
    folder, name = posixpath.split(part)
    for link in ElementTree.fromstring(archive.read(posixpath.join(folder, f"_rels/{name}.rels"))):
        target = posixpath.join(folder, link.attrib["Target"])
        yield link.attrib, posixpath.normpath(target).lstrip("/")


def _results(text: bytes) -> Iterator[tuple[tuple[int, int], str | None]]:
    """Yield the place of each formula in a sheet's XML, and its stored result, if any."""
    row = 0
    for _, element in ElementTree.iterparse(BytesIO(text)):
        if not element.tag.endswith("}row"):
            continue
        # A row or a cell that states no place is the next one.
        row, column = int(element.get("r", row + 1)), 0
        for cell in element:
            column = _column_number(cell.get("r", "")) or column + 1
            if cell.find("{*}f") is not None:
                result = cell.findtext("{*}v")
                is_text = cell.get("t") == "str"  # Only then can an empty result be the real one.
                yield (row - 1, column - 1), result if result or is_text else None
        element.clear()


def _column_number(place: str) -> int:
    """The column of a place such as AB7, counted from 1."""
    letters = reversed(place.rstrip("0123456789"))
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(letters))
