"""All the settings: config.yaml, with the user's overrides merged in."""

import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Annotated, Union

import yaml
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    ValidationError,
    create_model,
)

from sparselimits.pipeline.experiment import Figure
from sparselimits.pipeline.plots.sheets import style_sheets
from sparselimits.pipeline.settings.errors import SettingsError, explain, unquoted_names
from sparselimits.pipeline.settings.fields import Nullable, Real, Section, Several, Whole
from sparselimits.pipeline.storage.locations import IN_CLONE, ROOT
from sparselimits.replication.experiments import checks
from sparselimits.replication.fields import PackingSize
from sparselimits.studies.kinds.dictionary import DictionaryStudy
from sparselimits.studies.kinds.images import ImagesStudy
from sparselimits.studies.kinds.prior import PriorStudy
from sparselimits.studies.kinds.protocol import Shared, Study
from sparselimits.studies.kinds.samples import SamplesStudy

KINDS: tuple[type[Study], ...] = (PriorStudy, SamplesStudy, ImagesStudy, DictionaryStudy)
_DEFAULTS = yaml.safe_load((ROOT / "config.yaml").read_bytes())


def _figures_of(group: str) -> type[Section]:
    """A section with a field for each figure that config.yaml lists in the group."""
    fields = {
        name: import_module(f"sparselimits.replication.experiments.{group}.{name}").Experiment
        for name in _DEFAULTS[group]
    }
    return create_model(group, __base__=Section, **fields)


def _kind_of(study: object) -> str | None:
    if isinstance(study, Study):
        return study.kind
    kinds = [each.kind for each in KINDS if isinstance(study, dict) and each.kind in study]
    return kinds[0] if len(kinds) == 1 else None


def _safe_names(studies: dict[str, Study]) -> dict[str, Study]:
    for name in studies:
        if not re.fullmatch(r"\w([\w .+-]{0,58}[\w+])?", name):
            raise ValueError(
                f"the name {name!r} becomes a folder, so it may have up to 60 letters, digits "
                "and underscores, with spaces, dots, + and - inside"
            )
    if len({name.casefold() for name in studies}) < len(studies):
        raise ValueError("two names differ only in case, and would share a folder on some systems")
    return studies


def _known_styles(styles: list[str] | None) -> list[str] | None:
    style_sheets(styles)
    return styles


_ONE_KIND = Discriminator(
    _kind_of,
    custom_error_type="study_kind",
    custom_error_message=f"must have exactly one of the keys {', '.join(k.kind for k in KINDS)}",
)
_AnyKind = Union[tuple(Annotated[kind, Tag(kind.kind)] for kind in KINDS)]  # type: ignore[valid-type]  # noqa: UP007


class _Run(Section):
    seed: Annotated[Whole, Field(ge=0)]
    effort: Annotated[Real, Field(gt=0, le=1000)]


class Packings(Section):
    budget: Annotated[Real, Field(gt=0, le=86_400)]
    sizes: Nullable[Several[PackingSize]]
    folder: Nullable[str]

    def own_folders(self) -> list[Path]:
        """The folder for the user's own packings, as a list that is empty if there is none.

        A clone keeps them in its catalogue. An installed package cannot, because an upgrade would
        delete them.
        """
        folder = self.folder or (None if IN_CLONE else "packings")
        return [Path(folder)] if folder else []


class Settings(_Run):
    shards: Annotated[Whole, Field(ge=1, le=256)]
    style: Annotated[Nullable[Several[str]], AfterValidator(_known_styles)]
    paper: _figures_of("paper")  # type: ignore[valid-type]
    thesis: _figures_of("thesis")  # type: ignore[valid-type]
    checks: checks.Experiment
    extensions: _figures_of("extensions")  # type: ignore[valid-type]
    packings: Packings
    gallery: Nullable[Several[str]] = None
    studies: Annotated[
        dict[str, Annotated[_AnyKind, _ONE_KIND]],  # type: ignore[valid-type]
        BeforeValidator(lambda studies: {} if studies in (None, "", "null") else studies),
        AfterValidator(_safe_names),
    ]

    def figures(self, *groups: str) -> dict[str, Figure]:
        """The figures of paper, thesis or extensions, by their paths, such as paper/fig1."""
        return {f"{group}/{name}": each for group in groups for name, each in getattr(self, group)}

    def figures_of_study(self, name: str) -> dict[str, Figure]:
        """The figures of one study, by their paths, such as studies/speech/decoders."""
        study: Study = self.studies[name]
        try:
            figures = study.figures(Shared(self.effort, self.paper.fig5.kappa0))
            study.files()
        except (ValueError, OSError) as error:
            raise SettingsError([f"studies.{name}: {error}"]) from None
        return {f"studies/{name}/{key}": figure for key, figure in figures.items()}


def load_settings(overrides: Mapping[str, object]) -> Settings:
    """The defaults with these overrides, and with every number of trials multiplied by `effort`."""
    if problems := list(unquoted_names(overrides)):
        raise SettingsError(problems)
    config = _merged(_DEFAULTS, overrides)
    try:
        effort = _Run.model_validate({"seed": 0, "effort": config["effort"]}).effort
        return Settings.model_validate(config, context=effort)
    except ValidationError as error:
        kinds = {each.kind: each for each in KINDS}
        raise SettingsError(explain(each, Settings, kinds) for each in error.errors()) from None


def _merged(defaults: Mapping[str, object], overrides: Mapping[str, object]) -> dict[str, object]:
    """The defaults with the overrides: sections are merged, and other values are replaced."""
    merged = dict(defaults)
    for key, value in overrides.items():
        old = defaults.get(key)
        both_sections = isinstance(old, Mapping) and isinstance(value, Mapping)
        merged[key] = _merged(old, value) if both_sections else value  # type: ignore[arg-type]
    return merged
