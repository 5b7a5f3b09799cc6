"""The numbers of a study's summary.json. Infinity and "unknown" are both written as null."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from sparselimits.compressibility.curves import (
    best_k_term_error,
    critical_undersampling,
    least_squares_ranges,
    oracle_rate,
)
from sparselimits.compressibility.empirical import Empirical
from sparselimits.compressibility.priors import Regime
from sparselimits.compressibility.tails import tail_exponent_of
from sparselimits.denoising.bounds import subspace_bits
from sparselimits.denoising.estimates import critical_snr
from sparselimits.denoising.frames import coherence, smallest_angle
from sparselimits.experiments.sources import Data, prior_from
from sparselimits.numerics.crossings import last_fall
from sparselimits.settings.priors import PriorSpec, prior_label

if TYPE_CHECKING:
    import pandas as pd


def summarise(
    kind: str,
    tables: Mapping[str, "pd.DataFrame"],
    prior: PriorSpec | None = None,
    data: Data | None = None,
) -> dict[str, Any]:
    if kind == "dictionary" and data is not None:
        return {"kind": kind, **_dictionary(tables, data["dictionary"])}
    return {"kind": kind, **_distribution(tables, prior, data)}


def _distribution(
    tables: Mapping[str, "pd.DataFrame"], spec: PriorSpec | None, data: Data | None
) -> dict[str, Any]:
    prior = prior_from(spec, data)
    regime: Regime | None = prior.regime
    about: dict[str, Any] = {"tail_exponent": _finite(prior.tail_exponent)}
    if spec is not None:
        about["prior"] = prior_label(spec)
    elif isinstance(prior, Empirical) and data is not None:
        tail = tail_exponent_of(prior)
        regime = tail.regime
        fits = tables["magnitudes"].groupby("fit")[["tau", "s", "scale"]].first()
        about = {
            "count": prior.magnitudes.size,
            "zeros": int((prior.magnitudes == 0).sum()),
            **{key: int(data[key]) for key in data if key != "magnitudes"},
            "tail_exponent": _finite(tail.estimate),
            "tail_exponent_interval": [_finite(tail.low), _finite(tail.high)],
            "fits": {name: fit.dropna().to_dict() for name, fit in fits.iterrows()},
        }
    l1 = tables["decoders"].query("decoder == 'l1'")

    def l1_reaches(target: Any) -> float | None:
        crossing = last_fall(l1.delta, l1.error - target, l1.stderr)
        return None if crossing is None else crossing.position

    return {
        **about,
        "regime": regime or "undecided",
        "column": None if regime is None else list(Regime).index(regime) + 1,
        "delta0": critical_undersampling(prior),
        "least_squares_wins": least_squares_ranges(prior),
        "energy_in_top_tenth": 1 - float(best_k_term_error(prior, 0.1, 2)),
        "l1_length": int(l1.N.iloc[0]),
        "l1_beats_least_squares_from": l1_reaches(1 - l1.delta),
        "rates": {
            f"{decibels} dB": {
                "least_squares": 1 - error,
                "oracle": oracle_rate(prior, error),
                "l1": l1_reaches(error),
            }
            for decibels, error in ((10, 0.1), (20, 0.01))
        },
    }


def _dictionary(tables: Mapping[str, "pd.DataFrame"], frame: Any) -> dict[str, Any]:
    bounds = tables["bounds"].set_index(["frame", "curve"])
    denoising = tables["denoising"].query("frame == 'dictionary'")
    (N, M), K = frame.shape, int(bounds.K.iloc[0])
    worst = denoising.loc[denoising.mse.idxmax()]
    return {
        "N": N,
        "M": M,
        "K": K,
        "coherence": coherence(frame),
        "smallest_angle_degrees": smallest_angle(frame),
        "gamma_crit": critical_snr(N, M, K),
        "entropy_bits": bounds.entropy_bits["dictionary", "measured"],
        "most_entropy_bits": subspace_bits(N, M, K),
        "noise_error": bounds.error["dictionary", "measured"],
        "noise_error_of_random_frame": bounds.error["random", "measured"],
        "theorem1_bound": bounds.error["dictionary", "theorem1"],
        "theorem2_bound": bounds.error["dictionary", "theorem2"],
        "mse_at_smallest_sigma": denoising.mse.iloc[0],
        "worst_mse": worst.mse,
        "worst_mse_stderr": worst.stderr,
        "worst_sigma": worst.sigma,
    }


def _finite(value: float) -> float | None:
    return value if np.isfinite(value) else None
