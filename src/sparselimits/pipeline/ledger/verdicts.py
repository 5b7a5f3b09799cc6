"""The rule that turns a measurement and an expected range into a verdict."""

from math import inf, nan
from typing import Literal, NamedTuple

# A measurement is widened by this many standard errors on either side. The margin is wide because
# many claims take the worst of many points.
STANDARD_ERRORS = 4
# With fewer trials than this, the standard error is itself too uncertain to rely on.
FEWEST_TRIALS = 100

Verdict = Literal["reproduced", "differs", "misprint", "inconclusive"]
Judges = Literal["number", "word", "trend"]


class Measured(NamedTuple):
    """What a claim found. A claim with only a value to report may return a plain float."""

    value: float
    stderr: float | None = None  # The standard error, if the value is simulated.
    trials: float | None = None  # The number of trials behind that standard error.
    note: str = ""  # Sentences that the page shows under the claim.
    corrected: float | None = None  # The same measurement, once a misprint is corrected.


class Inconclusive(Exception):
    """A claim raises this when the run lacks what it needs to be judged.

    Parameters
    ----------
    reason : str
        One sentence on what is missing. Claims with the same cause should give the same sentence.
    found : Measured, optional
        What this run gave all the same, which the ledger then carries.
    """

    def __init__(self, reason: str, found: Measured | None = None) -> None:
        super().__init__(reason)
        self.reason, self.found = reason, found or Measured(nan)


class Expect(NamedTuple):
    """The range in which a measurement agrees with a statement, and who set that range."""

    low: float
    high: float
    limit: Literal["document", "rounding", "ours"]
    published: float | None = None  # The number that the document prints, if it prints one.
    judges: Judges = "number"


def rounded(published: float, last_digit: float) -> Expect:
    """Expect a printed number, give or take one unit in its last digit, such as (0.15, 0.01)."""
    return Expect(published - last_digit, published + last_digit, "rounding", published)


def stated(low: float = -inf, high: float = inf, published: float | None = None) -> Expect:
    """Expect an inequality that the statement itself asserts."""
    return Expect(low, high, "document", published)


def ours(
    low: float = -inf, high: float = inf, published: float | None = None, judges: Judges = "number"
) -> Expect:
    """Expect a range that we chose.

    `judges` says what the range stands for: a "number" that noise or a finite size keeps us from
    meeting exactly, a "word" such as "close", or a "trend" toward a limit that is out of reach.
    """
    return Expect(low, high, "ours", published, judges)


def near(
    centre: float, tolerance: float, published: float | None = None, judges: Judges = "number"
) -> Expect:
    """Expect `centre`, give or take a tolerance that we chose. `ours` explains `judges`."""
    return ours(centre - tolerance, centre + tolerance, published, judges)


def verdict(expect: Expect, found: Measured) -> Verdict:
    """Judge a measurement. The page and the manual state this rule in words."""
    if found.trials is not None and found.trials < FEWEST_TRIALS:
        return "inconclusive"
    margin = STANDARD_ERRORS * (found.stderr or 0)
    least, most = found.value - margin, found.value + margin
    if expect.low <= least and most <= expect.high:
        return "reproduced"
    if most < expect.low or expect.high < least:
        is_mended = found.corrected is not None and expect.low <= found.corrected <= expect.high
        return "misprint" if is_mended else "differs"
    return "inconclusive"
