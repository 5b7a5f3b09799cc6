"""The paper's Figure 2: how well three priors fit the sorted coefficients of image patches.

The measure is the factor between data and prior, as a geometric mean over ranks that are evenly
spread on the figure's logarithmic axis, down to the median. Rank 1 is left out: it is the patch's
mean brightness, which no prior of mean zero describes.
"""

from functools import partial

import numpy as np

from sparselimits.claims.measuring import Run
from sparselimits.claims.registry import Claims
from sparselimits.claims.verdicts import Inconclusive, Measured, ours
from sparselimits.numerics.arrays import Floats

claims = Claims("paper", __file__)

_FIT = 1.5  # a smaller factor is hard to see on axes that span six decades
_STUDENT_SCALE = 4.5
_PUBLISHED = {
    "a": "Pareto, s = 2.69, λ = 8",
    "b": f"Student, s = 2.64, λ = {_STUDENT_SCALE}",
    "c": "Generalized Gaussian, τ = 0.7, λ = 5",
}


def _log_ratios(run: Run, panel: str, side: int, first_rank: int = 2) -> tuple[Floats, Measured]:
    """ln(data/prior) along the ranks, and the factor 1 with the data's relative standard error."""
    data = run.rows("fig2", panel=panel, curve="data", N=side**2)
    model = run.rows("fig2", panel=panel, model=_PUBLISHED[panel], N=side**2)
    ranks = np.linspace(np.log(first_rank), np.log(side**2 / 2), 50)
    magnitudes = [rows.magnitude.clip(1e-12) for rows in (data, model)]
    logs = [
        np.interp(ranks, np.log(rows["rank"]), np.log(magnitude))
        for rows, magnitude in zip((data, model), magnitudes, strict=True)
    ]
    # The same patches give every rank, so their errors are averaged and do not shrink.
    noise = np.interp(ranks, np.log(data["rank"]), data.stderr / magnitudes[0]).mean()
    return logs[0] - logs[1], Measured(1.0, noise, data.trials.min())


def _on_berkeley(run: Run, value: float, unit: Measured, note: str = "") -> Measured:
    stderr = value * (unit.stderr or 0)
    if not run.berkeley:
        raise Inconclusive(
            "It is about the Berkeley images, which we may not redistribute.",
            f"The photographs used here give {value:.2f} ± {stderr:.2f}. {note}",
        )
    return Measured(value, stderr, unit.trials, note)


def _misfit(panel: str, side: int, run: Run) -> Measured:
    logs, unit = _log_ratios(run, panel, side)
    with_mean = np.exp(np.abs(_log_ratios(run, panel, side, first_rank=1)[0]).mean())
    note = f"Counting the patch's mean brightness as well, the factor is {with_mean:.2f}."
    return _on_berkeley(run, np.exp(np.abs(logs).mean()), unit, note)


claims.simulation(
    "Section 1.3",
    "The Pareto prior with s = 2.69 and λ = 8 fits the wavelet coefficients of natural images.",
    "The mean factor between data and prior, for patches of 256 × 256",
    ours(high=_FIT),
    "fig2",
    id="pareto_fit",
)(partial(_misfit, "a", 256))


@claims.simulation(
    "Section 1.3",
    "The DCT coefficients of natural images have the shape of Student's prior with s = 2.64.",
    "The mean factor between data and prior at the best scale, for patches of 256 × 256",
    ours(high=_FIT),
    "fig2",
)
def student_fit(run: Run) -> Measured:
    logs, unit = _log_ratios(run, "b", 256)
    return _on_berkeley(run, np.exp(np.abs(logs - np.median(logs)).mean()), unit)


@claims.simulation(
    "Section 1.3",
    "The Student prior that fits the DCT coefficients of natural images has the scale λ = 4.5.",
    f"The scale that fits best at 256 × 256, which may be off by a factor of {_FIT}",
    ours(_STUDENT_SCALE / _FIT, _STUDENT_SCALE * _FIT, published=_STUDENT_SCALE),
    "fig2",
)
def student_scale(run: Run) -> Measured:
    logs, unit = _log_ratios(run, "b", 256)
    note = "The paper does not say how its DCT is scaled, and no conclusion rests on the scale."
    return _on_berkeley(run, _STUDENT_SCALE * np.exp(np.median(logs)), unit, note)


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
        "fig2",
        id=name,
    )(partial(_misfit, "c", side))
