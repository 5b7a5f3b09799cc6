"""Opening a table as text, and splitting its lines into cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice, takewhile
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple, TextIO

from sparselimits.readers.arrays import OPENERS, check_size
from sparselimits.readers.keys import FileFormat
from sparselimits.readers.tables import workbooks
from sparselimits.readers.tables.cells import is_placeholder, is_quantity
from sparselimits.readers.tables.marks import find_delimiter, with_fields_apart, without_spaces

BLANK = " \t\n,;|"  # A spreadsheet writes an empty row as bare delimiters.
NOT_UTF8 = (  # follows "If the file"
    "is in another encoding, such as Excel's Unicode Text, set it, as in `encoding: utf-16`; if it "
    "is not text at all, export it as CSV, or load it in Python and use numpy.save"
)

_DELIMITERS = {"tab": "\t", "space": " "}
_EXCELS_HINT = re.compile(r'^"?sep=."?$')  # a line such as sep=; that tells Excel the delimiter
_ZERO_BYTES = (
    "line {} has zero bytes. If a logger lost power there, values may be missing, so mend it, or "
    f"set `skip_lines` or `skip_footer`. If the file {NOT_UTF8}"
)
_HEAD_LINES = 500
_HEAD_CHARACTERS = 500_000
_FEW_LINES = 6  # The head has this many lines, however long they are.
LONG_LINE = 1_000_000  # characters. Of such lines, the head keeps only the first cells.
_FIRST_CELLS = 1000


class Line(NamedTuple):
    """The cells of one line, and its number in the file, counted from 1."""

    number: int
    cells: list[str]

    @property
    def reach(self) -> int:
        """The number of cells in the line, not counting empty ones at its end."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1]), 0)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Head(NamedTuple):
    """A table's first lines, from which its layout is learnt. Empty lines are left out."""

    comments: list[Line]  # those at the top, without their # or %
    lines: list[Line]
    delimiter: str
    is_clipped: bool  # whether the lines are so long that only their first cells are here


@contextmanager
def open_text(path: Path, keys: FileFormat) -> Iterator[tuple[TextIO, str | None]]:
    """Open a table as text, without its footer. For a workbook, also give the sheet's name."""
    with ExitStack() as stack:
        suffix, sheet = path.suffix.lower(), None
        file: TextIO
        if suffix in workbooks.SUFFIXES:
            file = stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            sheet = workbooks.write_sheet(path, keys.sheet, file)
        else:
            # A byte that cannot be decoded is replaced. In a heading that does little harm, and in
            # a value it is reported like any other text.
            opener, encoding = OPENERS.get(suffix, open), keys.encoding or "utf-8-sig"
            file = stack.enter_context(opener(path, "rt", encoding=encoding, errors="replace"))
        if count := keys.skip_footer:
            whole, file = file, stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            file.writelines(_without_footer(whole, count))
        yield file, sheet


def _without_footer(file: TextIO, count: int) -> Iterator[str]:
    """Yield the lines above the footer, which is the last `count` lines that are not empty."""
    lines = enumerate(lines_from(file, 1, clip=True), 1)
    last = deque((number for number, line in lines if line.strip(BLANK + '"')), maxlen=count + 1)
    file.seek(0)
    return islice(file, last[0] if len(last) > count else 0)


def read_head(file: TextIO, keys: FileFormat) -> Head:
    """Read the first lines, find their delimiter, and split them."""
    start = (keys.skip_lines or 0) + 1
    texts = [_EXCELS_HINT.sub("", text) for text in _first_lines(file, start, keys)]
    is_clipped = keys.transpose is not False and any(len(text) >= LONG_LINE for text in texts)
    if is_clipped:
        texts = [first_cells(text) for text in texts]
    if keys.wrapped:  # Its columns have no names, so the titles above its values are not needed.
        texts = [with_fields_apart(text) for text in texts]
        titles = len(list(takewhile(_is_mostly_words, texts)))
        texts, start = texts[titles:], start + titles
    comments = [text.lstrip("#% ") for text in takewhile(_is_comment_or_blank, texts)]
    filled = [text for text in texts[len(comments) :] if text.strip()]
    name = keys.delimiter or find_delimiter(filled, keys.decimal, keys.header)
    delimiter = _DELIMITERS.get(name, name)
    lines = list(split(texts[len(comments) :], start + len(comments), delimiter))
    if is_clipped:
        lines = [Line(line.number, line.cells[:_FIRST_CELLS]) for line in lines]
    if keys.skip_blank_lines:
        lines = [line for line in lines if any(line.cells)]
    # R's write.table quotes the names of rows, and gives their column no heading.
    is_from_r = delimiter in " \t" and all(text.startswith('"') for text in filled)
    is_one_short = len(lines) > 1 and len(lines[0].cells) + 1 == len(lines[1].cells)
    if is_one_short and (is_from_r or keys.row_labels):
        lines[0].cells.insert(0, "")
    return Head(list(split(comments, start, delimiter)), lines, delimiter, is_clipped)


def lines_from(file: TextIO, start: int, clip: bool) -> Iterator[str]:
    """Move to line number `start`, and return the lines from there on.

    With `clip`, each line is cut off at `LONG_LINE` characters, and no more of it is ever held.
    """
    file.seek(0)
    deque(islice(_clipped_lines(file), start - 1), maxlen=0)
    return _clipped_lines(file) if clip else file


def first_cells(text: str) -> str:
    """Cut a long line short, between two cells."""
    start = text[: 100 * _FIRST_CELLS]
    return text if start == text else start[: max(map(start.rfind, BLANK))]


def _clipped_lines(file: TextIO) -> Iterator[str]:
    """Yield each line's start, and count the cells of its rest, so that a huge one is refused."""
    while start := file.readline(LONG_LINE):
        piece, cells = start, 0
        while not piece.endswith("\n") and (piece := file.readline(LONG_LINE)):
            cells += max(len(piece.split()), *map(piece.count, ",;|"))
            check_size(cells)
        yield start


def _is_mostly_words(text: str) -> bool:
    words = re.findall(r"[^\s,;|]+", text)
    return 2 * sum(map(is_quantity, words)) <= len(words) or _is_comment_or_blank(text)


def _is_comment_or_blank(text: str) -> bool:
    """Whether a line is blank or starts with % or #. An error such as #N/A is no comment."""
    first_word = re.split(r"[\s,;|]", text, maxsplit=1)[0]
    is_error = is_placeholder(first_word) and first_word.isupper()
    return not text.strip() or (text.startswith(("%", "#")) and not is_error)


def _first_lines(file: TextIO, start: int, keys: FileFormat) -> Iterator[str]:
    """The lines from which the layout is learnt, beginning with line number `start`."""
    size, lines = 0, lines_from(file, start, clip=keys.transpose is not False)
    for count, text in enumerate(islice(lines, _HEAD_LINES), 1):
        if "\0" in text:
            raise ValueError(_ZERO_BYTES.format(start + count - 1))
        if text.lower().startswith("%%matrixmarket"):
            raise ValueError("it is a Matrix Market file, so give it the extension .mtx")
        yield text
        if (size := size + len(text)) > _HEAD_CHARACTERS and count >= _FEW_LINES:
            return


def split(texts: Iterable[str], start: int, delimiter: str, strict: bool = False) -> Iterator[Line]:
    """Yield the cells of each line that is not empty, and number the lines from `start`.

    With `strict`, a quote that is never closed is an error.
    """
    texts = (text if text.strip() else "" for text in texts)
    if delimiter == " ":
        texts = (text.replace("\t", " ").strip() for text in texts)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = start
    try:
        for row in reader:
            if "\0" in "".join(row):
                raise ValueError(_ZERO_BYTES.format(number))
            cells = [without_spaces(_unquoted(cell.strip())) for cell in row]
            if any(cells) or cells == [""]:  # pandas writes a lone missing value as "".
                yield Line(number, cells)
            number = start + reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {number} cannot be split into cells: {error}") from None


def _unquoted(cell: str) -> str:
    """Remove the single quotes that some programs put around headings and times."""
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell
