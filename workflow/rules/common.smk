# The settings, and the helpers of all the rules. The wildcard `figure` is a path such as paper/fig1.

import json
import os
import re
import sys
from collections import defaultdict
from functools import cache, partial
from math import ceil
from pathlib import Path

from sparselimits.pipeline.ledger.judging import figures_in_claims
from sparselimits.project import SettingsError, load_settings
from sparselimits.denoising.packings import packing_files
from sparselimits.pipeline.experiment import Computation, Simulation
from sparselimits.pipeline.glue.brevity import one_line_a_job
from sparselimits.pipeline.glue.commands import environment_of_steps, step
from sparselimits.pipeline.glue.epilogue import Epilogue
from sparselimits.pipeline.glue.memory import megabytes
from sparselimits.pipeline.glue.records import records_marker
from sparselimits.pipeline.glue.study_memory import reading_megabytes
from sparselimits.pipeline.plots.sheets import style_sheets
from sparselimits.readers.image_files import describe_images, image_paths
from sparselimits.pipeline.page import describe
from sparselimits.pipeline.storage.digests import digest
from sparselimits.pipeline.storage.locations import IN_CLONE, RESOURCES, SNAKEFILE, TABLES, templates
from sparselimits.pipeline.verification.record import Record
from sparselimits.replication.claims import CLAIMS

os.environ.update(environment_of_steps())

try:
    SETTINGS = load_settings(config)
    STUDIES = {name: SETTINGS.figures_of_study(name) for name in SETTINGS.studies}
except SettingsError as error:
    sys.exit(str(error))

DOCUMENTS = SETTINGS.figures("paper", "thesis")
EXTENSIONS = SETTINGS.figures("extensions")
STUDY_OF = {figure: study for study, figures in STUDIES.items() for figure in figures}
FIGURES = DOCUMENTS | EXTENSIONS | {name: STUDIES[study][name] for name, study in STUDY_OF.items()}
EXPERIMENTS = FIGURES | {"checks": SETTINGS.checks}
SIMULATED = [name for name, each in EXPERIMENTS.items() if isinstance(each, Simulation)]
# A study of samples or images has these two figures of its pooled values. The job that writes its
# summary makes their tables too, because it has the same data and libraries loaded.
POOLED = ("compressibility", "magnitudes")
POOLING = [study for study in STUDIES if f"studies/{study}/magnitudes" in FIGURES]
SUMMARISED = [f"studies/{study}/{name}" for study in POOLING for name in POOLED]
COMPUTED = [
    name
    for name, each in EXPERIMENTS.items()
    if isinstance(each, Computation) and name not in SUMMARISED
]

IN_MODULE = Path(workflow.main_snakefile).resolve() != SNAKEFILE
EPILOGUE = Epilogue()


# --- Names of files ---


def one_of(names):
    """A wildcard constraint that allows exactly these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def tables_of(figures):
    """The CSV of each of these figures that has one. A diagram has none."""
    return [f"figures/{name}.csv" for name in figures if hasattr(EXPERIMENTS[name], "table")]


def files_of(figures):
    """The tables and the pictures of these figures."""
    pictures = expand("figures/{name}.{kind}", name=figures, kind=["png", "pdf"])
    return [*tables_of(figures), *pictures]


# --- Keeping results current ---


def records(_):
    """An input that changes when Snakemake has lost its records of earlier `params`."""
    if not workflow.is_main_process:  # A job on a cluster must leave the marker as it is.
        return []
    stored, running = workflow.workflow_settings, workflow.execution_settings
    marker = records_marker(
        str(stored.persistence_backend),
        stored.persistence_backend_db_url,
        is_recording=running is None or running.keep_metadata,
    )
    return local(str(marker))  # A module's prefix does not move a local file.


def same_as_planned(digest_of):
    """A parameter that stops a job if the digest in its output's path is not the current one.

    A job on a cluster reads the settings and the source again, perhaps hours after the run began.
    """

    def check(wildcards):
        if wildcards.digest != digest_of(wildcards):
            sys.exit("The settings, source or data changed after the run began, so run it again.")
        return wildcards.digest

    return check


# --- Tables ---


def settings_of(wildcards):
    return EXPERIMENTS[wildcards.figure].as_arguments()


def module_of(wildcards):
    return EXPERIMENTS[wildcards.figure].__module__


def megabytes_of(wildcards):
    return megabytes(EXPERIMENTS[wildcards.figure])


def effort_of(wildcards):
    """The share of the full trials that a figure has. Below 1, its table is marked as a draft."""
    return min(SETTINGS.effort, 1.0) if EXPERIMENTS[wildcards.figure].has_trials else 1.0


def data_of(wildcards):
    """The data of a figure's study, or else the packings that the figure uses."""
    if wildcards.figure in STUDY_OF:
        return study_data(STUDY_OF[wildcards.figure])
    if EXPERIMENTS[wildcards.figure].packings():
        return [f"results/{wildcards.figure}/{gathering_digest(wildcards)}/packings.npz"]
    return []


def written_settings(wildcards):
    """The seed, and the settings as the user writes them: the figure's, or else its study's."""
    study = STUDY_OF.get(wildcards.figure)
    section = EXPERIMENTS[wildcards.figure] if study is None else SETTINGS.studies[study]
    return json.dumps({"seed": SETTINGS.seed, **section.model_dump(mode="json")})


def simulation_step(wildcards):
    return step("simulate", module_of(wildcards), files=EXPERIMENTS[wildcards.figure].files())


def simulation_digest(wildcards):
    """A digest of the settings, seed, source and data of a simulation."""
    parts = settings_of(wildcards), simulation_step(wildcards), data_of(wildcards)
    return digest(SETTINGS.seed, *parts)


def shards_of(wildcards):
    total = min(SETTINGS.shards, ceil(EXPERIMENTS[wildcards.figure].most_shards()))
    folder = f"results/{wildcards.figure}/{simulation_digest(wildcards)}"
    return [f"{folder}/{number}-of-{total}.npz" for number in range(1, total + 1)]


def cross_check_of(wildcards):
    return rules.cross_check.output if wildcards.figure == "paper/fig1" else []


# --- Figures, claims and pages ---


def drawing_step(name, plots, style):
    modules = plots
    return step(name, *modules, files=style_sheets(style))


def claimed_figures():
    """The figures that some claim is about or reads."""
    try:
        return figures_in_claims(FIGURES, CLAIMS)
    except ValueError as error:
        sys.exit(str(error))


def tables_of_claims(_):
    """The documents' tables, and any other that a claim reads."""
    return tables_of(dict.fromkeys([*DOCUMENTS, "checks", *claimed_figures()]))


def figures_on_page():
    """The figures of the documents, and each extension that a claim is about or reads."""
    return [*DOCUMENTS, *(name for name in claimed_figures() if name in EXTENSIONS)]


# --- Studies ---


def study_pages(_):
    if not STUDIES:
        sys.exit("There are no studies: pass --configfile with a file that has `studies:`.")
    return expand("figures/studies/{study}/index.html", study=STUDIES)


def study_of(wildcards):
    return SETTINGS.studies[wildcards.study]


def figures_named(names, wildcards):
    return [FIGURES[f"studies/{wildcards.study}/{name}"] for name in names]


def evidence(wildcards):
    """The tables that a summary reads. The `example` only illustrates it."""
    names = [name for name in STUDIES[wildcards.study] if Path(name).name != "example"]
    return tables_of(name for name in names if name not in SUMMARISED)


def pooled_settings(wildcards):
    figures = figures_named(POOLED, wildcards) if wildcards.study in POOLING else []
    return [word for figure in figures for word in figure.as_arguments()]


def drawn_together():
    """Each set of figures that one job draws, with the studies that have that set.

    The pooled figures form a set of their own, so that the others need not wait for the summary.
    """
    sets = defaultdict(list)
    for study, figures in STUDIES.items():
        sets[tuple(Path(name).name for name in figures if name not in SUMMARISED)].append(study)
    return sets | {POOLED: POOLING}


def study_plots(names, wildcards):
    return [figure.plot_module for figure in figures_named(names, wildcards)]


def study_plot_step(names, wildcards):
    return drawing_step("plot_study", study_plots(names, wildcards), SETTINGS.style)


def reported(name):
    """The PNG of a study's figure, as an output that Snakemake's report shows."""
    return report(
        f"figures/studies/{{study}}/{name}.png",
        caption=str(RESOURCES / "studies" / f"{name}.rst"),
        category="studies/{study}",
        labels=lambda _, params: {"figure": params.captions[name].title()},
    )


def captions_of(wildcards, output):
    """Snakemake does not record a parameter that takes `output`, so rewording redraws nothing."""
    names = STUDIES[wildcards.study]
    return {Path(name).name: describe.ReportEntry(SETTINGS, name) for name in names}


@cache
def reading_step(name):
    """This is cached so that a study's folder of images is listed once, when the run is planned."""
    study = SETTINGS.studies[name]
    return step("read_study", study.__module__, files=study.files())


def reading_digest(name):
    """A digest of the settings, source and files from which a study's data are read."""
    settings = SETTINGS.studies[name].as_arguments()
    return digest(settings, SETTINGS.seed, SETTINGS.effort, reading_step(name))


def study_data(name):
    has_files = SETTINGS.studies[name].files()
    return [f"results/studies/{name}/{reading_digest(name)}/data.npz"] if has_files else []


def home_link(_):
    """The way from a study's page to the main page, if this run builds that or an earlier one did."""
    targets = workflow.dag_settings.targets
    is_built = not targets or "all" in targets or Path(rules.page.output.page).exists()
    return "../../index.html" if is_built else ""


# --- Packings ---


@cache
def gathering_step(figure):
    files = packing_files(EXPERIMENTS[figure].packings(), SETTINGS.packings.own_folders())
    return step("gather_packings", files=files)


def gathering_digest(wildcards):
    return digest(EXPERIMENTS[wildcards.figure].packings(), gathering_step(wildcards.figure))


def search_digest(_):
    return digest(SETTINGS.seed, SETTINGS.packings.budget, step("search_packing"))


def searched_packings(wildcards):
    """The sizes that were asked for, or else those of the figures, less the ones known exactly."""
    asked = [(size.N, size.M) for size in SETTINGS.packings.sizes or []]
    sizes = asked or [size for figure in DOCUMENTS.values() for size in figure.packings()]
    folder = f"results/packings/{search_digest(wildcards)}"
    return [f"{folder}/{N}x{M}.txt" for N, M in sorted(set(sizes)) if M > N > 2]


# --- The committed results ---


def tables_named(names):
    """As `tables_of`, where the ledger of claims may be among the names."""
    ledger = ["figures/claims.csv"] if "claims" in names else []
    return tables_of([name for name in names if name != "claims"]) + ledger


def record_of(names):
    """The seed and the settings behind the tables of these figures, as a step's argument."""
    settings = {name: each.model_dump(mode="json") for name, each in EXPERIMENTS.items()}
    settings["claims"] = {"berkeley": SETTINGS.paper.fig2.berkeley}
    tables = [path.removeprefix("figures/").removesuffix(".csv") for path in tables_named(names)]
    return Record.of(SETTINGS.seed, {name: settings[name] for name in tables}).as_arguments()


def draws_of_run(_):
    """Whether the user may have asked for other random draws than those of config.yaml."""
    keys_of_draws = {"seed", "effort", "paper", "thesis", "checks", "extensions"}
    return "chosen" if keys_of_draws & set(config) else "default"


def gallery_names():
    """The figures and tables that the target `gallery` refreshes."""
    if not IN_CLONE:
        sys.exit("The gallery is part of the repository, so refresh it in a clone.")
    if set(config) - {"shards", "gallery"} or SETTINGS.effort < 1:
        sys.exit(
            "The gallery shows the default run at full effort. To change that run, edit config.yaml."
        )
    names = [*DOCUMENTS, "checks", "claims", *EXTENSIONS]
    if unknown := set(SETTINGS.gallery or []) - set(names):
        sys.exit(f"gallery: there is no {', '.join(unknown)}. Choose from {', '.join(names)}.")
    return [name for name in names if name in (SETTINGS.gallery or names)]


def gallery_pictures(_):
    """The PNGs of those figures, with Figure 1 also in the styles that docs/figures.md shows."""
    names = gallery_names()
    styles = ["column", "slides_dark"] if "paper/fig1" in names else []
    return [
        *(f"figures/{name}.png" for name in names if name in FIGURES),
        *expand("results/styled/fig1_{styles}.png", styles=styles),
    ]
