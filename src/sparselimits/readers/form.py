"""The form of a table's rows, which its later lines show and its first lines are judged against."""

from statistics import mode
from typing import NamedTuple

from sparselimits.readers.cells import Kind, kind_of, numbers_in


class Line(NamedTuple):
    number: int
    cells: list[str]
    is_comment: bool = False

    @property
    def reach(self) -> int:
        """The number of its last cell that is not empty."""
        return max((number for number, cell in enumerate(self.cells, 1) if cell), default=0)


class Form:
    """What is usual in the later half of the lines that hold a number."""

    def __init__(self, lines: list[Line], delimiter: str) -> None:
        # Spaces and commas occur within headings, so one heading too many may shift the others.
        self._may_shift = delimiter in " ,"
        rows = [line for line in lines if not line.is_comment and numbers_in(line.cells)]
        if not rows:
            raise ValueError(
                "it holds no numbers; if they follow a long preamble, set `skip_lines`"
            )
        rows = rows[len(rows) // 2 :]
        self.width = mode(len(row.cells) for row in rows)
        self.longest = max(len(row.cells) for row in rows)
        self.reach = mode(row.reach for row in rows)
        self.kinds: dict[int, Kind] = {}
        for column in range(self.longest):
            cells = (cell for row in rows for cell in row.cells[column : column + 1])
            if kinds := [kind_of(cell) for cell in cells if cell]:
                self.kinds[column] = mode(kinds)
        # The first column that is not mostly empty, and those that hold values or dates.
        self.first = mode(next(i for i, cell in enumerate(row.cells) if cell) for row in rows)
        self.valued = [i for i, kind in self.kinds.items() if kind is not Kind.WORD]

    def over_values(self, line: Line) -> list[str]:
        return [line.cells[i] for i in self.valued if i < len(line.cells)]

    def words(self, line: Line) -> list[int]:
        """The columns where it has a word in place of a value, or a date in place of a number."""
        kinds = zip(self.valued, map(kind_of, self.over_values(line)), strict=False)
        return [i for i, kind in kinds if kind in (Kind.WORD, Kind.DATE) and kind != self.kinds[i]]

    def is_row(self, line: Line) -> bool:
        """It has a row's length and a number, and does not start with a word for a value."""
        is_whole = self.reach <= len(line.cells) and line.reach <= self.longest
        has_number = bool(numbers_in(self.over_values(line)))
        is_led_by_word = self.first in self.words(line)
        return is_whole and has_number and not is_led_by_word and not line.is_comment

    def fits(self, line: Line) -> bool:
        """It has a cell for each column, and is not a title followed by empty cells."""
        is_title = self.reach > self.first + 1 and not any(line.cells[self.first + 1 :])
        has_too_many = self._may_shift and line.reach > self.longest
        return self.reach <= len(line.cells) and not has_too_many and not is_title
