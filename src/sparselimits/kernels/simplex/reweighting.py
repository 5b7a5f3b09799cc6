"""Reweighted ℓ¹, in which all the weighted problems share one tableau.

When the weights change, the current point still satisfies Au = b, and only |z| ≤ w fails, in a few
columns. Pivots of the primal simplex method, which keep Au = b, mend those columns far sooner
than a fresh solve would. The notation is that of `tableau`.
"""

from sparselimits.kernels.jit import inner, kernel
from sparselimits.kernels.simplex import delayed
from sparselimits.kernels.simplex.pivoting import Path, empty_path, record, sweep
from sparselimits.kernels.simplex.pricing import PIVOT
from sparselimits.kernels.simplex.scaling import Scaling, equilibrate
from sparselimits.kernels.simplex.solver import certify
from sparselimits.kernels.simplex.tableau import ARTIFICIAL, Tableau, empty_tableau, pivot
from sparselimits.kernels.vectors import WIDTH, argmax, lanes, load, store, where
from sparselimits.numerics.arrays import Floats, Integers

_EXCESS = 1e-10  # |z| may pass w by this share. The certificate allows ten times as much.
_PATIENCE = 20  # The method gives up after this many pivots for each row and column.


@kernel
def solve_reweighted(
    Phi: Floats,
    y: Floats,
    noise: float,
    slack: float,
    sensitivity: float,
    scale: float,
    rates: Integers,
    guess: Floats,
    solutions: Floats,
) -> bool:
    """Solve as `solve` does, and repeat with the weights 1 / (1 + |x|/scale) until x settles.

    The other arguments are those of `solve`, and `rates` must hold just the number of rows of Φ.
    Returns whether x is certified to be optimal for the weights that it gives.
    """
    m, N = Phi.shape
    scaling, path = equilibrate(Phi, y, noise, slack), empty_path(1, m, N)
    tableau = empty_tableau(1, m, N)
    sweep(Phi, scaling, rates, guess, tableau, path, solutions)
    settled = _descend(tableau, scaling, scale, path, m, solutions)
    return settled and certify(Phi, scaling, sensitivity, rates, tableau, path, solutions)


@inner
def _descend(
    tableau: Tableau, scaling: Scaling, scale: float, path: Path, m: int, solutions: Floats
) -> bool:
    """Pivot to an optimum and update the weights, in turn, until u stops changing.

    Returns whether it did stop. If so, u is stored in `solutions[0]`.
    """
    N = solutions.shape[1]
    free, moved = N - path.ranks[0], True
    for _ in range(_PATIENCE * (m + N)):
        j = _entering_column(tableau, free)
        if j >= 0:
            i = _leaving_row(tableau, j, scaling.weights, m, free)
            if i < 0:
                return False
            pivot(tableau, i, j, scaling.weights, m, free)
            moved = True
        elif moved:
            _reweight(tableau, scaling, scale, m, free)
            moved = False
        else:
            record(tableau, scaling, path, 0, m, free, solutions)
            return True
    return False


@inner
def _reweight(tableau: Tableau, scaling: Scaling, scale: float, m: int, free: int) -> None:
    """Weight each variable by the slope of ln(1 + |x|/scale) at this point, and update s and d."""
    columns, weights = scaling.columns, scaling.weights
    for place in range(free):
        j = tableau.nonbasic[place]
        tableau.bounds[place] = weights[j] = columns[j] or 1.0
    for i in range(m):
        j = tableau.basic[i]
        if j != ARTIFICIAL:
            weights[j] = columns[j] / (
                1 + abs(tableau.values[i]) * columns[j] * scaling.unit / scale
            )
            delayed.read_row(tableau.T, i, free, tableau.row)
            _move_dual(tableau, i, weights[j] if tableau.s[i] > 0 else -weights[j], free)


@inner
def _entering_column(tableau: Tableau, free: int) -> int:
    """The column in which |z| exceeds w by most, or −1 if it does so in none."""
    for c in range(0, free, WIDTH):
        excess = abs(load(tableau.d, c)) - (1 + _EXCESS) * load(tableau.bounds, c)
        store(tableau.spare, c, where(free > lanes() + c, excess, 0))
    return argmax(tableau.spare, free)


@inner
def _leaving_row(tableau: Tableau, j: int, weights: Floats, m: int, free: int) -> int:
    """Let the variable of column j grow from 0 for as long as the cost falls.

    On the way, basic variables pass through 0 and change sign, and each such change slows the fall.
    Returns the row of the variable at which the fall ends, or −1 if there is none. That row of T is
    left in `tableau.row`.
    """
    s, d, column, urgency = tableau.s, tableau.d, tableau.column, tableau.spare
    sign = 1.0 if d[j] > 0 else -1.0
    delayed.move_column(tableau.T, j, j, m, column)  # This reads the column, and puts it back.
    # The urgency of a basic variable is 1 / the distance after which it reaches 0.
    for c in range(0, m, WIDTH):
        entry = load(column, c)
        shrinks = (sign * entry * load(s, c) > 0) & (abs(entry) > PIVOT)
        store(urgency, c, where(shrinks, abs(entry) / (abs(load(tableau.values, c)) + 1e-200), 0))
    for _ in range(m):
        i = argmax(urgency, m)
        if i < 0:
            break
        delayed.read_row(tableau.T, i, free, tableau.row)
        level = s[i] + (sign * tableau.bounds[j] - d[j]) / tableau.row[j]
        if abs(level) <= weights[tableau.basic[i]] * (1 + _EXCESS):
            _move_dual(tableau, i, level, free)
            return i
        _move_dual(tableau, i, -s[i], free)
        urgency[i] = 0.0
    return -1


@inner
def _move_dual(tableau: Tableau, i: int, level: float, free: int) -> None:
    """Set s_i to `level`, and keep d = Tᵀs. Row i of T must be in `tableau.row`."""
    step, tableau.s[i] = level - tableau.s[i], level
    for c in range(0, free, WIDTH):
        store(tableau.d, c, load(tableau.d, c) + step * load(tableau.row, c))
