"""Priors as the settings name them: {name: power_tail, tau: 1, s: 4} or {name: t, df: 6}."""

from collections.abc import Mapping
from dataclasses import fields
from difflib import get_close_matches
from typing import Any

import numpy as np
import scipy

from sparselimits.compressibility.priors.families import (
    BreakEven,
    GeneralizedGaussian,
    Laplace,
    PowerTail,
    Prior,
)
from sparselimits.compressibility.priors.scipy_prior import ScipyPrior

PriorSpec = Mapping[str, str | float]  # the name, and a number for each parameter

_OURS: dict[str, Any] = {
    "laplace": Laplace,
    "generalized_gaussian": GeneralizedGaussian,
    "power_tail": PowerTail,
    "break_even": BreakEven,
}


def make_prior(spec: PriorSpec) -> Prior:
    found = resolve_prior(spec)
    return found if isinstance(found, Prior) else ScipyPrior(found)


def resolve_prior(spec: PriorSpec) -> object:
    """One of our priors, or a frozen distribution of scipy.stats.

    This checks the name and the parameters without tabulating a density, so it is quick.
    """
    name, given = _name_and_parameters(spec)
    if name in _OURS and not (name == "laplace" and given):  # SciPy's takes loc and scale.
        _check_keys(name, given, [field.name for field in fields(_OURS[name]) if field.init], [])
        return _OURS[name](**given)
    families = {
        key: family
        for key, family in vars(scipy.stats).items()
        if isinstance(family, scipy.stats.rv_continuous)
    }
    families["vonmises"] = families["vonmises_line"]  # The circular one repeats without end.
    if name not in families:
        close = get_close_matches(name.lower(), [*_OURS, *families], n=1)
        raise ValueError(
            f"there is no prior {name!r}{f' (did you mean {close[0]}?)' if close else ''}; use "
            f"{', '.join(_OURS)} or a continuous distribution of scipy.stats"
        )
    shapes = (families[name].shapes or "").replace(",", " ").split()
    _check_keys(name, given, shapes, ["loc", "scale"])
    distribution = families[name](**given)
    if np.isnan(distribution.support()).any():
        raise ValueError(f"scipy.stats.{name} does not allow {given}")
    return distribution


def prior_label(spec: PriorSpec) -> str:
    """The name of a prior as plain text, such as "Student, s = 2.64"."""
    name, given = _name_and_parameters(spec)
    title: str = {
        "laplace": "Laplace",
        "generalized_gaussian": "Generalized Gaussian",
        "power_tail": "Power tail",
        "break_even": "Break-even p₀",
    }.get(name) or name
    special: dict[tuple[str, float], str] = {
        ("power_tail", 1): "Pareto",
        ("power_tail", 2): "Student",
        ("generalized_gaussian", 2): "Gaussian",
    }
    if (key := (name, given.get("tau", 0))) in special:
        title = special[key]
        del given["tau"]
    order = sorted(given, key=lambda key: key != "tau")
    return ", ".join(
        [title, *(f"{'τ' if key == 'tau' else key} = {given[key]:.3g}" for key in order)]
    )


def _name_and_parameters(spec: PriorSpec) -> tuple[str, dict[str, float]]:
    numbers = {key: value for key, value in spec.items() if not isinstance(value, str)}
    return str(spec["name"]), numbers


def _check_keys(name: str, given: PriorSpec, needed: list[str], optional: list[str]) -> None:
    if not set(needed) <= set(given) <= {*needed, *optional}:
        takes = ", ".join([*needed, *(f"optionally {key}" for key in optional)]) or "no parameters"
        raise ValueError(f"the prior {name} takes {takes}, but got {', '.join(given) or 'none'}")
