"""The form of a table's ordinary rows: how many cells they have, and what each column holds.

Titles and headings are recognised by how they differ from this form. A *value column* is a column
that usually holds numbers or dates, as opposed to words.
"""

from statistics import mode

from sparselimits.readers.tables.cells import Kind, is_number, kind_of, remedy_for
from sparselimits.readers.tables.text import NOT_UTF8, Head, Line


class Form:
    """The number of cells, and the kind of cell in each column, that most rows of a table have.

    The form is learnt from `head`, the first few hundred lines of the file. Lines without a number
    are ignored. So is the first half of the remaining lines, because titles and headings may hold
    numbers too, and they come before the rows.

    Attributes
    ----------
    first
        The index of the first column that is not empty.
    reach
        The usual number of cells, not counting empty ones at the end of a row.
    width
        The usual number of cells, counting those too.
    longest
        The largest number of cells in a row.
    value_kinds
        The usual kind of cell in each value column, by the column's index.
    """

    def __init__(self, head: Head) -> None:
        rows = [line for line in head.lines if any(map(is_number, line.cells))]
        if not rows:
            remedies = filter(None, (remedy_for(x) for line in head.lines for x in line.cells))
            advice = next(remedies, f"after a long preamble, set `skip_lines`. If it {NOT_UTF8}")
            raise ValueError(f"it holds no numbers that can be read; {advice}")
        rows = rows[len(rows) // 2 :]
        self.delimiter = head.delimiter
        self.first = mode(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
        self.reach = mode(row.reach for row in rows)
        self.width = mode(len(row.cells) for row in rows)
        self.longest = max(len(row.cells) for row in rows)
        filled = ([row.cell(i) for row in rows if row.cell(i)] for i in range(self.longest))
        kinds = {i: mode(map(kind_of, cells)) for i, cells in enumerate(filled) if cells}
        self.value_kinds = {i: kind for i, kind in kinds.items() if kind is not Kind.WORD}

    def value_cells(self, line: Line) -> list[str]:
        """The line's cells in the value columns."""
        return [line.cell(i) for i in self.value_kinds]

    def has_number(self, line: Line) -> bool:
        """Whether the line has a number in any value column."""
        return any(map(is_number, self.value_cells(line)))

    def word_columns(self, line: Line) -> list[int]:
        """The value columns in which the line has a word, or has a date where numbers are usual."""
        odd = (i for i, kind in self.value_kinds.items() if kind_of(line.cell(i)) is not kind)
        return [i for i in odd if kind_of(line.cell(i)) in (Kind.WORD, Kind.DATE)]

    def is_row(self, line: Line) -> bool:
        """Whether the line is a complete row of values.

        It must have about as many cells as the other rows and a number in a value column. It must
        not start with a word where the other rows start with a number or a date.
        """
        is_long_enough, is_too_long = len(line.cells) >= self.reach, line.reach > self.longest
        if is_too_long or not is_long_enough:
            return False
        return self.has_number(line) and self.first not in self.word_columns(line)

    def headings(self, above: list[Line]) -> list[Line]:
        """Pick the headings from the lines above the values.

        Headings have a cell for each column. The other lines are titles.
        """
        # Some oscilloscopes note their time base to the right of the headings, as a name with a
        # number below it. Those cells head no column, and neither does the rest of a long title.
        beside = [line.cell(self.reach) for line in above[-2:]]
        has_notes = len(beside) == 2 and beside[0] and is_number(beside[1])
        if has_notes or self.longest == 1:
            above = [Line(line.number, line.cells[: self.reach]) for line in above]
        return list(filter(self._has_cell_for_each_column, above))

    def _has_cell_for_each_column(self, line: Line) -> bool:
        # A spreadsheet pads a title with empty cells to the width of the table.
        is_padded_title = line.reach <= self.first + 1 < self.reach
        # A heading with a space or a comma in it is split in two, which shifts those after it.
        may_be_shifted = line.reach > self.longest and self.delimiter in " ,"
        return len(line.cells) >= self.reach and not is_padded_title and not may_be_shifted

    def names(self, above: list[Line]) -> list[Line]:
        """Pick the lines of headings that name the columns.

        No cell repeats in such a line, whereas a line of units, such as "V, V", often has repeats.
        """
        filled = ((line, list(filter(None, line.cells))) for line in self.headings(above))
        return [line for line, cells in filled if len(set(cells)) == len(cells)]
