"""Which methods recover each signal, and at which numbers of measurements."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.reading.sampling import Curve, Sample
from sparselimits.studies.recovery.encoders import Encoder
from sparselimits.studies.recovery.methods.basis import BasisPair
from sparselimits.studies.recovery.methods.interface import Method
from sparselimits.studies.recovery.methods.linear import LeastSquares, Projection, Wiener, low_pass
from sparselimits.studies.recovery.methods.own import OwnDecoder
from sparselimits.studies.recovery.methods.sparse import L1, L1OverAtoms, Oracle
from sparselimits.studies.recovery.methods.tones import Tones
from sparselimits.studies.recovery.methods.total_variation import TotalVariation
from sparselimits.studies.recovery.own_code import OwnFunction
from sparselimits.studies.recovery.signals import Signals

# The models of a recording that go beyond a basis.
SPARSE_MODELS: dict[str, type[L1OverAtoms]] = {"total_variation": TotalVariation, "tones": Tones}

# The user's decoders are tried from this m on, because iterative decoders diverge below it. The
# limit is lower for a very short signal or encoder.
_FEWEST_OWN_ROWS = 4


@dataclass(frozen=True)
class Contest:
    """An encoder and the methods that use it. In a trial they all get the same measurements."""

    encoder: Encoder
    methods: Mapping[str, Method]
    solved_rows: int  # Φ is drawn with this many rows, and the errors at larger m are predicted.
    # The curves of those methods that were also scored on every window.
    exact: Mapping[str, Curve] = field(default_factory=dict)
    # Each thread draws its next Φ over its last, as fresh memory would add a quarter to a trial.
    _last: threading.local = field(default_factory=threading.local)

    def errors(self, signal: Signals, rng: np.random.Generator) -> Floats:
        """Run one trial, and join each method's errors at each of its m into one vector."""
        if self.solved_rows:
            spent = getattr(self._last, "Phi", None)
            measurement = self.encoder.measure(signal, rng, self.solved_rows, spent)
            self._last.Phi = measurement.Phi
        else:
            measurement = self.encoder.without_drawing(signal)
        return np.concatenate([method.errors(measurement) for method in self.methods.values()])

    def columns(self) -> dict[str, slice]:
        """Where each method's errors lie in the result of `errors`."""
        sizes = {name: method.rows.size for name, method in self.methods.items()}
        ends = np.cumsum(list(sizes.values()))
        return {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}

    def curves(self, sample: Sample, errors: Floats, variances: Floats) -> dict[str, Curve]:
        """Estimate each method's curve over all the windows, from the results on a sample of them.

        `errors` has a row for each sampled window, which is the mean over that window's trials of
        what the method `errors` returns. `variances` holds the squared standard errors of those
        means.
        """
        rows = {name: method.rows for name, method in self.methods.items()}
        return sample.curves(rows, errors, variances, self.exact)

    @property
    def is_random(self) -> bool:
        """Whether two trials on the same signal differ."""
        return self.solved_rows > 0 and self.encoder.is_random


def full_contest(
    encoder: Encoder,
    solved_rows: int,
    learned: BasisPair | None = None,
    own: Mapping[str, OwnFunction] | None = None,
    models: Sequence[str] = (),
    projected: Mapping[str, Curve] | None = None,
) -> Contest:
    """Set up our methods, with these of the SPARSE_MODELS and the user's `own` decoders.

    ℓ¹ is solved up to m = `solved_rows`, and predicted beyond. The Wiener filter is included only
    if `learned` gives the bases that were learned from the data. The projections, whose curves
    are `projected`, take part only to show how they vary from window to window beside the others.
    """
    rows = l1_rows(encoder, solved_rows)
    # Under a Gaussian encoder, formulas give the errors of the oracle and the linear methods, so a
    # fine grid of m is cheap. Under other encoders the oracle costs a solve at each m.
    if encoder.is_gaussian:
        oracle_rows = linear_rows = fine_rows(encoder.N)
    else:
        oracle_rows = _up_to(encoder.most_rows, measurement_counts(encoder.N, 24, 1.5))
        linear_rows = rows
    methods: dict[str, Method] = {
        "least_squares": LeastSquares(linear_rows, encoder),
        "oracle": Oracle(oracle_rows, encoder),
        "l1": L1(rows, encoder),
    }
    methods |= {name: SPARSE_MODELS[name](_model_rows(encoder), encoder) for name in models}
    if learned is not None:
        methods["wiener"] = Wiener(linear_rows, encoder, learned)
    fewest = min(_FEWEST_OWN_ROWS, encoder.N // 4, encoder.most_rows)
    own_rows = _up_to(min(encoder.most_rows, encoder.N - 1), rows[rows >= fewest])
    methods |= {name: OwnDecoder(own_rows, encoder, each) for name, each in (own or {}).items()}
    if projected:
        methods["low_pass"] = low_pass(projected["low_pass"].rows, encoder)
        if learned is not None:
            methods["trained"] = Projection(projected["trained"].rows, encoder, learned)
    return Contest(encoder, methods, solved_rows, projected or {})


def l1_rows(encoder: Encoder, solved_rows: int) -> Integers:
    """The values of m at which ℓ¹ is tried.

    It is solved up to `solved_rows`, and predicted beyond.
    """
    N, predicted = encoder.N, fine_rows(encoder.N)
    if not solved_rows:
        return predicted
    if solved_rows < encoder.most_rows:
        solved = _up_to(solved_rows, measurement_counts(N, 64, 1.08))
        return np.append(solved, predicted[predicted > solved_rows])
    if encoder.noise_ratio:
        # With noise each m takes a fresh solve, and the error does not plunge as m nears N.
        solved = measurement_counts(N, 20, 1.2)
        return _up_to(solved_rows, solved[(solved < N / 2) | (solved % max(N // 20, 1) == 0)])
    return _up_to(solved_rows, measurement_counts(N, 64, 1.25))


def _model_rows(encoder: Encoder) -> Integers:
    """A grid for slow solves, which is fine only at small m, where a solve is quick."""
    N = encoder.N
    fine, coarse = np.geomspace(1, N / 2, 46), N * np.append(np.arange(9, 16) / 16, 31 / 32)
    rows = np.unique(np.append(fine, coarse).round().astype(np.int64))
    return _up_to(min(encoder.most_rows, N - 1), rows)


def fine_rows(N: int) -> Integers:
    """A fine grid of m, for a method whose error is cheap to find. Up to N = 511 it has every m."""
    return measurement_counts(N, 256, 1.04)


def measurement_counts(N: int, parts: int, ratio: float) -> Integers:
    """A grid of m from 1 to N, with about `parts` equal steps and finer steps near both ends.

    Near the ends, m or N − m grows by the factor `ratio` from one point to the next.
    """
    step = max(N // parts, 1)
    fine = np.round(ratio ** np.arange(np.log(step / (ratio - 1)) / np.log(ratio)))
    fine = fine[fine < N].astype(np.int64)
    return np.unique(np.concatenate([np.arange(step, N, step), fine, N - fine, [1, N - 1, N]]))


def _up_to(most: int, counts: Integers) -> Integers:
    return np.append(counts[counts < most], most)
