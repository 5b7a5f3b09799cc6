"""A prior's best k-term errors G_q, beside the most that instance optimality can guarantee."""

import numpy as np

from sparselimits.compressibility.curves import best_k_term_error
from sparselimits.compressibility.priors.families import Prior
from sparselimits.pipeline.storage.tables import Rows


def k_term_rows(prior: Prior, orders: list[int], kappa0: float) -> Rows:
    """The rows of the paper's Figure 5: a curve G_q for each order q, and the guarantee.

    G_q(κ) is the share of Σ|x|^q that is lost by keeping only the largest entries, a share κ of
    them (equation 14). Instance optimality bounds the relative error of ℓ¹ by C·G₁, which says
    something only where G₁ < 1/C. The constant C is at least 2, and is infinite past κ₀ (section
    3.1). The curve "guarantee" is the resulting bound on 1/C: it is ½ up to κ₀, and 0 beyond.
    """
    kappa = np.unique([*np.geomspace(1e-5, 4e-3, 12), *np.arange(1, 201) / 200, kappa0])
    corners = [(0.0, 0.5), (kappa0, 0.5), (kappa0, 0.0), (1.0, 0.0)]
    rows: Rows = [
        {"curve": f"g{q}", "kappa": fraction, "value": value}
        for q in orders
        for fraction, value in zip(kappa, best_k_term_error(prior, kappa, q), strict=True)
    ]
    return rows + [{"curve": "guarantee", "kappa": at, "value": value} for at, value in corners]
