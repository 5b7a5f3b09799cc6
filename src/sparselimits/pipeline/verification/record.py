"""What made a set of tables, which decides how another set can be compared with it."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from pydantic import Field, JsonValue

from sparselimits.pipeline.montecarlo import stream
from sparselimits.pipeline.settings.fields import Section
from sparselimits.pipeline.storage.locations import TABLES

RECORD_FILE = "settings.json"
LEDGER = "claims"  # the name of the ledger among the tables


class Record(Section):
    seed: int
    generator: str  # sums of some random draws, which differ if NumPy changes how it draws
    tables: dict[str, dict[str, JsonValue]]  # each table's settings, without its numbers of trials
    # The seed and generator of each table that was refreshed alone, where they were other ones.
    other_draws: dict[str, tuple[int, str]] = Field(default={})

    @classmethod
    def of(cls, seed: int, settings: Mapping[str, Mapping[str, JsonValue]]) -> "Record":
        rng, many = stream(0, "generator"), 20_000  # A change may touch only a rare branch.
        draws = [
            rng.standard_normal(many),
            rng.standard_exponential(many),
            rng.gamma(1.5, size=many),
            rng.laplace(size=many),
            rng.integers(80, size=many),
            rng.binomial(np.geomspace(10, 1e6, many).astype(int), 0.3),  # as in a multinomial
        ]
        return cls(
            seed=seed,
            generator=" ".join(f"{values.sum():.10g}" for values in draws),
            tables={name: _without_trials(each) for name, each in settings.items()},
        )

    def draws_of(self, table: str) -> tuple[int, str]:
        """The seed and the generator that made this table."""
        return self.other_draws.get(table, (self.seed, self.generator))

    def updated_by(self, newer: "Record") -> "Record":
        """This record, after the tables of `newer` have been replaced or added."""
        draws = self.other_draws | {name: newer.draws_of(name) for name in newer.tables}
        usual = (self.seed, self.generator)
        return Record(
            seed=self.seed,
            generator=self.generator,
            tables=self.tables | newer.tables,
            other_draws={name: each for name, each in draws.items() if each != usual},
        )


def committed_record(folder: Path = TABLES) -> Record | None:
    """The record of the committed tables. A new project has none."""
    path = folder / RECORD_FILE
    return Record.model_validate_json(path.read_bytes()) if path.exists() else None


def _without_trials(settings: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """A table states its own trials, and one with more or fewer is still comparable."""

    def within(value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [within(each) for each in value]
        return _without_trials(value) if isinstance(value, dict) else value

    return {key: within(value) for key, value in settings.items() if key != "trials"}
