# The committed results in figures/gallery: checking a run against them, and refreshing them.


rule verify:
    """Build the documents' tables, and fail if one differs from the committed one."""
    input:
        tables=tables_named([*DOCUMENTS, "checks", "claims"]),
    log:
        "results/logs/verify.log",
    localrule: True
    params:
        step=lambda _: step("verify"),
        record=lambda _: record_of([*DOCUMENTS, "checks", "claims"]),
        groups="paper thesis checks claims",
        draws=draws_of_run,
        committed=lambda _: str(TABLES),
    message:
        "Comparing the tables with the committed ones"
    shell:
        "{params.step} --record {params.record:q} --tables {input.tables:q}"
        " --groups {params.groups} --draws {params.draws}"
        " --committed {params.committed:q} >{log:q} 2>&1"


use rule verify as verify_extensions with:
    input:
        tables=tables_named(EXTENSIONS),
    log:
        "results/logs/verify_extensions.log",
    params:
        step=lambda _: step("verify"),
        record=lambda _: record_of(EXTENSIONS),
        groups="extensions",
        draws=draws_of_run,
        committed=lambda _: str(TABLES),


rule restyle:
    """Draw Figure 1 in one of the styles that docs/figures.md shows."""
    input:
        table="figures/paper/fig1.csv",
    output:
        temp("results/styled/fig1_{styles}.png"),
    log:
        "results/logs/restyle/{styles}.log",
    localrule: True
    params:
        step=lambda wildcards: drawing_step("plot", ["sparselimits.replication.plots.paper.fig1"], wildcards.styles.split("_")),
        style=lambda wildcards: wildcards.styles.split("_"),
    shell:
        "{params.step} --plot sparselimits.replication.plots.paper.fig1 --table {input.table:q} --style {params.style}"
        " --files {output:q} 2>{log:q}"


rule gallery:
    """Refresh the committed PNGs and tables: all of them, or those that `gallery` names."""
    input:
        tables=lambda _: tables_named(gallery_names()),
        pictures=gallery_pictures,
    log:
        "results/logs/gallery.log",
    localrule: True
    params:
        step=lambda _: step("gallery"),
        record=lambda _: record_of(gallery_names()),
        extent="some" if SETTINGS.gallery else "all",
    message:
        "Refreshing figures/gallery"
    shell:
        "{params.step} --record {params.record:q} --tables {input.tables:q} --extent {params.extent}"
        " --pictures {input.pictures:q} --gallery figures/gallery 2>{log:q}"
