# From tables and figures to verdicts, and to the page and the LaTeX that show them.

from importlib import import_module
from importlib.util import find_spec

from sparselimits.pipeline.ledger.judging import figures_in_claims
from sparselimits.pipeline.page.describe import describe_run
from sparselimits.pipeline.storage.locations import folder_of, templates

CLAIMS_MODULE = f"{SETTINGS.package}.claims"


def in_ledger():
    """The experiments of the default run, and any other that a claim is about or reads."""
    try:
        claimed = figures_in_claims(EXPERIMENTS, import_module(CLAIMS_MODULE).CLAIMS)
    except ValueError as error:
        sys.exit(str(error))
    return list(dict.fromkeys(BY_DEFAULT + claimed))


def on_page():
    return [name for name in in_ledger() if name in SETTINGS.experiments()]


def claims_recipe(_):
    used = {name: EXPERIMENTS[name].as_written() for name in in_ledger()}
    return recipe("pipeline.steps.claims", modules=[CLAIMS_MODULE], module=CLAIMS_MODULE, used=used)


def page_recipe(step, **arguments):
    """The recipe of a step that is told about the whole run, and uses its captions."""
    run = describe_run(SETTINGS, OVERRIDES, [it for it in on_page() if it in FIGURES], IN_MODULE)
    return recipe(step, files=templates(folder_of(SETTINGS.package)), run=run, **arguments)


def values_recipe(_):
    """A project may have a module `labels`, with the numbers that stand on its figures."""
    if labels := find_spec(f"{SETTINGS.package}.labels"):
        return page_recipe("pipeline.steps.values", modules=[labels.name], labels=labels.name)
    return page_recipe("pipeline.steps.values", labels=None)


rule claims:
    """Judge every claim on this run's tables."""
    input:
        recipe=claims_recipe,
        tables=lambda _: tables_of(in_ledger()),
    output:
        report("figures/claims.csv", category="claims"),
    log:
        "results/logs/claims.log",
    localrule: True
    message:
        "Judging the claims"
    shell:
        RUN + " {input.recipe:q} --tables {input.tables:q} --claims {output:q} 2>{log:q}"


rule values:
    """Write what a manuscript may quote as LaTeX commands, and the ledger as a LaTeX table."""
    input:
        recipe=values_recipe,
        tables=lambda _: tables_of(on_page()),
        claims="figures/claims.csv",
    output:
        values="figures/values.tex",
        table="figures/claims.tex",
    log:
        "results/logs/values.log",
    localrule: True
    message:
        "Writing the values for LaTeX"
    shell:
        RUN + " {input.recipe:q} --claims {input.claims:q} --values {output.values:q}"
        " --table {output.table:q} 2>{log:q}"


rule page:
    """Write the main page, which is one file with the verdicts, the figures and their tables."""
    input:
        recipe=lambda _: page_recipe("pipeline.steps.page"),
        figures=lambda _: files_of(on_page()),
        ledgers=["figures/claims.csv", "figures/values.tex", "figures/claims.tex"],
    output:
        page="figures/index.html",
    log:
        "results/logs/page.log",
    localrule: True
    message:
        "Writing the page"
    shell:
        RUN + " {input.recipe:q} --files {input.ledgers:q} {input.figures:q}"
        " --page {output:q} 2>{log:q}"
