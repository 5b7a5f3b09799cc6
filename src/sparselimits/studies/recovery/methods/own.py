"""The user's own decoders."""

import numpy as np

from sparselimits.numerics.arrays import Floats, Integers
from sparselimits.studies.recovery.encoders import Encoder, Measurement
from sparselimits.studies.recovery.methods.interface import Decoder
from sparselimits.studies.recovery.own_code import OwnFunction


class OwnDecoder(Decoder):
    """Calls `function(Phi, y)` at each m, with y in the units of the user's file.

    A function that has a parameter `sigma` is also given the standard deviation of the noise in
    each entry of y.
    """

    def __init__(self, rows: Integers, encoder: Encoder, function: OwnFunction) -> None:
        super().__init__(rows)
        self._encoder, self._function = encoder, function

    def estimates(self, measurement: Measurement) -> Floats:
        with self._function.own_modules():
            return np.array([self._estimate(measurement, m) for m in self.rows])

    def _estimate(self, measurement: Measurement, m: int) -> Floats:
        scale, unit = self._encoder.true_scale(m), measurement.signal.unit.item()
        Phi, y = scale * measurement.Phi[:m], scale * unit * measurement.y(m)
        estimate = self._function(
            (Phi, y),
            optional={"sigma": float(scale * unit * measurement.sigma(m))},
            shape=measurement.x.shape,
            seed=measurement.seed,
            where=f"for Phi of shape {Phi.shape}",
        )
        with np.errstate(over="ignore"):  # A decoder may have diverged.
            return estimate / unit
