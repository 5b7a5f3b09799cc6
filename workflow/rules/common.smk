# The settings, and what several rules share. The wildcard `figure` is a name such as GROUP/fig1.
#
# Each job's first input is its recipe, a small file with all that the job depends on. RUN calls the
# step that the recipe names. src/sparselimits/pipeline/recipes explains them.

import os
import re
import sys
from pathlib import Path

from sparselimits.pipeline.recipes.planning import RUN, Planner, environment_of_steps
from sparselimits.pipeline.settings.errors import SettingsError
from sparselimits.pipeline.settings.spelling import as_written
from sparselimits.pipeline.storage.locations import RESOURCES, SNAKEFILE
from sparselimits.project import Settings

try:
    OVERRIDES = as_written(config, workflow.configfiles)
    SETTINGS = Settings.load(OVERRIDES)
except SettingsError as error:
    sys.exit(str(error))

FIGURES = SETTINGS.figures()
EXPERIMENTS = SETTINGS.experiments()  # the figures, and the tables that only claims read
SOURCES = {name: SETTINGS.source_of(each) for name, each in EXPERIMENTS.items() if each.source()}
BY_DEFAULT = [name for name in EXPERIMENTS if name.split("/")[0] not in SETTINGS.on_request]
DRAWS = {"seed": SETTINGS.seed, "effort": SETTINGS.effort}  # what decides the random draws
IN_MODULE = Path(workflow.main_snakefile).resolve() != SNAKEFILE

os.environ.update(environment_of_steps())
PLANNER = Planner(top=lambda: Path(rules.page.output.page).parents[1], say=logger.info)
recipe = PLANNER.recipe


wildcard_constraints:
    digest="[0-9a-f]{12}",


def one_of(names):
    """A wildcard constraint that allows exactly these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def tables_of(names):
    """The CSV of each of these experiments that has one. A diagram has none."""
    return [f"figures/{name}.csv" for name in names if hasattr(EXPERIMENTS[name], "table")]


def files_of(names):
    """Their tables, and the pictures and texts of those that are figures."""
    formats = {name: ["png", "pdf", *EXPERIMENTS[name].texts] for name in names if "/" in name}
    return tables_of(names) + [f"figures/{name}.{it}" for name in formats for it in formats[name]]


def settings_of(name):
    """The settings that a figure's table depends on."""
    figure = EXPERIMENTS[name]
    return figure.model_dump(mode="json") | (DRAWS if figure.has_trials else {})
