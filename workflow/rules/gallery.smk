# The committed results in figures/gallery: checking a run against them, and refreshing them.

from sparselimits.storage.locations import TABLES
from sparselimits.verification.record import Record

DOCUMENT_TABLES = [*tables_of([*DOCUMENTS, "checks"]), "figures/claims.csv"]
EXTENSION_TABLES = tables_of(EXTENSIONS)


def record_of(tables):
    """The seed and the settings behind these tables."""
    settings = {name: each.model_dump(mode="json") for name, each in EXPERIMENTS.items()}
    settings["claims"] = {"berkeley": SETTINGS.paper.fig2.berkeley}
    names = [path.removeprefix("figures/").removesuffix(".csv") for path in tables]
    return lambda _: Record.of(
        SETTINGS.seed, {name: settings[name] for name in names}
    ).as_arguments()


def default_tables(_):
    if set(config) - {"shards"}:
        sys.exit("The gallery shows the default run, so build it without other settings.")
    return DOCUMENT_TABLES + EXTENSION_TABLES


rule verify:
    """Build the documents' tables, and fail if one differs from the committed one."""
    input:
        tables=DOCUMENT_TABLES,
    log:
        "results/logs/verify.log",
    localrule: True
    params:
        record=record_of(DOCUMENT_TABLES),
        committed=lambda _: str(TABLES),
        step=step("verify"),
    message:
        "Comparing the tables with the committed ones"
    shell:
        "{params.step} --record {params.record:q} --tables {input.tables:q}"
        " --committed {params.committed:q} >{log:q} 2>&1"


use rule verify as verify_extensions with:
    input:
        tables=EXTENSION_TABLES,
    log:
        "results/logs/verify_extensions.log",
    params:
        record=record_of(EXTENSION_TABLES),
        committed=lambda _: str(TABLES),
        step=step("verify"),


rule restyle:
    """Figure 1 in the styles that the README shows."""
    input:
        table="figures/paper/fig1.csv",
    output:
        temp("results/styled/fig1_{styles}.png"),
    localrule: True
    params:
        style=lambda wildcards: wildcards.styles.split("_"),
        step=step("plot"),
    shell:
        "{params.step} --plot paper.fig1 --table {input.table:q} --style {params.style} --effort 1"
        " --files {output:q}"


rule gallery:
    """Refresh the committed PNGs and tables."""
    input:
        tables=default_tables,
        pictures=expand("figures/{figure}.png", figure=DOCUMENTS | EXTENSIONS),
        styled=expand("results/styled/fig1_{styles}.png", styles=["column", "slides_dark"]),
    log:
        "results/logs/gallery.log",
    localrule: True
    params:
        record=record_of(DOCUMENT_TABLES + EXTENSION_TABLES),
        step=step("gallery"),
    message:
        "Refreshing figures/gallery"
    shell:
        "{params.step} --record {params.record:q} --tables {input.tables:q}"
        " --pictures {input.pictures:q} {input.styled:q} --gallery figures/gallery 2>{log:q}"
