"""What a table's rows are like, which its first lines are judged against."""

from statistics import mode

from sparselimits.readers.cells import Kind, is_number, kind_of
from sparselimits.readers.text import Head, Line


class Form:
    """What is usual in the later half of the head's lines that hold a number."""

    def __init__(self, head: Head) -> None:
        rows = [line for line in head.lines if any(map(is_number, line.cells))]
        if not rows:
            raise ValueError("it holds no numbers; after a long preamble, set `skip_lines`")
        rows = rows[len(rows) // 2 :]
        self.delimiter = head.delimiter
        self.first = mode(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
        self.reach = mode(row.reach for row in rows)
        self.width = mode(len(row.cells) for row in rows)
        self.longest = max(len(row.cells) for row in rows)
        filled = ([row.cell(i) for row in rows if row.cell(i)] for i in range(self.longest))
        kinds = {i: mode(map(kind_of, cells)) for i, cells in enumerate(filled) if cells}
        self.value_kinds = {i: kind for i, kind in kinds.items() if kind is not Kind.WORD}

    def over_values(self, line: Line) -> list[str]:
        """Its cells in the columns of numbers or dates."""
        return [line.cell(i) for i in self.value_kinds]

    def has_number(self, line: Line) -> bool:
        return any(map(is_number, self.over_values(line)))

    def words(self, line: Line) -> list[int]:
        """The columns where it has a word in place of a value, or a date in place of a number."""
        odd = (i for i, kind in self.value_kinds.items() if kind_of(line.cell(i)) is not kind)
        return [i for i in odd if kind_of(line.cell(i)) in (Kind.WORD, Kind.DATE)]

    def is_row(self, line: Line) -> bool:
        has_length = self.reach <= len(line.cells) and line.reach <= self.longest
        return has_length and self.has_number(line) and self.first not in self.words(line)

    def headings(self, above: list[Line]) -> list[Line]:
        """Those of the lines above the values that have a cell for each column."""
        # An oscilloscope notes its time base to the right of the units, under headings of its own.
        beside = [line.cell(self.reach) for line in above[-2:]]
        has_notes = len(beside) == 2 and beside[0] and is_number(beside[1])
        if has_notes or self.longest == 1:
            above = [Line(line.number, line.cells[: self.reach]) for line in above]
        return list(filter(self._fits, above))

    def _fits(self, line: Line) -> bool:
        is_padded_title = line.reach <= self.first + 1 < self.reach
        # Spaces and commas occur within headings, so one heading too many may shift the others.
        may_be_shifted = line.reach > self.longest and self.delimiter in " ,"
        return len(line.cells) >= self.reach and not is_padded_title and not may_be_shifted

    def names(self, above: list[Line]) -> list[Line]:
        """The headings that tell the columns apart, as units and names of groups do not."""
        filled = ((line, list(filter(None, line.cells))) for line in self.headings(above))
        return [line for line, cells in filled if len(set(cells)) == len(cells)]
