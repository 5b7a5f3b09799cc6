"""What a claim is, and how its verdict follows from its own row of the ledger."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import inf, isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from sparselimits.storage.tables import Row

if TYPE_CHECKING:
    import pandas as pd

STANDARD_ERRORS = 4  # wide, as many claims take the worst of many points
FEWEST_TRIALS = 100  # below this the standard error is itself too uncertain

Basis = Literal["simulation", "computation", "reading"]
Verdict = Literal["reproduced", "differs", "misprint", "inconclusive"]


class Inconclusive(Exception):
    """The run lacks what a claim needs. The message is a sentence, and becomes the note."""


class Measured(NamedTuple):
    value: float
    stderr: float | None = None
    trials: float | None = None
    note: str = ""
    corrected: float | None = None  # the same measurement, once a misprint is corrected


class Expect(NamedTuple):
    """The range in which a measurement agrees with the document, and who set it."""

    low: float
    high: float
    limit: Literal["document", "rounding", "ours"]
    published: float | None = None  # only a number that the document prints


def rounded(published: float, last_digit: float) -> Expect:
    """A printed number, give or take one unit in its last digit."""
    return Expect(published - last_digit, published + last_digit, "rounding", published)


def stated(low: float = -inf, high: float = inf, published: float | None = None) -> Expect:
    """An inequality that the document itself asserts."""
    return Expect(low, high, "document", published)


def ours(low: float = -inf, high: float = inf, published: float | None = None) -> Expect:
    """Our limit, where the document says only "close" or "small", or takes N to infinity."""
    return Expect(low, high, "ours", published)


def near(centre: float, tolerance: float, published: float | None = None) -> Expect:
    return ours(centre - tolerance, centre + tolerance, published)


def verdict(expect: Expect, found: Measured) -> Verdict:
    """The one rule. The page and docs/replication.md state it in words."""
    margin = STANDARD_ERRORS * (found.stderr or 0)
    if found.trials is not None and found.trials < FEWEST_TRIALS:
        return "inconclusive"
    if expect.low <= found.value - margin and found.value + margin <= expect.high:
        return "reproduced"
    if found.value + margin < expect.low or expect.high < found.value - margin:
        mended = found.corrected is not None and expect.low <= found.corrected <= expect.high
        return "misprint" if mended else "differs"
    return "inconclusive"


@dataclass(frozen=True)
class Run:
    tables: Mapping[str, "pd.DataFrame"]  # by the file's stem, such as fig1 or checks
    berkeley: bool = False

    def rows(self, table: str, **where: str | float) -> "pd.DataFrame":
        rows = self.tables[table]
        for column, value in where.items():
            rows = rows[rows[column] == value]
        if rows.empty:
            wanted = ", ".join(f"{column} = {value}" for column, value in where.items())
            raise Inconclusive(f"The table {table} has no point with {wanted}.")
        return rows

    def check(self, case: str, outcome: str) -> Measured:
        return point(self.rows("checks", case=case, outcome=outcome).iloc[0], "value")


def point(row: "pd.Series", column: str, unit: float = 1) -> Measured:
    """A simulated point of a table, in multiples of `unit`."""
    return Measured(row[column] / unit, row.stderr / unit, row.trials)


def extreme(
    rows: "pd.DataFrame", values: "pd.Series", largest: bool, unit: "pd.Series | float" = 1.0
) -> Measured:
    """The largest or smallest of `values / unit`, with the standard error of its row."""
    values, stderr = values / unit, rows.stderr / unit
    place = values.idxmax() if largest else values.idxmin()
    return Measured(values[place], stderr[place], rows.trials.min())


def pooled(rows: "pd.DataFrame", column: str, unit: "pd.Series | float" = 1.0) -> Measured:
    """The mean of independent points, in multiples of `unit`."""
    stderr = ((rows.stderr / unit) ** 2).sum() ** 0.5 / len(rows)
    return Measured((rows[column] / unit).mean(), stderr, rows.trials.min())


Measure = Callable[[Run], Measured | float]
SomeMeasure = TypeVar("SomeMeasure", bound=Measure)


@dataclass(frozen=True)
class Claim:
    id: str
    document: str
    source: str  # the file that measures it, from the top of the repository
    basis: Basis
    where: str
    statement: str  # what the document says, in our words
    quantity: str  # what `computed` is
    expect: Expect
    measure: Measure
    figure: str = ""  # the one it is shown beside
    correction: str = ""  # what a misprint should say

    def judge(self, run: Run) -> Row:
        try:
            found = self.measure(run)
        except Inconclusive as reason:
            found = Measured(float("nan"), note=str(reason))
        found = found if isinstance(found, Measured) else Measured(found)
        low, high, limit, published = self.expect
        judged, note = verdict(self.expect, found), found.note
        if judged == "inconclusive" and isfinite(found.value):
            note = f"It needs more trials. {note}".strip()
        return {
            "id": self.id,
            "document": self.document,
            "where": self.where,
            "statement": self.statement,
            "published": _cell(published),
            "computed": _cell(found.value),
            "stderr": _cell(found.stderr),
            "verdict": judged,
            "relation": "≤" if low == -inf else "≥" if high == inf else "≈",
            "tolerance": (high - low) / 2 if isfinite(high - low) else 0.0,
            "figure": self.figure and f"{self.document}/{self.figure}",
            "note": note,
            "basis": self.basis,
            "low": float(low),
            "high": float(high),
            "limit": limit,
            "quantity": self.quantity,
            "trials": _cell(found.trials),
            "correction": self.correction,
            "corrected": _cell(found.corrected),
            "source": self.source,
        }


def _cell(number: float | None) -> float | None:
    return float(number) if number is not None and isfinite(number) else None


@dataclass
class Claims:
    """The claims of one module. Each is a function that measures it, decorated with its basis:

    - `simulation`, a Monte Carlo mean;
    - `computation`, a formula or an integral, which has no noise;
    - `reading`, which fails only if the page is printed as our copy of the text has it.
    """

    document: str
    file: str
    all: list[Claim] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.simulation = partial(self._add, "simulation")
        self.computation = partial(self._add, "computation")
        self.reading = partial(self._add, "reading")

    def _add(
        self,
        basis: Basis,
        where: str,
        statement: str,
        quantity: str,
        expect: Expect,
        figure: str = "",
        correction: str = "",
        id: str = "",
    ) -> Callable[[SomeMeasure], SomeMeasure]:
        def register(measure: SomeMeasure) -> SomeMeasure:
            name = f"{self.document}-{id or measure.__name__}".replace("_", "-")
            origin = name, self.document, f"src/sparselimits/claims/{Path(self.file).name}"
            wording = where, statement, quantity
            self.all.append(Claim(*origin, basis, *wording, expect, measure, figure, correction))
            return measure

        return register
