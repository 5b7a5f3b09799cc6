# The user's studies: read and simulate, as for any figure, and then answer → draw → page.
#
# Which figures a study has depends on its kind, while a rule's outputs are fixed. So `answer` and
# `draw` each fill a folder, and three small rules copy its files to figures/studies/NAME.

from sparselimits.studies.pages.describe import PAGES, as_reported, describe_study

try:
    STUDIES = {name: SETTINGS.figures_of_study(name) for name in SETTINGS.studies}
except SettingsError as error:
    sys.exit(str(error))

STUDY_FIGURES = {name: each for figures in STUDIES.values() for name, each in figures.items()}
EXPERIMENTS.update(STUDY_FIGURES)
SOURCES.update({f"studies/{name}": it for name, it in SETTINGS.studies.items() if it.files()})


wildcard_constraints:
    study=one_of(STUDIES),
    study_figure=one_of({Path(name).name for name in STUDY_FIGURES}),


def study_pages(_):
    if not STUDIES:
        sys.exit("There are no studies: pass --configfile with a file that has `studies:`.")
    return expand("figures/studies/{study}/index.html", study=STUDIES)


def answer_inputs(wildcards):
    study, figures = SETTINGS.studies[wildcards.study], STUDIES[wildcards.study]
    data = data_of(f"studies/{wildcards.study}")
    shards = [shard for name in figures for shard in shards_of(name)]
    planned = recipe(
        "studies.steps.answer",
        f"studies/{wildcards.study}",
        settings={**study.model_dump(mode="json"), **DRAWS},
        after=data + shards,
        study=study,
        figures={Path(name).name: figure for name, figure in figures.items()},
        **DRAWS,
    )
    return {"recipe": planned, "data": data, "shards": shards}


def draw_recipe(wildcards):
    plots = {Path(name).name: it.plot_module() for name, it in STUDIES[wildcards.study].items()}
    return recipe(
        "studies.steps.draw",
        f"studies/{wildcards.study}",
        settings={"style": SETTINGS.style},
        modules=plots.values(),
        files=style_sheets(SETTINGS.style),
        plots=plots,
        style=SETTINGS.style,
    )


def study_page_recipe(wildcards):
    """The page links to the main one if this run builds that, or an earlier one did."""
    name, targets = wildcards.study, workflow.dag_settings.targets
    has_home = not targets or "all" in targets or Path(rules.page.output.page).exists()
    return recipe(
        "studies.steps.page",
        f"studies/{name}",
        files=templates(PAGES, folder_of(SETTINGS.package)),
        run=describe_study(SETTINGS, OVERRIDES, name, STUDIES[name], IN_MODULE),
        home="../../index.html" if has_home else "",
    )


rule studies:
    """Only your own priors, signals and dictionaries."""
    input:
        study_pages,
    localrule: True


rule answer:
    """Make a study's tables, and sum them up."""
    input:
        unpack(answer_inputs),
    output:
        directory("results/studies/{study}/answer"),
    log:
        "results/logs/answer/{study}.log",
    priority: 2
    localrule: True
    params:
        published=lambda w, output: Path(output[0]).parents[3] / "figures/studies" / w.study,
    message:
        "Answering studies/{wildcards.study}"
    shell:
        RUN + " {input.recipe:q} --data {input.data:q} --shards {input.shards:q}"
        " --answer {output:q} --published {params.published:q} 2>{log:q}"


rule draw:
    """Draw a study's figures, each from its table alone."""
    input:
        recipe=draw_recipe,
        answer="results/studies/{study}/answer",
    output:
        directory("results/studies/{study}/pictures"),
    log:
        "results/logs/draw/{study}.log",
    localrule: True
    message:
        "Drawing studies/{wildcards.study}"
    shell:
        RUN + " {input.recipe:q} --answer {input.answer:q} --pictures {output:q} 2>{log:q}"


rule study_page:
    """Write a study's page: its answer, and then its figures."""
    input:
        recipe=study_page_recipe,
        summary="figures/studies/{study}/summary.json",
        figures=lambda wildcards: files_of(STUDIES[wildcards.study]),
    output:
        "figures/studies/{study}/index.html",
    log:
        "results/logs/study_page/{study}.log",
    localrule: True
    message:
        "Writing the page of studies/{wildcards.study}"
    shell:
        RUN + " {input.recipe:q} --summary {input.summary:q} --files {input.figures:q}"
        " --page {output:q} 2>{log:q}"


rule copy_table:
    input:
        "results/studies/{study}/answer",
    output:
        "figures/studies/{study}/{study_figure}.csv",
    log:
        "results/logs/copy_table/{study}/{study_figure}.log",
    localrule: True
    shell:
        "cp {input:q}/{wildcards.study_figure}.csv {output:q} 2>{log:q}"


rule copy_summary:
    """The summary comes with the tables that it rests on, and the user is shown its headline."""
    input:
        answer="results/studies/{study}/answer",
        tables=lambda wildcards: tables_of(STUDIES[wildcards.study]),
    output:
        "figures/studies/{study}/summary.json",
    log:
        "results/logs/reports/studies/{study}.log",
    priority: 2
    localrule: True
    shell:
        "cp {input.answer:q}/summary.json {output:q}; tee {log:q} <{input.answer:q}/headline.txt"


rule copy_pictures:
    """A picture comes with its table, and replaces any SVG or EPS."""
    input:
        pictures="results/studies/{study}/pictures",
        table="figures/studies/{study}/{study_figure}.csv",
    output:
        png=report(
            "figures/studies/{study}/{study_figure}.png",
            caption=str(RESOURCES / "caption.rst"),
            category="studies/{study}",
            labels=lambda wildcards, params: {"figure": params.entry.title()},
        ),
        pdf="figures/studies/{study}/{study_figure}.pdf",
    log:
        "results/logs/copy_pictures/{study}/{study_figure}.log",
    localrule: True
    params:
        folder=lambda wildcards, output: Path(output.png).parent,
        entry=lambda w, output: ReportEntry(
            lambda: as_reported(SETTINGS.studies[w.study], Path(output.png))
        ),
    shell:
        "cp {input.pictures:q}/{wildcards.study_figure}.* {params.folder:q} 2>{log:q};"
        " rm -f {params.folder:q}/{wildcards.study_figure}.{{svg,eps}}"


use rule export as export_study with:
    wildcard_constraints:
        figure=one_of(STUDY_FIGURES),
        format="svg|eps",
