"""The errors of every decoder at every rate, for one signal and one draw of the encoder."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

import numpy as np

from sparselimits.compressibility import encoders
from sparselimits.compressibility.decoders import relative_error
from sparselimits.compressibility.finite_length import finite_oracle_error, predicted_l1_error
from sparselimits.compressibility.l1 import basis_pursuit_sweep
from sparselimits.compressibility.patches import Transform
from sparselimits.experiments.studies.own_methods import OwnMethod, squared_errors
from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.numerics.normals import standard_normal

EncoderName = Literal["gaussian", "signs", "subsample", "file"]
TARGETS = {"10 dB": 0.1, "20 dB": 0.01}  # the relative squared errors that a study answers for

_INDEPENDENT_SIGNS = 32  # the length from which rows of signs are almost never dependent
_FEWEST_OWN_ROWS = 4  # with fewer, iterative decoders diverge, and no answer depends on them


def measurement_counts(N: int, parts: int, ratio: float) -> Integers:
    """Each m that is tried: `parts` even steps, and finer ones by `ratio` towards both ends."""
    step = max(N // parts, 1)
    fine = np.round(ratio ** np.arange(np.log(step / (ratio - 1)) / np.log(ratio)))
    fine = fine[fine < N].astype(np.int64)
    return np.unique(np.concatenate([np.arange(step, N, step), fine, N - fine, [1, N - 1, N]]))


class Sweep:
    """Real solves. The encoder acts on samples, and the decoders seek a transform's coefficients.

    `rows` lists the decoders with the m at which each is run, and `errors` follows its order.
    """

    def __init__(
        self,
        transform: Transform,
        encoder: EncoderName,
        matrix: Floats | None = None,
        own: Mapping[str, OwnMethod] | None = None,
    ) -> None:
        self.transform, self.encoder, self.own = transform, encoder, own or {}
        self.N = N = int(np.prod(transform.shape))
        self._fixed = None if matrix is None else transform.coefficients(matrix)
        most = N if matrix is None else len(matrix)

        def up_to_most(counts: Integers) -> Integers:
            return np.append(counts[counts < most], most)

        rows = up_to_most(measurement_counts(N, 64, 1.25))
        # Without a formula, the oracle costs a factorisation at each rate.
        few = rows if encoder == "gaussian" else up_to_most(measurement_counts(N, 24, 1.5))
        own_rows = rows[(rows >= min(_FEWEST_OWN_ROWS, N // 4, most)) & (rows < N)]
        self.rows = {"least_squares": rows, "oracle": few, "l1": rows}
        self.rows |= dict.fromkeys(self.own, own_rows)

    @property
    def is_random(self) -> bool:
        return self._fixed is None

    def errors(self, x: Floats, rng: np.random.Generator) -> Floats:
        Phi = self._draw(rng)
        found = [self._least_squares(Phi, x), self._oracle(Phi, x), self._l1(Phi, x)]
        seed = int(rng.integers(2**32))
        found += [self._own(name, Phi, x, seed) for name in self.own]
        return np.concatenate(found)

    def l1_errors(self, x: Floats, rng: np.random.Generator) -> Floats:
        return self._l1(self._draw(rng), x)

    def columns(self) -> dict[str, slice]:
        """Where each decoder lies in `errors`."""
        ends = np.cumsum([rows.size for rows in self.rows.values()])
        return {
            name: slice(end - rows.size, end)
            for (name, rows), end in zip(self.rows.items(), ends, strict=True)
        }

    def _draw(self, rng: np.random.Generator) -> Floats:
        """The encoder as it acts on coefficients. A Gaussian one is Gaussian in every basis."""
        if self._fixed is not None:
            return self._fixed
        if self.encoder == "gaussian":
            return standard_normal(rng, (self.N, self.N))
        draw = encoders.random_signs if self.encoder == "signs" else encoders.random_subsampling
        return self.transform.coefficients(draw(rng, self.N, self.N))

    def _l1(self, Phi: Floats, x: Floats) -> Floats:
        x = x / np.abs(x).max()
        return relative_error(basis_pursuit_sweep(Phi, Phi @ x, self.rows["l1"]), x)

    def _least_squares(self, Phi: Floats, x: Floats) -> Floats:
        rows = self.rows["least_squares"]
        if self.encoder == "gaussian" or (self.encoder == "signs" and self.N >= _INDEPENDENT_SIGNS):
            return 1 - rows / self.N  # (24) needs only independent rows, and symmetry
        if self.encoder == "signs":
            Phi = encoders.orthonormal_rows(Phi)
        return encoders.least_squares_errors(Phi if self.is_random else self._basis, x, rows)

    @cached_property
    def _basis(self) -> Floats:
        assert self._fixed is not None
        return encoders.orthonormal_rows(self._fixed)

    def _oracle(self, Phi: Floats, x: Floats) -> Floats:
        if self.encoder == "gaussian":
            return finite_oracle_error(x, self.rows["oracle"])
        return encoders.oracle_errors(Phi, x, self.rows["oracle"])

    def _own(self, name: str, Phi: Floats, x: Floats, seed: int) -> Floats:
        estimates = []
        for m in self.rows[name]:
            # The paper's variance of 1/m, which methods such as AMP rely on.
            leading = Phi[:m] / np.sqrt(m) if self.encoder in ("gaussian", "signs") else Phi[:m]
            y, where = leading @ x, f"for Phi of shape {leading.shape}"
            estimates.append(self.own[name](leading, y, shape=x.shape, seed=seed, where=where))
        peak = np.abs(x).max()
        return squared_errors(np.array(estimates), x, peak * np.linalg.norm(x / peak))


class Prediction(Sweep):
    """The same for a Gaussian encoder without a solve, by state evolution."""

    def __init__(self, transform: Transform) -> None:
        super().__init__(transform, "gaussian")
        self.rows = dict.fromkeys(self.rows, measurement_counts(self.N, 256, 1.04))

    @property
    def is_random(self) -> bool:
        return False

    def _draw(self, rng: np.random.Generator) -> Floats:
        return np.empty(0)

    def _l1(self, Phi: Floats, x: Floats) -> Floats:
        return predicted_l1_error(x, self.rows["l1"])
