"""The paper's Figure 2: how well three priors fit the sorted coefficients of image patches.

At each rank, the sorted magnitudes of the data and of the prior differ by some factor of at least
1. The *misfit* is the geometric mean of that factor over 50 ranks, from rank 2 to the median, that
are evenly spread on the figure's logarithmic axis. Rank 1 is left out, because it is the patch's
mean brightness, which no prior of mean zero describes.
"""

from functools import partial
from typing import NamedTuple, cast

import numpy as np

from sparselimits.numerics.arrays import Floats
from sparselimits.pipeline.ledger.measuring import Run
from sparselimits.pipeline.ledger.registry import Claims
from sparselimits.pipeline.ledger.verdicts import Inconclusive, Measured, ours

claims = Claims("paper", __file__)

# A prior fits if its misfit is below this. A smaller factor is hard to see on axes that span six
# decades.
_FIT = 1.5
_SIDES = (8, 16, 32, 64, 128, 256)
_STUDENT_SCALE = 4.5
_PARETO = {"pareto": {"s": 2.69, "scale": 8}}
_STUDENT = {"student": {"s": 2.64, "scale": _STUDENT_SCALE}}
_GENERALIZED_GAUSSIAN = {"generalized_gaussian": {"tau": 0.7, "scale": 5}}


class Comparison(NamedTuple):
    """A comparison of the patches of one size with the prior of one panel."""

    log_ratios: Floats  # ln(data/prior) at 50 ranks.
    relative_stderr: float  # The standard error of the data, as a share of their size.
    trials: float

    @property
    def misfit(self) -> float:
        return float(np.exp(np.abs(self.log_ratios).mean()))


def _compare(run: Run, panel: str, side: int, first_rank: int = 2) -> Comparison:
    data = run.rows("paper/fig2", panel=panel, curve="data", N=side**2)
    model = run.rows("paper/fig2", panel=panel, curve="model", N=side**2)
    log_ranks = np.linspace(np.log(first_rank), np.log(side**2 / 2), 50)
    magnitudes = [rows.magnitude.clip(1e-12) for rows in (data, model)]
    log_data, log_model = (
        np.interp(log_ranks, np.log(rows["rank"]), np.log(magnitude))
        for rows, magnitude in zip((data, model), magnitudes, strict=True)
    )
    # The same patches give every rank, so averaging over the ranks does not shrink the error.
    noise = np.interp(log_ranks, np.log(data["rank"]), data.stderr / magnitudes[0]).mean()
    return Comparison(log_data - log_model, noise, data.trials.min())


def _on_berkeley(run: Run, value: float, comparison: Comparison, note: str = "") -> Measured:
    """Measure a value that tests the paper only if the run used its images, the Berkeley set."""
    found = Measured(value, value * comparison.relative_stderr, comparison.trials, note)
    if not run.settings["paper/fig2"]["berkeley"]:
        raise Inconclusive(
            "It is about the Berkeley images, which we may not redistribute.",
            found._replace(note=f"The value is that of other photographs. {note}"),
        )
    return found


def _misfit(panel: str, side: int, run: Run) -> Measured:
    comparison, with_mean = (_compare(run, panel, side, first_rank) for first_rank in (2, 1))
    note = f"Counting the patch's mean brightness as well, the factor is {with_mean.misfit:.2f}."
    return _on_berkeley(run, comparison.misfit, comparison, note)


claims.simulation(
    "Section 1.3",
    "The Pareto prior with s = 2.69 and λ = 8 fits the wavelet coefficients of natural images.",
    "The mean factor between data and prior, for patches of 256 × 256",
    ours(high=_FIT),
    "paper/fig2",
    id="pareto_fit",
    about=_PARETO,
)(partial(_misfit, "a", 256))


@claims.simulation(
    "Section 1.3",
    "The same Pareto prior fits at every size of patch in Figure 2(a), from 8 × 8 to 256 × 256.",
    "The mean factor between data and prior, for the worst of the six sizes",
    ours(high=_FIT),
    "paper/fig2",
    about=_PARETO,
)
def pareto_fit_every_size(run: Run) -> Measured:
    sizes = {side: _compare(run, "a", side) for side in _SIDES}
    *_, next_worst, worst = sorted(sizes, key=lambda side: sizes[side].misfit)
    note = (
        f"The worst size is {worst} × {worst}, and the others give at most "
        f"{sizes[next_worst].misfit:.2f}."
    )
    return _on_berkeley(run, sizes[worst].misfit, sizes[worst], note)


@claims.simulation(
    "Section 1.3",
    "The DCT coefficients of natural images have the shape of Student's prior with s = 2.64.",
    "The mean factor between data and prior at the best scale, for patches of 256 × 256",
    ours(high=_FIT),
    "paper/fig2",
    about=_STUDENT,
)
def student_fit(run: Run) -> Measured:
    comparison = _compare(run, "b", 256)
    # The median is the shift that makes the mean absolute logarithm least.
    rescaled = comparison.log_ratios - np.median(comparison.log_ratios)
    return _on_berkeley(run, comparison._replace(log_ratios=rescaled).misfit, comparison)


@claims.simulation(
    "Section 1.3",
    "The Student prior that fits the DCT coefficients of natural images has the scale λ = 4.5.",
    f"The scale that fits best at 256 × 256, which we allow to be off by a factor of {_FIT}",
    ours(_STUDENT_SCALE / _FIT, _STUDENT_SCALE * _FIT, published=_STUDENT_SCALE),
    "paper/fig2",
    about=_STUDENT,
)
def student_scale(run: Run) -> Measured:
    comparison = _compare(run, "b", 256)
    student = cast(dict[str, float], run.settings["paper/fig2"]["student"])
    best_scale = student["scale"] * np.exp(np.median(comparison.log_ratios))
    note = "The paper does not say how its DCT is scaled, and no conclusion rests on the scale."
    return _on_berkeley(run, best_scale, comparison, note)


for name, side, finding, expect in (
    ("generalized_gaussian_fit_small", 8, "fits", ours(high=_FIT)),
    ("generalized_gaussian_fit", 256, "does not fit", ours(low=_FIT)),
):
    claims.simulation(
        "Section 1.3",
        f"The generalized Gaussian with τ = 0.7 and λ = 5 {finding} the wavelet coefficients of "
        f"image patches of {side} × {side}.",
        "The mean factor between data and prior",
        expect,
        "paper/fig2",
        id=name,
        about=_GENERALIZED_GAUSSIAN,
    )(partial(_misfit, "c", side))
