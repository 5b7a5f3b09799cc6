# The user's studies: read_study → tables, here and in tables.smk → summary and figures → page.


wildcard_constraints:
    study=one_of(STUDIES),


rule read_study:
    """Read the user's files, once for all the study's figures."""
    output:
        data="results/studies/{study}/{digest}/data.npz",
    log:
        "results/logs/read_study/{study}-{digest}.log",
    priority: 2
    localrule: True
    resources:
        mem_mb=lambda wildcards: reading_megabytes(study_of(wildcards)),
    params:
        step=lambda wildcards: reading_step(wildcards.study),
        study=lambda wildcards: study_of(wildcards).as_arguments(),
        options=f"--seed {SETTINGS.seed} --effort {SETTINGS.effort}",
        digest=same_as_planned(lambda wildcards: reading_digest(wildcards.study)),
    message:
        "Reading the input of studies/{wildcards.study}"
    shell:
        "{params.step} --study {params.study:q} {params.options}"
        " --data {output.data:q} 2>{log:q}"


rule illustrate:
    """Recover a typical window, with the number of measurements that the table `decoders` gives."""
    input:
        records=records,
        data=lambda wildcards: study_data(wildcards.study),
        decoders="figures/studies/{study}/decoders.csv",
    output:
        table="figures/studies/{study}/example.csv",
    log:
        "results/logs/illustrate/{study}.log",
    priority: 1
    localrule: True
    params:
        step=lambda _: step("illustrate"),
        example=lambda wildcards: FIGURES[f"studies/{wildcards.study}/example"].as_arguments(),
        seed=SETTINGS.seed,
    message:
        "Recovering a typical window of studies/{wildcards.study}"
    shell:
        "{params.step} --example {params.example:q} --seed {params.seed} --data {input.data:q}"
        " --decoders {input.decoders:q} --table {output.table:q} 2>{log:q}"


rule summarise:
    """The study's answer, as numbers and as a sentence."""
    input:
        records=records,
        data=lambda wildcards: study_data(wildcards.study),
        tables=evidence_tables,
    output:
        summary="figures/studies/{study}/summary.json",
    log:
        "results/logs/summarise/{study}.log",
    # The user is waiting for this answer.
    priority: 2
    localrule: True
    params:
        step=lambda wildcards: step("summarise", study_of(wildcards).__module__),
        study=lambda wildcards: study_of(wildcards).as_arguments(),
        figures=lambda wildcards: [Path(name).name for name in STUDIES[wildcards.study]],
    message:
        "Summarising studies/{wildcards.study}"
    shell:
        "{params.step} --study {params.study:q} --data {input.data:q} --tables {input.tables:q}"
        " --figures {params.figures} --summary {output.summary:q} 2>{log:q}"


# A study's figures change together, and making one takes less time than importing the libraries, so
# they share jobs. Studies differ in their figures, so each study has these two rules of its own.
for number, study in enumerate(STUDIES, 1):
    if computed_together(study):

        rule:
            """Compute those of a study's tables that need no simulation."""
            name:
                f"tabulate_study_{number}"
            input:
                records=records,
                data=lambda wildcards: study_data(wildcards.study),
            output:
                expand("figures/studies/{{study}}/{name}.csv", name=computed_together(study)),
            log:
                "results/logs/tabulate_study/{study}.log",
            wildcard_constraints:
                study=one_of([study]),
            localrule: True
            params:
                step=tabulate_study_step,
                settings=sum(
                    (each.as_arguments() for each in computed_together(study).values()), []
                ),
            message:
                "Computing the tables of studies/{wildcards.study}"
            shell:
                "{params.step} --experiments {params.settings:q} --data {input.data:q}"
                " --tables {output:q} 2>{log:q}"

    rule:
        """Draw the figures behind a study's answer."""
        name:
            f"plot_study_{number}"
        input:
            records=records,
            tables=evidence_tables,
        output:
            [reported(name) for name in evidence(study)],
            expand("figures/studies/{{study}}/{name}.pdf", name=evidence(study)),
        log:
            "results/logs/plot_study/{study}.log",
        wildcard_constraints:
            study=one_of([study]),
        localrule: True
        params:
            step=lambda wildcards: drawing_step(
                "plot_study", evidence(wildcards.study).values(), SETTINGS.style
            ),
            plots=[figure.plot_module for figure in evidence(study).values()],
            style=lambda _: SETTINGS.style or [],
            captions=captions_of,
        message:
            "Drawing the figures of studies/{wildcards.study}"
        shell:
            "{params.step} --plots {params.plots} --tables {input.tables:q}"
            " --style {params.style:q} --files {output:q} 2>{log:q}"


rule study_page:
    """The study's page: its answer, and then its figures."""
    input:
        records=records,
        summary="figures/studies/{study}/summary.json",
        figures=lambda wildcards: files_of(STUDIES[wildcards.study]),
    output:
        page="figures/studies/{study}/index.html",
    log:
        "results/logs/study_page/{study}.log",
    localrule: True
    params:
        step=lambda _: step("study_page", files=templates()),
        described=lambda wildcards: describe.describe_run(
            SETTINGS, config, STUDIES[wildcards.study], IN_MODULE
        ).as_arguments(),
        home=home_link,
    message:
        "Writing the page of studies/{wildcards.study}"
    shell:
        "{params.step} --run {params.described:q} --summary {input.summary:q}"
        " --files {input.figures:q} --home={params.home:q} --page {output.page:q} 2>{log:q}"
