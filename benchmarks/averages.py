"""Where ℓ¹ overtakes least squares on Laplace data at N = 256, under each way of averaging.

The paper reads 0.65 from its Figure 1. docs/replication.md summarises these crossings.
"""

import numpy as np

from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.numerics.crossings import last_fall

N, TRIALS = 256, 5000
ROWS = np.arange(156, 197, 4)


def main() -> None:
    rng = np.random.default_rng(0)
    l1, least_squares = np.empty((2, TRIALS, ROWS.size))
    energy = np.empty((TRIALS, 1))
    for trial in range(TRIALS):
        Phi, x = rng.standard_normal((ROWS[-1], N)), rng.laplace(size=N)
        energy[trial] = x @ x
        l1[trial] = relative_error(basis_pursuit_sweep(Phi, Phi @ x, ROWS), x)
        # Least squares keeps the part of x that lies in the span of the first m rows.
        kept = np.cumsum(np.linalg.solve(np.linalg.cholesky(Phi @ Phi.T), Phi @ x) ** 2)
        least_squares[trial] = 1 - kept[ROWS - 1] / energy[trial]
    averages = {
        "mean relative error": lambda errors: errors.mean(axis=0),
        "total error over total energy": lambda errors: (errors * energy).sum(0) / energy.sum(),
        "median": lambda errors: np.median(errors, axis=0),
        "mean in dB": lambda errors: np.exp(np.log(errors).mean(axis=0)),
        "mean of the linear SDR": lambda errors: 1 / (1 / errors).mean(axis=0),
    }
    print(f"{'':32}{'same average':>14}{'1 − δ':>8}")
    for name, average in averages.items():
        same, line = (
            last_fall(ROWS / N, average(l1) - rival).position
            for rival in (average(least_squares), 1 - ROWS / N)
        )
        print(f"{name:32}{same:14.3f}{line:8.3f}")


if __name__ == "__main__":
    main()
