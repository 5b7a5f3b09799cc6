# From tables to figures.

from sparselimits.pipeline.page.describe import ReportEntry, as_drawn
from sparselimits.pipeline.plots.sheets import style_sheets


def plot_recipe(name, job, style=None):
    """`job` tells apart the jobs that draw one figure."""
    plot = EXPERIMENTS[name].plot_module()
    style = style or EXPERIMENTS[name].style or SETTINGS.style
    return recipe(
        "pipeline.steps.plot",
        job,
        settings={**settings_of(name), "style": style} if job == name else {"style": style},
        modules=[plot],
        files=style_sheets(style),
        plot=plot,
        style=style,
    )


def report_entry(wildcards, output):
    """Snakemake keeps no record of a parameter that takes `output`, so a caption redraws nothing."""

    def describe():
        last = PLANNER.last("pipeline.steps.plot", wildcards.figure)
        used = last.settings if last else settings_of(wildcards.figure)
        return as_drawn(SETTINGS, wildcards.figure, used)

    return ReportEntry(describe)


rule plot:
    """Draw a figure from its table alone."""
    input:
        recipe=lambda wildcards: plot_recipe(wildcards.figure, wildcards.figure),
        table=lambda wildcards: tables_of([wildcards.figure]),
    output:
        report(
            "figures/{figure}.png",
            caption=str(RESOURCES / "caption.rst"),
            category=lambda wildcards: wildcards.figure.rpartition("/")[0],
            labels=lambda wildcards, params: {"figure": params.entry.title()},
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
        entry=report_entry,
    message:
        "Drawing {wildcards.figure}"
    shell:
        RUN + " {input.recipe:q} --table {input.table:q} --files {output:q} 2>{log:q}"


use rule plot as export with:
    input:
        recipe=lambda w: plot_recipe(w.figure, f"{w.figure}.{w.format}"),
        table=lambda wildcards: tables_of([wildcards.figure]),
        kept_in_step=multiext("figures/{figure}", ".png", ".pdf"),
    output:
        "figures/{figure}.{format}",
    log:
        "results/logs/plot/{figure}.{format}.log",
    wildcard_constraints:
        figure=one_of(FIGURES),
        format="svg|eps",
