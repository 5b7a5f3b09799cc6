"""Parsing values that run along the lines: a wrapped signal, or rows too long to hold as cells."""

from array import array
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.readers.arrays import check_size
from sparselimits.readers.tables.body import MEND_OR_SKIP, Body, refuse
from sparselimits.readers.tables.marks import with_fields_apart
from sparselimits.readers.tables.text import BLANK, Line, lines_from, split

_PIECE = 100_000  # characters


def read_along(body: Body) -> tuple[Floats, int]:
    """Parse each row from the first chosen column to its end.

    Return the values in the order of the file, and how many the first line has. The other lines
    must have as many, except that the last line of a wrapped signal may have fewer.
    """
    values, width, first, keys = array("d"), 0, body.chosen[0], body.keys
    short = None  # the first line with too few values
    for number, pieces in groupby(_pieces(body), key=lambda piece: piece[0]):
        before, column = len(values), 0
        for _, text in pieces:
            # A line's first piece may hold labels, and is often too short to be worth pandas.
            if column > first and (flawless := _as_column(text, body)) is not None:
                values.frombytes(flawless.tobytes())
                column += len(flawless)
            else:
                line = next(split([text], number, body.delimiter), Line(number, []))
                cells = enumerate(line.cells, column)
                values.extend(body.value(line, i, cell) for i, cell in cells if i >= first)
                column += len(line.cells)
            check_size(len(values))
        count = len(values) - before
        width = width or count
        if keys.skip_blank_lines and (keys.wrapped or not count):
            continue
        if short and count:
            problem = f"has fewer than {width} values, so some may be missing"
            refuse(short, problem, "fill them in, or set `skip_blank_lines: true` to join them")
        if count > width or (0 < count < width and not keys.wrapped):
            problem = f"has {count:,} values, but line {body.start} has {width:,}"
            refuse(number, problem, MEND_OR_SKIP)
        if count < width:
            short = short or number
    return np.asarray(values), width


def _as_column(text: str, body: Body) -> Floats | None:
    """Parse a piece of a line with pandas, one cell to a row, or return None if it has any flaw."""
    frame = body.frame(text.replace(body.delimiter, "\n"), 1, [0])
    # pandas passes over an empty row, which is a missing value unless spaces are the delimiter.
    if frame is None or (body.delimiter != " " and len(frame) <= text.count(body.delimiter)):
        return None
    return frame[0].to_numpy()


def _pieces(body: Body) -> Iterator[tuple[int, str]]:
    """Yield the number and text of each line that is not blank, a long one in several pieces."""
    lines_from(body.file, body.start, clip=True)
    number, carried, delimiter = body.start, "", body.delimiter
    while text := carried + (piece := body.file.readline(_PIECE)):
        is_blank, is_last = text.isspace(), piece.endswith("\n") or len(piece) < _PIECE
        if delimiter == " ":
            text = text.replace("\t", " ")
        if is_last or delimiter not in text:
            text, carried = text.rstrip(BLANK), ""
        else:
            text, _, carried = text.rpartition(delimiter)
        if not is_blank or delimiter in piece.replace(" ", ""):
            yield number, with_fields_apart(text) if body.keys.wrapped else text
        number += is_last
