# config → simulate (shards) → aggregate (table) → plot (figure) → claims and page.

import gc
import sys
from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# A clone runs its own source, whatever is installed.
sys.path.insert(0, str(Path(workflow.snakefile).resolve().parent / "src"))
# Imports and planning make many objects and little garbage, so collecting often is wasted time.
gc.freeze()
gc.set_threshold(200_000)


# What any paper needs.
include: "workflow/rules/common.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/gallery.smk"
include: "workflow/rules/messages.smk"
# This project's own rules.
include: "workflow/rules/replication.smk"
include: "workflow/rules/studies.smk"


# This is the default target because it comes first. With `default_target`, it would also become the
# default of any workflow that takes this one as a module.
rule all:
    """The figures, the claims and the pages."""
    input:
        "figures/index.html",
        files_of(BY_DEFAULT),
        expand("figures/{folder}/index.html", folder=SETTINGS.other_pages()),
    localrule: True
