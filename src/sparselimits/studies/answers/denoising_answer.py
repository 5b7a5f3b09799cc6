"""Turning a dictionary study's table into the noise levels at which denoising helps."""

from typing import TYPE_CHECKING

import numpy as np

from sparselimits.studies.kinds.protocol import Summary, caveat

if TYPE_CHECKING:
    import pandas as pd

Ranges = list[tuple[float, float]]  # Each pair is the first and the last noise level σ of a range.

# One frame beats the other if it leads by this many standard errors. Two would not do, because
# dozens of noise levels are compared.
_CLEAR_LEAD = 3


def denoising_answer(table: "pd.DataFrame", has_signals: bool) -> Summary:
    """The part of a summary that comes from the table `denoising`, with the headline.

    The column `mse` is the mean squared error over σ², so denoising helps where it is below 1.
    """
    curves = {
        key: rows.reset_index() for key, rows in table.groupby(["frame", "denoiser"], sort=False)
    }
    ours, random = curves.pop(("dictionary", "optimal")), curves.pop(("random", "optimal"))
    margin = _CLEAR_LEAD * np.hypot(ours.stderr, random.stderr)
    ours_wins = _ranges(ours.sigma, ours.mse < random.mse - margin)
    random_wins = _ranges(ours.sigma, random.mse < ours.mse - margin)
    K, trials = ours.K.iloc[0], int(ours.trials.iloc[0])
    sparse = f"For signals that are exactly {K}-sparse in this dictionary"
    sentences = [f"{'On your signals' if has_signals else sparse}, denoising {_verdict(ours)}."]
    sentences += [f"Your denoiser {name} {_verdict(rows)}." for (_, name), rows in curves.items()]
    if ours_wins:
        sentences += [f"Your dictionary beats a random one {_at(ours_wins, ours.sigma)}."]
    if random_wins:
        sentences += [f"A random dictionary does better {_at(random_wins, ours.sigma)}."]
    if not ours_wins and not random_wins:
        sentences += ["These trials cannot tell your dictionary from a random one."]
    elif not has_signals:
        sentences += ["Each was tried on signals that are sparse in its own atoms."]
    return {
        "headline": " ".join(sentences + caveat(trials)),
        "trials": trials,
        **_numbers(ours),
        "beats_random": ours_wins,
        "random_does_better": random_wins,
        "random": _numbers(random),
        "denoisers": {name: _numbers(rows) for (_, name), rows in curves.items()},
        "smallest_sigma": ours.sigma.iloc[0],
    }


def _numbers(rows: "pd.DataFrame") -> Summary:
    worst, best = rows.loc[rows.mse.idxmax()], rows.loc[rows.mse.idxmin()]
    return {
        "mse_at_smallest_sigma": rows.mse.iloc[0],
        "worst_mse": worst.mse,
        "worst_mse_stderr": worst.stderr,
        "worst_sigma": worst.sigma,
        "best_mse": best.mse,
        "best_sigma": best.sigma,
        "helps": _helps(rows),
    }


def _helps(rows: "pd.DataFrame") -> Ranges:
    return _ranges(rows.sigma, _clearly_helps(rows))


def _clearly_helps(rows: "pd.DataFrame") -> "pd.Series":
    return rows.mse + 2 * rows.stderr < 1


def _verdict(rows: "pd.DataFrame") -> str:
    worst, helps = rows.loc[rows.mse.idxmax()], _helps(rows)
    error = f"at σ = {_short(worst.sigma)} the error is {_short(worst.mse)} times the noise"
    if _clearly_helps(rows).all():
        return f"helps at every noise level tried: at worst, {error}"
    gain = f"helps only {_at(helps, rows.sigma)}" if helps else "helps at no noise level tried"
    if (rows.mse - 2 * rows.stderr > 1).any():
        return f"{gain}, and can do harm: {error}"
    if helps:
        return f"helps {_at(helps, rows.sigma)}; elsewhere these trials cannot tell it from no gain"
    return "cannot be told from no gain by these trials"


def _ranges(sigma: "pd.Series", holds: "pd.Series") -> Ranges:
    """The first and last σ of each run of consecutive noise levels at which `holds` is true."""
    edges = np.flatnonzero(np.diff(holds.to_numpy(), prepend=False, append=False))
    return [(sigma.iloc[first], sigma.iloc[end - 1]) for first, end in edges.reshape(-1, 2)]


def _at(ranges: Ranges, sigma: "pd.Series") -> str:
    if len(sigma) > 1 and ranges == [(sigma.iloc[0], sigma.iloc[-1])]:
        return "at every noise level tried"
    return " and ".join(
        f"at σ = {_short(low)}" if low == high else f"from σ = {_short(low)} to {_short(high)}"
        for low, high in ranges
    )


def _short(value: float) -> str:
    """The value to three digits, without an exponent unless it is huge."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.12f}".rstrip("0").rstrip(".") if rounded < 1e12 else f"{rounded:.3g}"
