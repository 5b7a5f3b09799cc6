"""A step of the workflow, and the recipe file that stands for all it depends on.

Snakemake sees neither imported code nor nested settings. So each step's settings, source digests
and upstream recipes go into one small JSON file, named by its own digest, and that file is an
input of the rule. Any change makes a new input, and nothing else does. Recipes are kept beside
Snakemake's records, so that losing those rebuilds everything and leaves nothing stale.
"""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sparselimits.pipeline.fingerprints import code_fingerprint, modules_used
from sparselimits.storage.atomic import atomically

_RECIPES = Path(".snakemake/recipes")
KERNELS = ("compressibility.l1", "denoising.search", "denoising.isotropic")

# What a job of each rule calls. They are apart so that a job loads, and depends on, only its own.
_ACTIONS = {
    "compile": "compute:compile_kernel",
    "prepare": "compute:prepare",
    "simulate": "compute:simulate",
    "cross_check": "compute:cross_check",
    "aggregate": "compute:aggregate",
    "tabulate": "compute:tabulate",
    "plot": "draw:plot",
    "typeset": "draw:typeset",
    "claims": "conclude:claims",
    "summarise": "conclude:summary",
    "page": "conclude:page",
    "study_page": "conclude:page",
    "search_packing": "improve:search",
    "packings": "improve:keep_improvements",
}


@dataclass(frozen=True)
class Step:
    recipe: str
    needs: list[str]  # the outputs of earlier steps
    outputs: list[str]

    @property
    def inputs(self) -> dict[str, Any]:
        return {"recipe": self.recipe, "needs": self.needs}


def outputs_of(steps: Sequence[Step]) -> list[str]:
    return [output for step in steps for output in step.outputs]


class Steps:
    """The steps planned so far, by rule and name."""

    def __init__(self) -> None:
        self._steps: dict[tuple[str, str], Step] = {}
        for kernel in KERNELS:
            self.add("compile", kernel, kernel, [f"results/compiled/{kernel}"], [])

    def __getitem__(self, key: tuple[str, str]) -> Step:
        return self._steps[key]

    def names(self, rule: str) -> list[str]:
        return [name for each, name in self._steps if each == rule]

    def add(
        self,
        rule: str,
        name: str,
        module: str,
        outputs: Sequence[str],
        after: Sequence[Step],
        settings: dict[str, Any] | None = None,
        options: dict[str, Any] | None = None,
        watch: Any = None,
    ) -> Step:
        """The rule's action is run on `module`, once the steps in `after` are done.

        `watch` is anything else whose change must rerun the step, such as a file's digest.
        """
        action = f"pipeline.{_ACTIONS[rule]}"
        modules = ["pipeline.job", action.partition(":")[0], module]
        if rule != "compile":
            used = modules_used(modules)
            after = [*after, *(self["compile", k] for k in KERNELS if f"sparselimits.{k}" in used)]
        recipe = {
            "name": name,
            "action": action,
            "module": module,
            "settings": settings or {},
            "options": options or {},
            "watch": watch,
            "after": [step.recipe for step in after],
            "code": code_fingerprint(modules),
        }
        text = json.dumps(recipe, sort_keys=True, indent=1)
        path = _RECIPES / f"{rule}-{hashlib.sha256(text.encode()).hexdigest()[:20]}.json"
        if not path.exists():
            with atomically([path]) as (draft,):
                draft.write_text(text)
        self._steps[rule, name] = Step(path.as_posix(), outputs_of(after), list(outputs))
        return self._steps[rule, name]
