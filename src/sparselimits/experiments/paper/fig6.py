"""Paper, Figure 6: the critical rate δ₀ against the generalized Gaussian's shape τ."""

from sparselimits.compressibility.curves import critical_undersampling
from sparselimits.compressibility.priors import GeneralizedGaussian
from sparselimits.storage.tables import Rows


def table(tau: list[float]) -> Rows:
    return [
        {"tau": shape, "delta0": critical_undersampling(GeneralizedGaussian(shape))}
        for shape in tau
    ]
