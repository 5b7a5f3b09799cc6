"""How the studies' figures name and draw each method, and how they state the study's conditions."""

import pandas as pd

from sparselimits.pipeline.plots import tidy
from sparselimits.pipeline.plots.style import Look

# No two have the same dashes, so that they can be told apart without colour.
METHODS = {
    "l1": Look(r"$\ell^1$", 1, weight=1.3),
    "total_variation": Look("total variation", 5, (0, (5, 1, 1, 1)), weight=1.3),
    "tones": Look(r"$\ell^1$ over tones", 0, (0, (1.5, 0.8)), weight=1.3),
    "low_pass": Look("low-pass filter", 2, "-."),
    "trained": Look("trained linear", 3, (0, (7, 1.5))),
    "wiener": Look("Wiener filter", 4, (0, (3, 1, 1, 1, 1, 1))),
    "least_squares": Look("least squares", line=":"),
    "oracle": Look("oracle", "muted", "--", weight=0.7),
}

_USUAL_TARGET = 20.0  # in dB, for a table that does not give its own


def target_of(table: pd.DataFrame) -> float:
    """The quality in dB that the study's answer is for."""
    return float(tidy.only(table, "target_db") or _USUAL_TARGET)


def target_look(table: pd.DataFrame) -> Look:
    """The look of the horizontal line at the target."""
    return Look(f"target, {in_db(target_of(table))}", weight=0.5)


def conditions_of(table: pd.DataFrame) -> str:
    """The signals' length and the noise, for a figure that is seen without its page."""
    snr_db, N = tidy.only(table, "snr_db"), tidy.only(table, "N")
    noise = "no noise" if snr_db is None else f"SNR of the measurements {in_db(float(snr_db))}"
    return noise if N is None else f"$N$ = {float(N):,.0f}, {noise}"


def in_db(decibels: float, form: str = "g") -> str:
    return f"{decibels:z{form}} dB".replace("-", "−")
