"""Whole runs of the workflow beside release 0.3.0's, and beside plain NumPy and cvxpy."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import peers
from kernels import RNG, plain_figure_4_1, problems
from timing import (
    ROOT,
    SNAKEMAKE,
    duration,
    heading,
    in_turns,
    ratio,
    row,
    timed,
    times_as_long,
    waited,
)

from sparselimits.compressibility.reference import reference_basis_pursuit
from sparselimits.denoising import random_frame
from sparselimits.project import load_settings

# These run in this order and in one folder, so the first compiles the kernels for the rest.
RUNS = {
    "Cold run, with compilation": [],
    "Nothing to do": [],
    "`extensions`": ["extensions"],
}


def fresh_clone(folder: Path) -> Path:
    """A copy of the project without numba's cache, so that compilation is timed too."""
    for part in ("src", "workflow", "profiles", "figures/gallery/tables"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for part in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / part, folder)
    return folder


def draft_seconds(folder: Path, cores: int) -> float:
    """The wait for a draft that builds every table and figure again, with compiled kernels."""
    for part in ("results", ".snakemake"):
        shutil.rmtree(folder / part)
    return waited([*SNAKEMAKE, "--cores", str(cores), "--config", "effort=0.01"], folder).seconds


def plain_seconds() -> float:
    """The CPU time of the four costliest simulations. The peer is spared everything else."""
    settings = load_settings({})
    fig1 = settings.paper.fig1
    sample = [problems(m, fig1.N, 1)[0] for m in fig1.rows[3::7]]
    total = timed(reference_basis_pursuit, sample).seconds * fig1.rows.size * fig1.trials
    total += plain_figure_4_1()[0] * settings.thesis.fig4_1.trials
    for figure in (settings.thesis.fig1_2, settings.thesis.fig1_3):
        for M in figure.M:
            search = peers.projecting(random_frame(RNG, figure.N, M), figure.K)
            seconds = timed(search, [(RNG.standard_normal((2000, figure.N)),)]).seconds
            total += seconds / 2000 * figure.trials * len(figure.sigma.points)
    return total


def run() -> None:
    heading("Run", "Ours", "Its CPU time", "Largest process", "0.3.0", "Ratio")
    seconds = []
    with tempfile.TemporaryDirectory() as name:
        folders = fresh_clone(Path(name, "ours")), peers.unpack_release(Path(name, "release"))
        for work, arguments in RUNS.items():
            ours, release = (waited([*SNAKEMAKE, *arguments], folder) for folder in folders)
            times = map(duration, (ours.seconds, ours.cpu_seconds))
            lead = ratio(release.seconds, ours.seconds)
            row(work, *times, f"{ours.megabytes:.0f} MB", duration(release.seconds), lead)
            seconds.append(ours.seconds)
        # Snakemake runs as many jobs as `--cores` says, even on fewer processors.
        processors = min(os.cpu_count() or 1, 8)
        heading("`effort=0.01`", "0.3.0", "Ours")
        for cores in sorted({processors, 8}):
            drafts, before = in_turns([partial(draft_seconds, each, cores) for each in folders])
            row(f"`--cores {cores}`", duration(median(before)), times_as_long(drafts, before))
    plain = plain_seconds() / processors
    print(f"\nNumPy and cvxpy, scaled from a sample: {duration(plain)}, {plain / seconds[0]:.0f}×")
