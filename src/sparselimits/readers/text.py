"""A table as text: opening it, and splitting its lines into cells."""

import bz2
import csv
import gzip
import lzma
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice, takewhile
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TextIO

from sparselimits.readers import workbooks
from sparselimits.readers.keys import FileFormat
from sparselimits.readers.marks import find_delimiter

BLANK = " \t\n,;|"  # a spreadsheet writes an empty row as bare delimiters

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DELIMITERS = {"tab": "\t", "space": " "}
_COMMENT = re.compile(r"%|#(?!N/A|[A-Z/0]+[!?])|\s*$")  # but not a spreadsheet's #N/A or #DIV/0!
_EXCELS_HINT = re.compile(r'^"?sep=."?$')
_HEAD_LINES = 500
_HEAD_CHARACTERS = 500_000
_FEW_LINES = 6  # are in the head however long they are


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of its last cell that is not empty."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1]), 0)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Head(NamedTuple):
    """A table's first lines, without the empty ones."""

    comments: list[Line]  # those at the top, without their marks
    lines: list[Line]
    delimiter: str


@contextmanager
def open_text(path: Path, keys: FileFormat) -> Iterator[tuple[TextIO, str]]:
    """The text without its footer and, in a workbook, the name of the sheet."""
    with ExitStack() as stack:
        suffix, sheet = path.suffix.lower(), ""
        file: TextIO
        if suffix in workbooks.SUFFIXES:
            file = stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            sheet = workbooks.write_sheet(path, keys.sheet, file)
        else:
            # A stray byte can only spoil a heading: in a value it is reported as text.
            opener, encoding = _OPENERS.get(suffix, open), keys.encoding or "utf-8-sig"
            file = stack.enter_context(opener(path, "rt", encoding=encoding, errors="replace"))
        if count := keys.skip_footer:
            whole, file = file, stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            file.writelines(_without_footer(whole, count))
        yield file, sheet


def _without_footer(file: TextIO, count: int) -> Iterator[str]:
    """All but the last `count` lines that are not empty, and the empty ones among them."""
    file.seek(0)
    filled = (number for number, line in enumerate(file, 1) if line.strip(BLANK + '"'))
    last = deque(filled, maxlen=count + 1)
    file.seek(0)
    return islice(file, last[0] if len(last) > count else 0)


def read_head(file: TextIO, keys: FileFormat) -> Head:
    start = (keys.skip_lines or 0) + 1
    texts = [_EXCELS_HINT.sub("", text) for text in _first_lines(file, start)]
    comments = [text.lstrip("#% ") for text in takewhile(_COMMENT.match, texts)]
    filled = [text for text in texts[len(comments) :] if text.strip()]
    name = keys.delimiter or find_delimiter(filled, keys.decimal, keys.header)
    delimiter = _DELIMITERS.get(name, name)
    lines = list(split(texts[len(comments) :], start + len(comments), delimiter))
    # R's write.table quotes the names of rows, and gives their column no heading.
    is_from_r = delimiter in " \t" and all(text.startswith('"') for text in filled)
    is_one_short = len(lines) > 1 and len(lines[0].cells) + 1 == len(lines[1].cells)
    if is_one_short and (is_from_r or keys.row_labels):
        lines[0].cells.insert(0, "")
    return Head(list(split(comments, start, delimiter)), lines, delimiter)


def _first_lines(file: TextIO, start: int) -> Iterator[str]:
    file.seek(0)
    size = 0
    for count, text in enumerate(islice(file, start - 1, start - 1 + _HEAD_LINES), 1):
        if "\0" in text:
            raise ValueError(
                "it is binary, or not UTF-8; for Excel's Unicode Text, set `encoding: utf-16`"
            )
        yield text
        if (size := size + len(text)) > _HEAD_CHARACTERS and count >= _FEW_LINES:
            return


def split(texts: Iterable[str], start: int, delimiter: str, strict: bool = False) -> Iterator[Line]:
    """The lines that are not empty, numbered from `start`. `strict` refuses an open quote."""
    texts = (text if text.strip() else "" for text in texts)
    if delimiter == " ":
        texts = (text.replace("\t", " ").strip() for text in texts)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = start
    try:
        for row in reader:
            cells = [_unquoted(cell.strip()) for cell in row]
            if any(cells) or cells == [""]:  # alone, "" is a missing value
                yield Line(number, cells)
            number = start + reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {number} cannot be split into cells: {error}") from None


def _unquoted(cell: str) -> str:
    """Some programs put headings and times in single quotes."""
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell
