"""From the settings to the steps of every target. The rules only look their files up here."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Mapping
from typing import Any

from sparselimits.pipeline.figure_plan import add_documents, add_figure
from sparselimits.pipeline.figures import EXTENSIONS
from sparselimits.pipeline.packing_plan import add_packing_search
from sparselimits.pipeline.steps import Steps, outputs_of
from sparselimits.pipeline.study_plan import add_study
from sparselimits.settings.model import SettingsError, load_settings
from sparselimits.storage.locations import PACKAGE

# Or glibc hands each batch's arrays back to the system, and faults them in again for the next.
_KEEP_FREED_MEMORY = "MALLOC_TRIM_THRESHOLD_=100000000 MALLOC_MMAP_THRESHOLD_=32000000"


class Plan:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.settings = run = load_settings(config)
        self.steps = steps = Steps()
        self._targets = {
            "all": add_documents(steps, run),
            "extensions": [step for each in EXTENSIONS for step in add_figure(steps, run, each)],
            "studies": [add_study(steps, run, name) for name in run.studies],
        }
        add_packing_search(steps, run)

    def inputs(self, rule: str, name: str = "") -> Callable[[Any], dict[str, Any]]:
        return lambda wildcards: self.steps[rule, name or wildcards.name].inputs

    def names(self, rule: str) -> str:
        """The wildcard constraint that leaves a rule only the steps planned for it."""
        return "|".join(map(re.escape, self.steps.names(rule))) or "(?!)"

    def target(self, name: str) -> Callable[[Any], list[str]]:
        def files(_: Any) -> list[str]:
            if not self._targets[name]:
                sys.exit("There are no studies: pass --configfile with a file that has `studies:`.")
            return outputs_of(self._targets[name])

        return files

    def minutes(self, usual: int) -> int:
        """A cluster's time limit for a simulation that takes at most `usual` at effort 1."""
        return round(usual * max(self.settings.effort, 1))


def plan_or_exit(config: Mapping[str, Any]) -> Plan:
    try:
        return Plan(config)
    except SettingsError as error:
        sys.exit("The settings cannot be run:\n  " + str(error).replace("\n", "\n  "))


def job_command() -> str:
    """How a rule starts a job: with this Python, and this very copy of the package."""
    path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    python = shlex.join([f"PYTHONPATH={path}", sys.executable])
    return f"exec env {_KEEP_FREED_MEMORY} {python} -P -m sparselimits.pipeline.job"
