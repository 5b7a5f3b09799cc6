# From tables to figures.


rule plot:
    """Draw a figure from its table alone, and note how it was built, for its caption."""
    input:
        records=records,
        table=lambda wildcards: tables_of([wildcards.figure]),
    output:
        pictures=[
            report(
                "figures/{figure}.png",
                caption=str(RESOURCES / "caption.rst"),
                category=lambda wildcards: wildcards.figure.rpartition("/")[0],
                labels=lambda wildcards, params: {"figure": params.caption.title()},
            ),
            "figures/{figure}.pdf",
        ],
        note="results/{figure}/png.json",
    log:
        "results/logs/plot/{figure}.log",
    wildcard_constraints:
        figure=one_of(DOCUMENTS | EXTENSIONS),
    # Only the page waits for these, so they fill the gaps.
    priority: -1
    localrule: True
    params:
        step=lambda wildcards: drawing_step(
            "plot", [FIGURES[wildcards.figure].plot_module], SETTINGS.style
        ),
        plot=lambda wildcards: FIGURES[wildcards.figure].plot_module,
        style=lambda _: SETTINGS.style or [],
        note=lambda wildcards: describe.figure_note(SETTINGS, wildcards.figure),
        # Only Snakemake's report reads this. Snakemake does not record a parameter that takes
        # `output`, so a reworded caption redraws nothing.
        caption=lambda wildcards, output: describe.ReportEntry(
            SETTINGS, wildcards.figure, output.note
        ),
    message:
        "Drawing {wildcards.figure}"
    shell:
        "printf '%s\\n' {params.note:q} >{output.note:q};"
        " {params.step} --plot {params.plot} --table {input.table:q} --style {params.style:q}"
        " --files {output.pictures:q} 2>{log:q}"


use rule plot as export with:
    output:
        pictures="figures/{figure}.{format}",
        note="results/{figure}/{format}.json",
    log:
        "results/logs/plot/{figure}.{format}.log",
    wildcard_constraints:
        figure=one_of(FIGURES),
        format="svg|eps",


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
