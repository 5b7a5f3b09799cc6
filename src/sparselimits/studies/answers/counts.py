"""Counts of measurements and levels of quality, as a study states them.

A study's page needs these, and should not wait for NumPy to load.
"""

import math

# ℓ¹ is worth its solver if it needs at most this share of the best linear method's measurements.
WORTHWHILE = 0.95
TIE = 1e-9  # A smaller relative difference is the rounding of the table.

# An uncertainty is stated if it is above one measurement, and above either of these two shares.
_NOTICEABLE_OF_N, _NOTICEABLE_OF_COUNT = 0.02, 0.05


def whole_count(rate: float, N: int) -> int:
    """The least whole number of measurements m for which m/N is at least `rate`."""
    return math.ceil(rate * N * (1 - TIE))


def measurements(rate: float, N: int, stderr: float = 0) -> str:
    """Write a rate as a count, with ± two standard errors if they are noticeable."""
    count = whole_count(rate, N)
    is_noticeable = 2 * stderr > max(min(_NOTICEABLE_OF_N, _NOTICEABLE_OF_COUNT * rate), 1 / N)
    return f"{count:,} ± {math.ceil(2 * stderr * N):,}" if is_noticeable else f"{count:,}"


def level_reached(best_db: float) -> str:
    """Write a quality such as "21.9 dB", rounded down so that a near miss shows as a miss."""
    return f"{math.floor(10 * best_db + 1e-6) / 10:g} dB".replace("-", "−")
