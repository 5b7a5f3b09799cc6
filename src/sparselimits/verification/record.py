"""What made a set of tables, which decides how another set can be compared with it."""

from collections.abc import Mapping

import numpy as np
from pydantic import JsonValue

from sparselimits.numerics.montecarlo import stream
from sparselimits.settings.fields import Section

RECORD_FILE = "settings.json"


class Record(Section):
    seed: int
    generator: str  # sums of its draws, which differ if NumPy changes how it draws
    tables: dict[str, JsonValue]  # the settings of each, less its numbers of trials

    @classmethod
    def of(cls, seed: int, settings: Mapping[str, Mapping[str, JsonValue]]) -> "Record":
        rng, many = stream(0, "generator"), 20_000  # a change may touch only a rare branch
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
            tables={name: _without_trials(dict(each)) for name, each in settings.items()},
        )

    def has_the_draws_of(self, other: "Record") -> bool:
        return (self.seed, self.generator) == (other.seed, other.generator)


def _without_trials(settings: JsonValue) -> JsonValue:
    """A table states its own trials, and one with more or fewer is still comparable."""
    if isinstance(settings, list):
        return [_without_trials(each) for each in settings]
    if isinstance(settings, dict):
        return {key: _without_trials(each) for key, each in settings.items() if key != "trials"}
    return settings
