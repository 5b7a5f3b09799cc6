"""A study from Python: the workflow's own steps, run in this process and without files."""

import base64
import html
import io
import json
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy.linalg  # noqa: F401  (`_one_blas_thread` can limit only the libraries that are loaded)
from threadpoolctl import threadpool_limits

from sparselimits.pipeline.experiment import Computation, Data, Figure, Simulation
from sparselimits.pipeline.montecarlo import Case, Moments, combine, simulate
from sparselimits.pipeline.plots.sheets import Style
from sparselimits.pipeline.storage.tables import Rows, as_table, marked_if_draft
from sparselimits.project import load_settings
from sparselimits.studies.answers.counts import level_reached
from sparselimits.studies.kinds.protocol import Study
from sparselimits.studies.reading.sources import InMemory
from sparselimits.studies.tables.example import Example

if TYPE_CHECKING:
    import matplotlib.figure
    import pandas as pd

_NAME = "study"
_MOST_THREADS = 8
_SHARDS = 128  # Small shards keep every thread busy, and let an interrupt take effect soon.
_FILE_KEYS = ("samples", "images", "dictionary", "signals", "encoder", "file")
_PICTURES = ("example", "decoders", "denoising")  # A notebook shows those of them that exist.


def study(*, seed: int = 0, effort: float = 1, **keys: object) -> "StudyResult":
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
    overrides = {"seed": seed, "effort": effort, "studies": {_NAME: keys}}
    settings = load_settings(_as_settings(overrides))
    chosen: Study = settings.studies[_NAME]
    figures = {
        path.rpartition("/")[2]: figure for path, figure in settings.figures_of_study(_NAME).items()
    }
    with _one_blas_thread():
        data = chosen.read(settings.seed, settings.effort)
    # The user's functions may use the global random generators, or be unsafe in threads.
    has_own_code = bool(keys.get("decoders") or keys.get("denoisers"))
    threads = 1 if has_own_code else min(os.cpu_count() or 1, _MOST_THREADS)
    tables = _Tables(figures, data, settings.seed, settings.effort, threads)
    # JSON turns tuples and NumPy's numbers into what a reader of summary.json would get.
    summary = json.loads(json.dumps(chosen.summary(data, tables), allow_nan=False))
    return StudyResult(summary, tables)


class StudyResult:
    """What `sparselimits.study` found.

    Attributes
    ----------
    headline : str
        The answer in words.
    summary : dict
        The content of the workflow's summary.json.
    """

    def __init__(self, summary: dict[str, Any], tables: "_Tables") -> None:
        self.summary, self._tables = summary, tables
        self.headline: str = summary["headline"]

    def table(self, name: str) -> "pd.DataFrame":
        """The table behind one of the study's figures, such as "decoders".

        A ValueError lists the names if the study has none of this name.
        """
        if name not in self._tables:
            raise ValueError(f"This study has no {name!r}. It has {', '.join(self._tables)}.")
        return self._tables[name].copy()

    def figure(self, name: str, style: Style = None) -> "matplotlib.figure.Figure":
        """One of the study's figures, in a `style` such as `sparselimits.figure` takes."""
        from sparselimits.pipeline.plots.render import (
            draw,  # The numbers need not wait for matplotlib.
        )

        table = self.table(name)
        return draw(self._tables.figures[name].plot_module, table, style)

    def __repr__(self) -> str:
        return self.headline

    def _repr_html_(self) -> str:
        parts = [f"<p><b>{html.escape(self.headline)}</b></p>"]
        if "counts" in self.summary:
            parts += [f"<p>{html.escape(self._conditions())}</p>", self._counts()]
        parts += [self._picture(name) for name in _PICTURES if name in self._tables]
        return f"<div>{''.join(parts)}</div>"

    def _conditions(self) -> str:
        found = self.summary
        whose = {"prior": "signal", "samples": "window", "images": "tile"}[found["kind"]]
        mean = " without its mean" if found.get("mean_left_out") else ""
        noise = "The measurements have no noise. " if found["snr_db"] is None else ""
        low, high = found["holds_for_db"]
        return (
            f"Decibels compare the error with the energy of a {whose}{mean}. {noise}"
            f"The answer is the same for targets from {low:g} to {high:g} dB."
        )

    def _counts(self) -> str:
        """A table of the measurements that each method needs."""
        found = self.summary
        measures = {"counts": "best_db", "overall_counts": "overall_best_db"}
        columns = [
            (target + ", overall" * (key != "counts"), counts, found[best_key])
            for key, best_key in measures.items()
            for target, counts in found.get(key, {}).items()
        ]
        lines = [[f"Measurements of {found['l1_length']:,}", *(label for label, _, _ in columns)]]
        for name in sorted(found["best_db"], key=lambda name: (name != "l1", name == "oracle")):
            cells = (
                f"{counts[name]:,}" if counts[name] else f"at best {level_reached(best[name])}"
                for _, counts, best in columns
            )
            lines.append([name, *cells])
        rows = (
            "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in line)
            for tag, line in zip(["th"] + ["td"] * len(lines), lines, strict=False)
        )
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"

    def _picture(self, name: str) -> str:
        png = io.BytesIO()
        self.figure(name).savefig(png, format="png", dpi=110)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        return f'<p><img alt="The figure {name}" style="max-width: 100%" src="{source}"></p>'


class _Tables(Mapping[str, "pd.DataFrame"]):
    """A study's tables, each of which is made when it is first asked for."""

    def __init__(
        self, figures: Mapping[str, Figure], data: Data, seed: int, effort: float, threads: int
    ) -> None:
        self.figures, self._data, self._seed, self._effort = figures, data, seed, effort
        self._threads = threads
        self._made: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> "pd.DataFrame":
        if name not in self._made:
            figure = self.figures[name]
            effort = self._effort if figure.has_trials else 1
            with _one_blas_thread():
                self._made[name] = as_table(marked_if_draft(self._rows(figure), effort))
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self.figures

    def __iter__(self) -> Iterator[str]:
        return iter(self.figures)

    def __len__(self) -> int:
        return len(self.figures)

    def _rows(self, figure: Figure) -> Rows:
        if isinstance(figure, Simulation):
            cases = figure.cases(self._data, self._seed)
            return figure.table(self._data, _simulate(cases, self._seed, self._threads))
        if isinstance(figure, Example):
            return figure.table(self._data, self["decoders"], self._seed)
        assert isinstance(figure, Computation)
        return figure.table(self._data)


def _simulate(cases: list[Case], seed: int, threads: int) -> dict[str, Moments]:
    """The moments of the cases, which do not depend on how their trials are shared out."""
    if threads == 1:
        return combine([simulate(cases, seed)])
    shard = partial(simulate, cases, seed, shards=_SHARDS)
    first = shard(0)  # This loads the kernels, before several threads ask for them at once.
    with ThreadPoolExecutor(threads) as pool:
        return combine([first, *pool.map(shard, range(1, _SHARDS))])


def _one_blas_thread() -> AbstractContextManager[object]:
    """Limit BLAS as Snakemake does for a job. More threads would change the last digits."""
    return threadpool_limits(1, user_api="blas")


def _as_settings(keys: Mapping[str, object]) -> dict[str, object]:
    """The keys as a file of settings would give them, with arrays standing for files."""

    def converted(key: str, value: Any) -> object:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Mapping):
            return dict(value) if key in ("decoders", "denoisers") else _as_settings(value)
        is_array = key in _FILE_KEYS and not isinstance(value, str | None)
        return InMemory(value) if is_array else value

    return {key: converted(key, value) for key, value in keys.items()}
