"""Where an experiment's prior comes from."""

from collections.abc import Mapping
from typing import Any

from sparselimits.compressibility.empirical import Empirical
from sparselimits.compressibility.priors import Prior
from sparselimits.settings.priors import PriorSpec, make_prior

Data = Mapping[str, Any]


def prior_from(spec: PriorSpec | None, data: Data | None) -> Prior:
    """The prior that the settings name or, for a study of data, the data's own."""
    if spec is not None:
        return make_prior(spec)
    assert data is not None
    return Empirical(data["magnitudes"])
