"""The target `packings`, under the real snakemake."""

import numpy as np
import pandas as pd
import pytest
from reference import RECORDS

from sparselimits.denoising import smallest_angle


def test_the_target_keeps_improvements_only(project):
    catalogue = project / "src/sparselimits/denoising/catalogue"
    np.savetxt(catalogue / "4x7.txt", np.random.default_rng(0).normal(size=(7, 4)))
    best = (catalogue / "4x5.txt").read_bytes()
    project.run(
        "packings", "--config", "packings={budget: 0.2, sizes: [{N: 4, M: 5}, {N: 4, M: 7}]}"
    )
    assert pd.read_csv(project / "results/packings/angles.csv").kept.tolist() == [False, True]
    assert (catalogue / "4x5.txt").read_bytes() == best
    assert smallest_angle(np.loadtxt(catalogue / "4x7.txt").T) == pytest.approx(
        RECORDS[4, 7], abs=1e-4
    )
