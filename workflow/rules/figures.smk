# From tables to figures.


rule plot:
    """Draw a figure from its table alone."""
    input:
        records=records,
        table=lambda wildcards: tables_of([wildcards.figure]),
        note=note_of,
    output:
        report(
            "figures/{figure}.png",
            caption=str(RESOURCES / "caption.rst"),
            category=lambda wildcards: wildcards.figure.rpartition("/")[0],
            labels=lambda wildcards, params: {"figure": params.caption.title()},
        ),
        "figures/{figure}.pdf",
    log:
        "results/logs/plot/{figure}.log",
    wildcard_constraints:
        figure=one_of(FIGURES),
    # Only the page waits for these, so they fill the gaps.
    priority: -1
    localrule: True
    params:
        step=lambda wildcards: plot_step(FIGURES[wildcards.figure].plot_module, SETTINGS.style),
        plot=lambda wildcards: FIGURES[wildcards.figure].plot_module,
        style=lambda _: SETTINGS.style or [],
        # Only Snakemake's report reads this. Snakemake does not record a parameter that takes
        # `input`, so a reworded caption redraws nothing.
        caption=lambda wildcards, input: describe.ReportEntry(
            SETTINGS, wildcards.figure, input.note
        ),
    message:
        "Drawing {wildcards.figure}"
    shell:
        "{params.step} --plot {params.plot} --table {input.table:q} --style {params.style:q}"
        " --files {output:q} 2>{log:q}"


use rule plot as export with:
    output:
        "figures/{figure}.{format,svg|eps}",
    log:
        "results/logs/plot/{figure}.{format}.log",


rule typeset:
    """Write Table 1 as Markdown and as LaTeX."""
    input:
        records=records,
        table="figures/paper/table1.csv",
    output:
        markdown="figures/paper/table1.md",
        latex="figures/paper/table1.tex",
    log:
        "results/logs/typeset.log",
    localrule: True
    params:
        step=lambda _: step("typeset"),
    message:
        "Typesetting paper/table1"
    shell:
        "{params.step} --table {input.table:q} --markdown {output.markdown:q}"
        " --latex {output.latex:q} 2>{log:q}"
