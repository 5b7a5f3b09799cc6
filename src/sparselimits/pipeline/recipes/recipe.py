"""What a recipe holds, and how it differs from an earlier one."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeGuard

from sparselimits.pipeline.storage.locations import ROOT

LAST = "last"  # Beside a job's recipes, this file is a copy of the one that it last started with.
_LONGEST_VALUE = 60


@dataclass(frozen=True)
class Recipe:
    step: str  # the module whose `main` the job calls
    arguments: dict[str, object]
    settings: dict[str, object]  # what the user set, to tell them what has changed
    after: list[str]  # inputs that have the digest of their own recipe in their path
    source: dict[str, str]  # the digest of each file of ours, by its path from the repository's top
    files: dict[str, str]  # the same for the user's files
    libraries: dict[str, str]
    # The last two play no part in the recipe's digest.
    memo: str = ""  # the folder of the `Crawler` that took the digests
    id: str = ""  # It is random, as Snakemake ignores a newer input whose content it has seen.

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_bytes()))

    def digests(self) -> dict[Path, str]:
        ours = {ROOT / name: digest for name, digest in self.source.items()}
        return ours | {Path(name): digest for name, digest in self.files.items()}

    def changes_since(self, last: Self, name: str) -> Iterator[str]:
        """A line for each difference. `name` says whose settings these are."""
        for key, new, old in _differences(self.settings, last.settings):
            yield f"{name}: {key} is {_brief(new)}, and was {_brief(old)}"
        # A file or library that only one recipe has comes with a changed import or setting.
        for key, new, old in _differences(self.source, last.source):
            if new and old:
                yield f"{key} has changed"
        for key, new, old in _differences(self.files, last.files):
            yield (
                f"{key} has changed" if new and old else f"{key} is {'now' if new else 'not'} used"
            )
        for key, new, old in _differences(self.libraries, last.libraries):
            if new and old:
                yield f"the library {key} is {new}, and was {old}"


def _differences(
    new: Mapping[str, object], old: Mapping[str, object], within: str = ""
) -> Iterator[tuple[str, object, object]]:
    for key in {**new, **old}:
        now, before = new.get(key), old.get(key)
        if _is_list_of_sections(now) and _is_list_of_sections(before) and len(now) == len(before):
            now, before = ({str(i): it for i, it in enumerate(each)} for each in (now, before))
        if isinstance(now, dict) and isinstance(before, dict):
            yield from _differences(now, before, f"{within}{key}.")
        elif now != before:
            yield within + key, now, before


def _is_list_of_sections(value: object) -> TypeGuard[list[object]]:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _brief(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
