"""A study's tables, as both the workflow and `sparselimits.study` make them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from sparselimits.pipeline.experiment import Data, Figure, rows_of
from sparselimits.pipeline.in_process import one_blas_thread
from sparselimits.pipeline.montecarlo import Moments
from sparselimits.pipeline.storage.tables import Rows, as_table
from sparselimits.studies.tables.example import Example

if TYPE_CHECKING:
    import pandas as pd


class Evidence(Mapping[str, "pd.DataFrame"]):
    """The table of each figure by its name. Each is made when it is first asked for."""

    def __init__(
        self,
        figures: Mapping[str, Figure],
        data: Data,
        moments: Mapping[str, Mapping[str, Moments]],
        seed: int,
        effort: float,
    ) -> None:
        self.figures, self.data = figures, data
        self._moments, self._seed, self._effort = moments, seed, effort
        self._rows: dict[str, Rows] = {}
        self._tables: dict[str, pd.DataFrame] = {}

    def rows(self, name: str) -> Rows:
        if name not in self._rows:
            with one_blas_thread():
                if isinstance(figure := self.figures[name], Example):
                    self._rows[name] = figure.table(self.data, self["decoders"], self._seed)
                else:
                    self._rows[name] = rows_of(figure, self.data, self._moments[name], self._effort)
        return self._rows[name]

    def __getitem__(self, name: str) -> "pd.DataFrame":
        if name not in self._tables:
            self._tables[name] = as_table(self.rows(name))
        return self._tables[name]

    def __contains__(self, name: object) -> bool:
        return name in self.figures

    def __iter__(self) -> Iterator[str]:
        return iter(self.figures)

    def __len__(self) -> int:
        return len(self.figures)
