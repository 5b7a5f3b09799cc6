"""The key `studies`: a name for each study, and the kind that its keys choose."""

import re
from typing import TYPE_CHECKING, Annotated, Union

from pydantic import AfterValidator, Discriminator, Tag

from sparselimits.pipeline.settings.fields import null_means
from sparselimits.studies.kinds.dictionary import DictionaryStudy
from sparselimits.studies.kinds.images import ImagesStudy
from sparselimits.studies.kinds.prior import PriorStudy
from sparselimits.studies.kinds.protocol import Study
from sparselimits.studies.kinds.samples import SamplesStudy

KINDS: tuple[type[Study], ...] = (PriorStudy, SamplesStudy, ImagesStudy, DictionaryStudy)


def _class_of(study: object) -> str | None:
    if isinstance(study, Study):
        return type(study).__name__
    kinds = [each for each in KINDS if isinstance(study, dict) and each.kind in study]
    return kinds[0].__name__ if len(kinds) == 1 else None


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


_ONE_KIND = Discriminator(
    _class_of,
    custom_error_type="study_kind",
    custom_error_message=f"must have exactly one of the keys {', '.join(k.kind for k in KINDS)}",
)
if TYPE_CHECKING:
    _AnyKind = Study
else:
    _AnyKind = Union[tuple(Annotated[kind, Tag(kind.__name__)] for kind in KINDS)]  # noqa: UP007

Studies = Annotated[
    dict[str, Annotated[_AnyKind, _ONE_KIND]], null_means({}), AfterValidator(_safe_names)
]
