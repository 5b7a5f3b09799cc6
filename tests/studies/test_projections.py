"""The curves of the projections, against dropping each window's coefficients one by one."""

import numpy as np
import pytest

from sparselimits.studies.reading.examined import examine
from sparselimits.studies.reading.projections import project
from sparselimits.studies.reading.windows import Windows
from sparselimits.studies.recovery.conditions import Conditions
from sparselimits.studies.recovery.methods.basis import Basis

N, COUNT = 16, 9


@pytest.mark.parametrize("snr_db", [None, 10])
def test_each_half_is_projected_in_the_order_of_its_own_basis(snr_db):
    rng = np.random.default_rng(0)
    values = rng.standard_cauchy((COUNT, N))
    values -= np.sort(values)[:, [N // 2 - 1]]  # their medians
    conditions = Conditions(
        shape=(N,), encoder_name="gaussian", snr_db=snr_db, target_db=20, wavelet="haar"
    )
    none = conditions.transform("none")
    windows = Windows((N, 1), np.array([[values.size, 1]]), lambda: [values.reshape(-1, 1)])
    examined = examine(windows, windows.consecutive(np.arange(COUNT)), [none])["none"].halved()
    pair = tuple(Basis(transform=none, variances=rng.dirichlet(np.ones(N))) for _ in range(2))

    curves, _ = project(examined, conditions.encoder("none", {}), pair, conditions, rng)

    curve, noise = curves["trained"], 0 if snr_db is None else 0.1
    energies, errors = (values**2).sum(axis=1), np.empty((COUNT, curve.rows.size))
    for index, (x, half) in enumerate(zip(values, examined.halves, strict=True)):
        for place, m in enumerate(curve.rows):
            kept = (x[np.argsort(-pair[half].variances)[:m]] ** 2).sum()
            errors[index, place] = energies[index] - kept + noise * kept
    assert set(examined.halves) == {0, 1}
    assert curve.mean.error == pytest.approx((errors / energies[:, None]).mean(axis=0), abs=1e-12)
    assert curve.overall.error == pytest.approx(errors.sum(axis=0) / energies.sum(), abs=1e-12)
