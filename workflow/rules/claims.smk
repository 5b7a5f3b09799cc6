# From tables and figures to verdicts, and the page that shows them.

from sparselimits.report.provenance import provenance

TEMPLATES = sorted(RESOURCES.rglob("*.html")) + [RESOURCES / "captions.yaml"]


def provenance_of(_):
    return json.dumps(provenance(SETTINGS.seed, SETTINGS.effort))


def settings_shown(_):
    def section(figure):
        modules = [figure.__module__, f"sparselimits.plots.{figure.plot_module}"]
        sources = [f"src/{module.replace('.', '/')}.py" for module in modules]
        return {"settings": figure.model_dump(mode="json"), "sources": sources}

    return json.dumps({name: section(figure) for name, figure in DOCUMENTS.items()})


rule claims:
    """Judge each statement of the documents on this run's tables."""
    input:
        tables=tables_of([*DOCUMENTS, "checks"]),
        records=outside(RECORDS),
    output:
        claims=report("figures/claims.csv", category="claims"),
    log:
        "results/logs/claims.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        photographs="berkeley" if SETTINGS.paper.fig2.berkeley else "others",
        code=code_of("claims"),
        step=step("claims"),
    message:
        "Judging the claims"
    shell:
        "{params.step} --tables {input.tables:q} --photographs {params.photographs}"
        " --claims {output.claims:q} 2>{log:q}"


rule page:
    """One file with the verdicts, the figures and their tables."""
    input:
        shown=[
            *files_of(DOCUMENTS),
            "figures/paper/table1.md",
            "figures/paper/table1.tex",
            "figures/claims.csv",
            "figures/checks.csv",
        ],
        templates=outside(*TEMPLATES),
        records=outside(RECORDS),
    output:
        page="figures/index.html",
    log:
        "results/logs/page.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        settings=settings_shown,
        studies=json.dumps(list(STUDIES)),
        provenance=provenance_of,
        code=[code_of("page"), files_digest(TEMPLATES)],
        step=step("page"),
    message:
        "Writing the page"
    shell:
        "{params.step} --files {input.shown:q} --settings {params.settings:q}"
        " --studies {params.studies:q} --provenance {params.provenance:q}"
        " --page {output.page:q} 2>{log:q}"
