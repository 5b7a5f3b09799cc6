"""Renders the main page from the committed tables and pictures, without Snakemake."""

import contextlib
import shutil
from pathlib import Path

from sparselimits.pipeline.page.describe import describe_run
from sparselimits.pipeline.page.page import render_page
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.project import load_settings
from sparselimits.replication.steps import typeset

FIGURES = list(load_settings({}).figures("paper", "thesis"))
LEDGER = read_table(TABLES / "claims.csv").set_index("id").query("document != 'ours'")
EXTENSION = "extensions/regimes"


def copy_gallery(folder):
    """Make `folder` what a run would leave in figures/, less the PDFs."""
    shutil.copytree(TABLES, folder, ignore=shutil.ignore_patterns("*.json"))
    for name in [*FIGURES, EXTENSION]:
        shutil.copy(TABLES.parent / f"{Path(name).name}.png", folder / f"{name}.png")
    table = folder / "paper/table1.csv"
    typeset.main(table, [table.with_suffix(".html")])
    return folder


def main_page(folder, ledger=LEDGER, figures=FIGURES, **overrides):
    ledger.to_csv(folder / "claims.csv")
    run = describe_run(load_settings(overrides), overrides, figures)
    with contextlib.chdir(folder.parent):
        files = [path for name in [*figures, "claims"] for path in Path().glob(f"figures/{name}.*")]
        return render_page(run, Path("figures"), files)
