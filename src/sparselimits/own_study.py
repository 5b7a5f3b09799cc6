"""A study from Python: the workflow's own steps, run in this process and without files."""

import json
import os
from collections.abc import Mapping
from typing import Any

from sparselimits.pipeline.in_process import data_of, moments_of
from sparselimits.pipeline.settings.model import as_typed
from sparselimits.project import Settings
from sparselimits.studies.answers.evidence import Evidence
from sparselimits.studies.pages.result import StudyResult
from sparselimits.studies.reading.sources import InMemory

_NAME = "study"
_FILE_KEYS = ("samples", "images", "dictionary", "signals", "encoder", "file")


def study(*, seed: int = 0, effort: float = 1, **keys: object) -> StudyResult:
    """Run a study, and give the numbers that the workflow would give for the same keys.

    Parameters
    ----------
    seed
        Every random number derives from this.
    effort
        Multiplies the number of trials, as it does in config.yaml.
    **keys
        The keys of a study, which docs/studies.md lists. Exactly one of `samples`, `images`,
        `prior` and `dictionary` is needed. An array may stand wherever a file does, and a function
        in place of FILE:FUNCTION. `samples` has the shape (values,) or (values, channels). `images`
        is one image, a list of them, or an array whose first axis counts them; an image is
        height × width, with three or four colours along a last axis if it has any.

    Returns
    -------
    StudyResult
        It has the `headline`, the `summary`, and each `table` and `figure`, and it shows itself in
        a notebook.

    Raises
    ------
    ValueError
        If a key or the data cannot be used, or if one of your own functions fails.

    Examples
    --------
    >>> import numpy as np
    >>> import sparselimits
    >>> rng = np.random.default_rng(0)
    >>> spikes = rng.standard_normal(6400) * (rng.random(6400) < 0.05)
    >>> found = sparselimits.study(samples=spikes, N=64, trials=100)
    >>> found.summary["worth_it"]["20 dB"]
    True
    >>> found.summary["counts"]["20 dB"]["least_squares"]
    64
    """
    draws = {"seed": as_typed(seed), "effort": as_typed(effort)}
    settings = Settings.load({**draws, "studies": {_NAME: _as_settings(keys)}})
    chosen, seed, effort = settings.studies[_NAME], settings.seed, settings.effort
    figures = {
        path.rpartition("/")[2]: figure for path, figure in settings.figures_of_study(_NAME).items()
    }
    data = data_of(chosen, seed, effort)
    # The user's functions may be unsafe in any thread but their caller's.
    threaded = not (keys.get("decoders") or keys.get("denoisers"))
    moments = {name: moments_of(each, data, seed, threaded) for name, each in figures.items()}
    evidence = Evidence(figures, data, moments, seed, effort)
    # JSON turns tuples and NumPy's numbers into what a reader of summary.json would get.
    summary = json.loads(json.dumps(chosen.summary(data, evidence), allow_nan=False))
    return StudyResult(summary, evidence)


def _as_settings(keys: Mapping[str, object]) -> dict[str, object]:
    """The keys as a file of settings would give them, with arrays standing for files."""

    def converted(key: str, value: Any) -> object:
        if isinstance(value, Mapping):
            return as_typed(value) if key in ("decoders", "denoisers") else _as_settings(value)
        is_array = key in _FILE_KEYS and not isinstance(value, str | os.PathLike | None)
        return InMemory(value) if is_array else as_typed(value)

    return {key: converted(key, value) for key, value in keys.items()}
