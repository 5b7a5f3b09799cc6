"""Each statement of the two documents that can be checked. Write your own in `ours.py`."""

from sparselimits.replication.claims import (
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
