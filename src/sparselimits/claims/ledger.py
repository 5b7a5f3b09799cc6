"""Every claim, the figures that the claims need, and the verdicts on one run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from sparselimits.claims import (
    ours,
    paper_figures,
    paper_images,
    paper_regimes,
    paper_theory,
    thesis_bounds,
    thesis_denoising,
    thesis_limits,
    thesis_proofs,
    thesis_random_frames,
)
from sparselimits.claims.measuring import CHECKS, Run, is_of_a_study
from sparselimits.claims.registry import Claim
from sparselimits.storage.tables import Rows

if TYPE_CHECKING:
    import pandas as pd

_MODULES = (
    paper_figures,
    paper_images,
    paper_theory,
    paper_regimes,
    thesis_denoising,
    thesis_bounds,
    thesis_random_frames,
    thesis_limits,
    thesis_proofs,
    ours,
)
CLAIMS = [claim for module in _MODULES for claim in module.claims.all]


def figures_in_claims(figures: Collection[str], claims: Sequence[Claim] = CLAIMS) -> list[str]:
    """List those of a run's `figures` that some claim is about or reads.

    The workflow builds their tables for the ledger. A claim may name the figure of a study that
    this run lacks, and is then inconclusive. Any other unknown name raises ValueError.
    """
    for claim in claims:
        for name in claim.figures:
            if name not in figures and name != CHECKS and not is_of_a_study(name):
                raise ValueError(
                    f"the claim {claim.id} in {claim.source} names the figure {name!r}, but the "
                    f"figures are {', '.join(figures)}"
                )
    named = {name for claim in claims for name in claim.figures}
    return [name for name in figures if name in named]


def ledger(
    tables: Mapping[str, pd.DataFrame], berkeley: bool = False, claims: Sequence[Claim] = CLAIMS
) -> Rows:
    """Judge each claim on `tables`, which are keyed by names such as "paper/fig1" and "checks"."""
    repeated = [name for name, count in Counter(claim.id for claim in claims).items() if count > 1]
    if repeated:
        raise ValueError(f"more than one claim has the id {', '.join(repeated)}")
    return [claim.judge(Run(tables, berkeley)) for claim in claims]
