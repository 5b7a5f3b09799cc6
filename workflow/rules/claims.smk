# From tables and figures to verdicts, and the page that shows them.


rule claims:
    """Judge each statement of the documents on this run's tables."""
    input:
        records=records,
        tables=tables_of_claims,
    output:
        claims=report("figures/claims.csv", category="claims"),
    log:
        "results/logs/claims.log",
    localrule: True
    params:
        step=lambda _: step("claims"),
        photographs="berkeley" if SETTINGS.paper.fig2.berkeley else "others",
    message:
        "Judging the claims"
    shell:
        "{params.step} --tables {input.tables:q} --photographs {params.photographs}"
        " --claims {output.claims:q} 2>{log:q}"


rule values:
    """Write each claim's computed value as a LaTeX macro."""
    input:
        records=records,
        claims="figures/claims.csv",
    output:
        values="figures/values.tex",
    log:
        "results/logs/values.log",
    localrule: True
    params:
        step=lambda _: step("values"),
    message:
        "Writing the values for LaTeX"
    shell:
        "{params.step} --claims {input.claims:q} --values {output.values:q} 2>{log:q}"


rule page:
    """One file with the verdicts, the figures and their tables."""
    input:
        records=records,
        shown=[
            *files_of(DOCUMENTS),
            "figures/paper/table1.md",
            "figures/paper/table1.tex",
            "figures/claims.csv",
            "figures/checks.csv",
        ],
        values="figures/values.tex",
    output:
        page="figures/index.html",
    log:
        "results/logs/page.log",
    localrule: True
    params:
        step=lambda _: step("page", files=templates()),
        settings=settings_shown,
        studies=json.dumps(list(STUDIES)),
        provenance=provenance_of,
    message:
        "Writing the page"
    shell:
        "{params.step} --files {input.shown:q} --settings {params.settings:q}"
        " --studies {params.studies:q} --provenance {params.provenance:q}"
        " --page {output.page:q} 2>{log:q}"
