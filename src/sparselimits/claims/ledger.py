"""Every claim, judged on one run."""

from collections.abc import Mapping

import pandas as pd

from sparselimits.claims import (
    paper_figures,
    paper_images,
    paper_theory,
    thesis_bounds,
    thesis_denoising,
    thesis_proofs,
    thesis_random_frames,
)
from sparselimits.claims.verdicts import Run
from sparselimits.storage.tables import Rows

_MODULES = (
    paper_figures,
    paper_images,
    paper_theory,
    thesis_denoising,
    thesis_bounds,
    thesis_random_frames,
    thesis_proofs,
)
CLAIMS = [claim for module in _MODULES for claim in module.claims.all]


def ledger(tables: Mapping[str, pd.DataFrame], berkeley: bool = False) -> Rows:
    return [claim.judge(Run(tables, berkeley)) for claim in CLAIMS]
