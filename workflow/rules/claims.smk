# From tables and figures to verdicts, and the page that shows them.


rule claims:
    """Judge every claim, of the documents or of the user's own, on this run's tables."""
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
        settings=lambda _: json.dumps({name: each.as_written() for name, each in EXPERIMENTS.items() if name not in STUDY_OF}),
    message:
        "Judging the claims"
    shell:
        "{params.step} --tables {input.tables:q} --settings {params.settings:q}"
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
    """Write the main page, which is one file with the verdicts, the figures and their tables."""
    input:
        records=records,
        figures=lambda _: files_of(figures_on_page()),
        table1=multiext("figures/paper/table1", ".md", ".tex"),
        ledgers=["figures/claims.csv", "figures/checks.csv", "figures/values.tex"],
    output:
        page="figures/index.html",
    log:
        "results/logs/page.log",
    localrule: True
    params:
        step=lambda _: step("page", files=templates()),
        described=lambda _: describe.describe_run(
            SETTINGS, config, figures_on_page(), IN_MODULE
        ).as_arguments(),
    message:
        "Writing the page"
    shell:
        "{params.step} --run {params.described:q}"
        " --files {input.figures:q} {input.table1:q} {input.ledgers:q}"
        " --page {output.page:q} 2>{log:q}"
