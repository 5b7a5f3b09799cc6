"""What made a set of tables, which decides how another set can be compared with it."""

from collections.abc import Mapping

from pydantic import JsonValue

from sparselimits.numerics.montecarlo import stream
from sparselimits.settings.fields import Section

RECORD_FILE = "settings.json"


class Record(Section):
    seed: int
    generator: str  # some of its draws, which differ if NumPy changes how it draws
    tables: dict[str, JsonValue]  # the settings of each, less its numbers of trials

    @classmethod
    def of(cls, seed: int, settings: Mapping[str, Mapping[str, JsonValue]]) -> "Record":
        rng = stream(0, "generator")
        draws = [
            rng.standard_normal(1000),
            rng.standard_exponential(1000),
            rng.gamma(1.5, size=1000),
            rng.laplace(size=1000),
            rng.integers(80, size=1000),
            rng.multinomial(100, [0.25] * 4),
        ]
        return cls(
            seed=seed,
            generator=" ".join(f"{values[-1]:.6g}" for values in draws),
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
