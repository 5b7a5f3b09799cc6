# From tables to figures.

from sparselimits.plots.sheets import style_sheets
from sparselimits.report.captions import caption

SHEETS = style_sheets(SETTINGS.style)


def effort_of(wildcards):
    """Below 1, the figure is marked as a draft."""
    return min(SETTINGS.effort, 1.0) if FIGURES[wildcards.figure].has_trials else 1.0


def plot_of(wildcards):
    return FIGURES[wildcards.figure].plot_module


rule plot:
    """Draw a figure from its table alone."""
    input:
        table=lambda wildcards: tables_of([wildcards.figure]),
        sheets=outside(*SHEETS),
        records=outside(RECORDS),
    output:
        report(
            "figures/{figure}.png",
            caption=str(RESOURCES / "caption.rst"),
            category=lambda wildcards: wildcards.figure.rpartition("/")[0],
            labels=lambda wildcards: {"figure": caption(wildcards.figure)["title"]},
        ),
        "figures/{figure}.pdf",
    log:
        "results/logs/plot/{figure}.log",
    wildcard_constraints:
        figure=one_of(FIGURES),
    # Only the page waits for these, so they fill the gaps.
    priority: -1
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        plot=plot_of,
        effort=effort_of,
        style=lambda _: SETTINGS.style or [],
        sheets=f"sheets {files_digest(SHEETS)}",
        code=lambda wildcards: code_of("plot", f"sparselimits.plots.{plot_of(wildcards)}"),
        # Only Snakemake's report reads this. It takes `output`, so that rewording redraws nothing.
        caption=lambda wildcards, output: caption(wildcards.figure),
        step=step("plot"),
    message:
        "Drawing {wildcards.figure}"
    shell:
        "{params.step} --plot {params.plot} --table {input.table:q} --style {params.style:q}"
        " --effort {params.effort} --files {output:q} 2>{log:q}"


use rule plot as export with:
    output:
        "figures/{figure}.{format,svg|eps}",
    log:
        "results/logs/plot/{figure}.{format}.log",


rule typeset:
    """Table 1 as text."""
    input:
        table="figures/paper/table1.csv",
        records=outside(RECORDS),
    output:
        markdown="figures/paper/table1.md",
        latex="figures/paper/table1.tex",
    log:
        "results/logs/typeset.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        code=code_of("typeset"),
        step=step("typeset"),
    message:
        "Typesetting paper/table1"
    shell:
        "{params.step} --table {input.table:q} --markdown {output.markdown:q}"
        " --latex {output.latex:q} 2>{log:q}"
