"""Every claim, judged on one run."""

from collections.abc import Mapping

import pandas as pd

from sparselimits.claims import paper_figures, paper_theory, thesis_bounds, thesis_random_frames
from sparselimits.claims.verdicts import Run
from sparselimits.storage.tables import Rows

CLAIMS = [
    *paper_figures.claims,
    *paper_theory.claims,
    *thesis_bounds.claims,
    *thesis_random_frames.claims,
]


def ledger(tables: Mapping[str, pd.DataFrame], berkeley: bool = False) -> Rows:
    return [claim.judge(Run(tables, berkeley)) for claim in CLAIMS]
