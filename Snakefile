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


include: "workflow/rules/common.smk"
include: "workflow/rules/tables.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/packings.smk"
include: "workflow/rules/gallery.smk"
include: "workflow/rules/messages.smk"


report: RESOURCES / "workflow.rst"


# This is the default target because it comes first. With `default_target`, it would also become the
# default of any workflow that takes this one as a module.
rule all:
    """Every figure of both documents, the claims and the page, and your studies if you have any."""
    input:
        "figures/index.html",
        expand("figures/studies/{study}/index.html", study=SETTINGS.studies),
    localrule: True


rule studies:
    """Only your own priors, signals and dictionaries."""
    input:
        study_pages,
    localrule: True


rule extensions:
    """Three figures on questions that the documents leave open."""
    input:
        files_of(EXTENSIONS),
    localrule: True
