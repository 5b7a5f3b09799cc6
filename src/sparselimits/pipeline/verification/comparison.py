"""Which points of a table have moved.

A simulated point is a row with `trials`, and its value is in the column before `stderr`.
"""

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

TOLERANCE = 1e-9  # relative
_FALSE_ALARMS = 1e-4  # the chance that some point of a right table is said to have moved


def has_the_trials_of(new: pd.DataFrame, old: pd.DataFrame) -> bool:
    """Whether both tables are simulated, with the same number of trials in each row."""
    return "trials" in old and "trials" in new and new.trials.equals(old.trials)


def agree_exactly(new: pd.DataFrame, old: pd.DataFrame) -> bool:
    has_the_shape = set(new) == set(old) and len(new) == len(old)
    return has_the_shape and all(_agree(new[column], old[column]).all() for column in old)


def moved_points(new: pd.DataFrame, old: pd.DataFrame, same_draws: bool) -> list[str]:
    """A line for each row that differs by more than rounding or, with other draws, than chance."""
    if set(new) != set(old):
        return [f"its columns are {', '.join(new)}, and were {', '.join(old)}"]
    if len(new) != len(old):
        return [f"it has {len(new)} rows, and had {len(old)}"]
    by_chance = not same_draws and "trials" in old
    if by_chance:  # A sentence in a table may begin with its number of trials.
        new, old = (each.replace(r"^\d+ (?=\w)", "", regex=True) for each in (new, old))
    moved = pd.DataFrame({column: ~_agree(new[column], old[column]) for column in old})
    if by_chance:
        simulated, value = old.trials.notna(), old.columns[old.columns.get_loc("stderr") - 1]
        moved.loc[simulated, ["stderr", "trials"]] = False
        moved.loc[simulated, value] = _beyond_chance(new[simulated], old[simulated], value)
    return _lines(new, old, moved)


def moved_claims(new: pd.DataFrame, old: pd.DataFrame, same_draws: bool) -> list[str]:
    """A line for each claim of `old` that has gone or changed. Claims are matched by their ids.

    With other draws, a verdict may only turn inconclusive or stop being so.
    """
    is_kept = old.id.isin(new.id)
    gone = [f"the claim {claim} has gone" for claim in old.id[~is_kept]]
    old = old[is_kept]
    new = new.set_index("id").loc[old.id].reset_index().set_axis(old.index)
    moved = pd.DataFrame({"verdict": new.verdict != old.verdict})
    if same_draws:
        # Many claims are gaps that should be zero, so they have no digits to be relative to.
        moved["computed"] = ~_agree(new.computed, old.computed, zero=TOLERANCE)
    else:
        moved["verdict"] &= (new.verdict != "inconclusive") & (old.verdict != "inconclusive")
    columns = ["id", "computed", "verdict"]
    return gone + _lines(new[columns], old[columns], moved)


def _agree(new: pd.Series, old: pd.Series, zero: float = 0) -> NDArray[np.bool_]:
    if new.dtype.kind in "fi" and old.dtype.kind in "fi":
        return np.isclose(new, old, rtol=TOLERANCE, atol=zero, equal_nan=True)
    return (new.fillna("").astype(str) == old.fillna("").astype(str)).to_numpy()


def _beyond_chance(new: pd.DataFrame, old: pd.DataFrame, value: str) -> pd.Series:
    """A t-test of each pair of means, with Bonferroni's allowance for their number.

    A short run can miss a rare event altogether and so understate its own spread. Both means are
    therefore given the larger of the two variances.
    """
    variance = np.maximum(new.stderr**2 * new.trials, old.stderr**2 * old.trials)
    noise = np.sqrt(variance * (1 / new.trials + 1 / old.trials))
    freedom = np.minimum(new.trials, old.trials) - 1
    limit = -scipy.special.stdtrit(freedom, _FALSE_ALARMS / (2 * len(old)))
    return ~((new[value] - old[value]).abs() <= limit * noise + TOLERANCE * old[value].abs())


def _lines(new: pd.DataFrame, old: pd.DataFrame, moved: pd.DataFrame) -> list[str]:
    lines = []
    for row in moved.index[moved.any(axis=1)]:
        columns = list(moved.columns[moved.loc[row]])
        labels = old.loc[row].drop([*columns, "stderr", "trials"], errors="ignore").dropna()
        point = ", ".join(f"{name} = {label}" for name, label in labels.iloc[:5].items())
        changes = (f"{name} is {new[name][row]}, and was {old[name][row]}" for name in columns)
        lines.append(f"line {row + 2} ({point}): {'; '.join(changes)}")
    return lines
