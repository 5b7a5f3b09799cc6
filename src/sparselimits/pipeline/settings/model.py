"""All the settings: config.yaml, with the user's overrides merged in."""

import os
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Annotated, ClassVar, Self, cast

import numpy as np
import yaml
from pydantic import Field, ValidationError, create_model

from sparselimits.pipeline.experiment import Figure, Source
from sparselimits.pipeline.plots.sheets import style_sheets
from sparselimits.pipeline.settings.errors import SettingsError, explain
from sparselimits.pipeline.settings.fields import Nullable, Real, Section, Several, Whole
from sparselimits.pipeline.settings.spelling import unquoted_names
from sparselimits.pipeline.storage.locations import ROOT

_DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_bytes())


class _Effort(Section):
    effort: Annotated[Real, Field(gt=0, le=1000)]


class Settings(_Effort):
    """The keys that any run has. The class in project.py derives from this one.

    Every other key of config.yaml names a module in the project's `experiments`. A folder is a
    *group* of figures, and a single file is a table that claims read and no figure shows.
    """

    package: ClassVar[str]  # It holds experiments/, plots/, claims and captions.yaml.
    on_request: ClassVar[tuple[str, ...]] = ()  # groups that the default target leaves out
    # These change none of the figures in config.yaml, so the command for one leaves them out.
    unrelated: ClassVar[tuple[str, ...]] = ("shards", "gallery")
    # A page gives their versions.
    libraries: ClassVar[tuple[str, ...]] = ("snakemake", "numpy", "scipy", "matplotlib", "pandas")

    seed: Annotated[Whole, Field(ge=0)]
    shards: Annotated[Whole, Field(ge=1, le=256)]
    style: Nullable[Several[str]] = None
    gallery: Nullable[Several[str]] = None

    @classmethod
    def load(cls, overrides: Mapping[str, object]) -> Self:
        """The defaults with these overrides, and with all trials multiplied by `effort`."""
        if problems := list(unquoted_names(overrides)):
            raise SettingsError(problems)
        config, model = _merged(_DEFAULTS, overrides), _with_figures(cls)
        try:
            effort = _Effort.model_validate({"effort": config["effort"]}).effort
            settings = model.model_validate(config, context=effort)
        except ValidationError as error:
            raise SettingsError(explain(each, model) for each in error.errors()) from None
        styles = {f"{name}: style": each.style for name, each in settings.experiments().items()}
        for key, style in {"style": settings.style, **styles}.items():
            try:
                style_sheets(style)
            except ValueError as error:
                raise SettingsError([f"{key}: {error}"]) from None
        return cast(Self, settings)

    def sections(self) -> set[str]:
        """The keys of config.yaml that name a module in `experiments`."""
        return {name.split("/")[0] for name in self.experiments()}

    def experiments(self) -> dict[str, Figure]:
        """Each figure by its name, GROUP/NAME, and each table without a figure by its key."""
        found = {}
        for key, section in self:
            if isinstance(section, Figure):
                found[key] = section
            elif isinstance(section, _Group):
                found |= {f"{key}/{name}": figure for name, figure in section}
        return found

    def figures(self, *groups: str) -> dict[str, Figure]:
        """The figures of these groups, or of all."""
        every = {name: each for name, each in self.experiments().items() if "/" in name}
        return {
            name: it for name, it in every.items() if name.split("/")[0] in groups or not groups
        }

    def source_of(self, figure: Figure) -> Source | None:
        """A project overrides this if a source needs settings from outside its figure."""
        return figure.source()

    def other_pages(self) -> list[str]:
        """Folders under figures/ whose index.html the project builds and the main page links to."""
        return []


class _Group(Section):
    """It has a field for each of its figures."""


@cache
def _with_figures(settings: type[Settings]) -> type[Settings]:
    def section(key: str) -> type[Section]:
        module = import_module(f"{settings.package}.experiments.{key}")
        if hasattr(module, "Experiment"):
            return module.Experiment
        figures = {it: import_module(f"{module.__name__}.{it}").Experiment for it in _DEFAULTS[key]}
        return create_model(key, __base__=_Group, **figures)

    try:
        sections = {key: section(key) for key in _DEFAULTS if key not in settings.model_fields}
    except ModuleNotFoundError as error:
        raise SettingsError(
            [f"config.yaml lists a figure that cannot be loaded: {error}"]
        ) from None
    return create_model(settings.__name__, __base__=settings, **sections)  # type: ignore[call-overload]


def as_typed(value: object) -> object:
    """A value from Python, such as a path or an array, as a file of settings would give it."""
    if isinstance(value, Mapping):
        return {key: as_typed(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return [as_typed(each) for each in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _merged(defaults: Mapping[str, object], overrides: Mapping[str, object]) -> dict[str, object]:
    """The defaults with the overrides: sections are merged, and other values are replaced."""
    merged = dict(defaults)
    for key, value in overrides.items():
        old = defaults.get(key)
        both_sections = isinstance(old, Mapping) and isinstance(value, Mapping)
        merged[key] = _merged(old, value) if both_sections else value  # type: ignore[arg-type]
    return merged
