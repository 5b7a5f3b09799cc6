# The settings, and what all the rules share. The wildcard `figure` is a path such as paper/fig1.

import gc
import json
import os
import re
import shlex
import time

from sparselimits.numerics.bytecode import check_bytecode_by_content
from sparselimits.storage.locations import PACKAGE, RESOURCES

STARTED = time.time()
gc.freeze()  # or each full collection, and the one at exit, walks all that Snakemake has imported
check_bytecode_by_content(PACKAGE.rglob("*.py"))  # before the rest of the package is imported

from sparselimits.experiments.protocol import Computation, Simulation
from sparselimits.glue.brevity import one_line_a_job
from sparselimits.glue.digests import code_digest, digest, files_digest, modules_reached
from sparselimits.glue.epilogue import cancel_idle_timers, what_failed, what_was_found
from sparselimits.config.model import SettingsError, load_settings
from sparselimits.steps import STARTED_VARIABLE

os.environ[STARTED_VARIABLE] = str(STARTED)

try:
    SETTINGS = load_settings(config)
    STUDIES = {name: SETTINGS.figures_of_study(name) for name in SETTINGS.studies}
except SettingsError as error:
    sys.exit(str(error))

DOCUMENTS = SETTINGS.figures("paper", "thesis")
EXTENSIONS = SETTINGS.figures("extensions")
FIGURES = DOCUMENTS | EXTENSIONS | {k: v for study in STUDIES.values() for k, v in study.items()}
EXPERIMENTS = FIGURES | {"checks": SETTINGS.checks}

# Snakemake sees a change of `params` only while it has its records. This file is lost with them
# and made anew, so the rules that take it as an input then run again.
RECORDS = Path(".snakemake/metadata/kept-since")
if not RECORDS.exists():
    RECORDS.parent.mkdir(parents=True, exist_ok=True)
    # Without this folder beside it, Snakemake would take it for one of an old format.
    RECORDS.parent.with_name("incomplete").mkdir(exist_ok=True)
    RECORDS.touch()


def one_of(names):
    """A wildcard constraint."""
    return "|".join(map(re.escape, names)) or "(?!)"


def outside(*paths):
    """As inputs, files that no rule makes. A module's `prefix` leaves them where they are.

    Those in the working folder are named from it, so that it can move without a rerun. Snakemake
    would take braces for a wildcard, so such files are left to the digests.

    A rule whose path holds their digest marks them `ancient`, as their dates say nothing more.
    Never mark a rule's output so: when that rule reruns, Snakemake skips every check below it.
    """
    here = Path.cwd()
    paths = [path.relative_to(here) if path.is_relative_to(here) else path for path in paths]
    return [local(str(path)) for path in paths if "{" not in str(path)]


def tables_of(figures):
    return [f"figures/{name}.csv" for name in figures if hasattr(EXPERIMENTS[name], "table")]


def files_of(figures):
    return [
        *tables_of(figures),
        *expand("figures/{name}.{kind}", name=figures, kind=["png", "pdf"]),
    ]


def settings_of(wildcards):
    return EXPERIMENTS[wildcards.figure].as_arguments()


def code_of(step, *modules):
    """A digest of the source and the libraries that a step reaches, with these modules."""
    runner = ["sparselimits.steps.__main__", f"sparselimits.steps.{step}"]
    return "code " + code_digest(*runner, *modules)


def code_with_experiment(step):
    return lambda wildcards: code_of(step, EXPERIMENTS[wildcards.figure].__module__)


def current(digest_of):
    """Fail a cluster job that read other settings, source or data than its path stands for."""

    def check(wildcards):
        if wildcards.digest != digest_of(wildcards):
            sys.exit("The settings, source or data changed after the run began, so run it again.")
        return wildcards.digest

    return check


def step(name):
    """The command that runs steps/NAME.py, with this Python and this very copy of the package."""
    search_path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.getenv("PYTHONPATH")]))
    # Or glibc hands each batch's arrays back to the system, and faults them in again for the next.
    keep_freed_memory = "MALLOC_TRIM_THRESHOLD_=100000000 MALLOC_MMAP_THRESHOLD_=32000000"
    python = shlex.join([sys.executable, "-P", "-m", "sparselimits.steps", name])
    # Snakemake does not record a parameter that takes `output`, so a moved clone reruns nothing.
    return lambda wildcards, output: (
        f"SPARSELIMITS_JOB={shlex.quote(next(iter(output), name))} "
        f"PYTHONPATH={shlex.quote(search_path)} {keep_freed_memory} exec {python}"
    )


# More jobs than processors only take turns, and evict each other from the cache.
if "processors" not in workflow.global_resources:
    workflow.register_resource("processors", os.cpu_count())


resource_scopes:
    processors="local",  # so the limit does not hold for jobs that go to a cluster


wildcard_constraints:
    digest="[0-9a-f]{12}",


report: RESOURCES / "workflow.rst"


onstart:
    if not (workflow.output_settings.log_handler_settings or workflow.output_settings.verbose):
        logger.addFilter(one_line_a_job)


onsuccess:
    logger.info(what_was_found(STARTED))
    cancel_idle_timers()


onerror:
    print(what_failed(STARTED), file=sys.stderr)
