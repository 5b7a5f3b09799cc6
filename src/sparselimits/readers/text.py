"""A table as text: opening it, splitting its first lines, and parsing the rest with pandas."""

import bz2
import csv
import gzip
import io
import lzma
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from sparselimits.readers import workbooks
from sparselimits.readers.cells import Kind, find_delimiter, kind_of
from sparselimits.readers.form import Line
from sparselimits.readers.keys import FileKeys

if TYPE_CHECKING:
    import pandas as pd

MEND_OR_SKIP = "mend it or, if it is not part of the table, set `skip_lines` or `skip_footer`"

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DELIMITERS = {"tab": "\t", "space": " "}
_HEAD_LINES = 500
_HEAD_CHARACTERS = 500_000  # but no fewer than a few lines, however long
_FEW_LINES = 6
_CELLS_AT_ONCE = 1_000_000
_WIDE = 20_000


class Text:
    """An open table. `lines` are the first that are not empty, split into cells."""

    def __init__(self, file: TextIO, keys: FileKeys, sheet: str = "") -> None:
        self.file, self.sheet = file, sheet
        head = _head(file, keys.get("skip_lines") or 0)
        given: str | None = workbooks.DELIMITER if sheet else keys.get("delimiter")
        first = min(head, default=0)
        if declared := re.fullmatch(r'"?sep=(.)"?\s*', head.get(first, "")):  # Excel's own hint
            given, head[first] = given or declared[1], ""
        comments = _take_comments(head)
        body = [line.rstrip("\n") for line in head.values() if line.strip()]
        if given:
            self.delimiter = _DELIMITERS.get(given, given)
        else:
            self.delimiter = find_delimiter(body, keys.get("decimal"), keys.get("header"))
        self.lines = [
            line._replace(is_comment=True)
            for number, comment in comments.items()
            for line in self._split({number: comment})
        ]
        table = list(self._split(head))
        # R's write.table quotes the names of rows, and gives their column no heading.
        has_row_names = self.delimiter in " \t" and all(line.startswith('"') for line in body)
        is_one_short = table[1:] and len(table[0].cells) + 1 == len(table[1].cells)
        if is_one_short and (keys.get("row_labels") or has_row_names):
            table[0].cells.insert(0, "")
        self.lines += table

    def _split(self, head: dict[int, str]) -> Iterator[Line]:
        is_spaced = self.delimiter == " "
        texts = [line.replace("\t", " ").strip() if is_spaced else line for line in head.values()]
        reader = csv.reader(texts, delimiter=self.delimiter, skipinitialspace=True)
        numbers, read = list(head), 0
        for row in reader:
            cells = [_unquoted(cell.strip()) for cell in row]
            # A spreadsheet writes an empty row as bare delimiters. Alone, "" is a missing value.
            if any(cells) or texts[read].strip() == '""':
                yield Line(numbers[read], cells)
            read = reader.line_num

    def chunks(self, start: int, room: int, decimal: str) -> Iterator["pd.DataFrame"]:
        """The rows from line `start` on, in `room` columns."""
        import pandas as pd  # slow to import, and binary files do without it

        self.file.seek(0)
        deque(islice(self.file, start - 1), maxlen=0)
        if room > _WIDE:
            yield from self._long_rows(start, room)
            return
        # Without `round_trip`, pandas 3.0 loses digits after many zeros; 3.1 calls it needless.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            reader = pd.read_csv(
                self.file,
                sep=r"\s+" if self.delimiter == " " else self.delimiter,
                decimal=decimal,
                header=None,
                names=range(room),
                skipinitialspace=True,
                keep_default_na=False,
                na_values=[""],
                float_precision="round_trip",
                chunksize=max(_CELLS_AT_ONCE // room, _FEW_LINES),
                low_memory=False,
            )
        try:
            yield from reader
        except pd.errors.ParserError as error:
            if not (long := re.search(r"in line (\d+), saw", str(error))):
                raise
            problem = f"line {start - 1 + int(long[1])} has more cells than the rows above it"
            raise ValueError(f"{problem}; {MEND_OR_SKIP}") from None

    def _long_rows(self, start: int, room: int) -> Iterator["pd.DataFrame"]:
        """pandas spends kilobytes on each column, so signals saved as rows are split here."""
        import pandas as pd

        lines = (line for line in self.file if line.strip())
        for row, line in enumerate(lines):
            cells = np.full((1, room), None)
            for found in self._split({start: line}):
                # Of a row that is too long, enough is kept to show that it is.
                kept = [*found.cells[: room - 1], "".join(found.cells[room - 1 :])]
                cells[0, : len(kept)] = [cell or None for cell in kept]
            yield pd.DataFrame(cells, index=[row], dtype=object)

    def place(self, start: int, row: int) -> str:
        """pandas counts rows without the blank lines, and the user needs the line."""
        self.file.seek(0)
        blank, is_quoted = " \t\n".replace(self.delimiter.strip(" "), ""), False
        for number, line in islice(enumerate(self.file, 1), start - 1, None):
            if line.strip(blank) and not is_quoted and (row := row - 1) < 0:
                return f"line {number}"
            is_quoted ^= line.count('"') % 2 == 1
        return "a line"


@contextmanager
def open_text(path: Path, keys: FileKeys) -> Iterator[Text]:
    with ExitStack() as stack:
        suffix, sheet = path.suffix.lower(), ""
        file: TextIO
        if suffix in workbooks.SUFFIXES:
            file = stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            sheet = workbooks.write_sheet(path, keys.get("sheet"), file)
        else:
            # A stray byte can only spoil a heading: in a value it is reported as text.
            stored = _OPENERS.get(suffix, open)(path, "rb")
            stack.enter_context(stored)
            file = io.TextIOWrapper(stored, keys.get("encoding") or "utf-8-sig", errors="replace")
        if footer := keys.get("skip_footer"):
            whole, file = file, stack.enter_context(TemporaryFile("w+", encoding="utf-8"))
            file.writelines(_without_footer(whole, footer))
        yield Text(file, keys, sheet)


def _unquoted(cell: str) -> str:
    """Some programs put headings and times in single quotes."""
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == "'"
    return cell[1:-1] if is_quoted else cell


def _without_footer(file: TextIO, count: int) -> Iterator[str]:
    """All but the last `count` lines that are not empty, and the empty ones among them."""
    file.seek(0)
    filled = (number for number, line in enumerate(file) if line.strip(' \t\n,;|"'))
    last = deque(filled, maxlen=count + 1)
    file.seek(0)
    return islice(file, last[0] + 1 if len(last) > count else 0)


def _head(file: TextIO, skipped: int) -> dict[int, str]:
    """The first lines, by their numbers."""
    file.seek(0)
    head, size = {}, 0
    for number, line in islice(enumerate(file, 1), skipped, skipped + _HEAD_LINES):
        if "\0" in line:
            raise ValueError(
                "it is not UTF-8 text; if it is Excel's Unicode Text, set `encoding: utf-16`"
            )
        head[number], size = line, size + len(line)
        if size > _HEAD_CHARACTERS and len(head) >= _FEW_LINES:
            break
    return head


def _take_comments(head: dict[int, str]) -> dict[int, str]:
    """Remove the leading comments from `head`, and return them without their marks."""
    comments = {}
    for number, line in list(head.items()):
        if not line.strip():
            continue
        first_cell = re.split(r"[\s,;|]", line)[0]
        is_error_cell = re.match(r"#[A-Z]", line) and kind_of(first_cell) is Kind.SPOILED
        if not line.startswith(("#", "%")) or is_error_cell:
            break
        comments[number] = head.pop(number).lstrip("#% ")
    return comments
