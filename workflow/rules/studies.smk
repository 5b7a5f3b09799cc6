# The user's studies: read_study → the rules of tables.smk → summary and figures → page.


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
        tables=evidence,
    output:
        summary="figures/studies/{study}/summary.json",
        pooled=[],
    log:
        "results/logs/summarise/{study}.log",
    wildcard_constraints:
        study=one_of(study for study in STUDIES if study not in POOLING),
    # The user is waiting for this answer.
    priority: 2
    localrule: True
    params:
        step=lambda wildcards: step("summarise", study_of(wildcards).__module__),
        study=lambda wildcards: study_of(wildcards).as_arguments(),
        figures=lambda wildcards: [Path(name).name for name in STUDIES[wildcards.study]],
        pooled=pooled_settings,
    message:
        "Summarising studies/{wildcards.study}"
    shell:
        "{params.step} --study {params.study:q} --data {input.data:q} --tables {input.tables:q}"
        " --figures {params.figures} --experiments {params.pooled:q} --pooled {output.pooled:q}"
        " --summary {output.summary:q} 2>{log:q}"


use rule summarise as summarise_pooled with:
    output:
        summary="figures/studies/{study}/summary.json",
        pooled=expand("figures/studies/{{study}}/{name}.csv", name=POOLED),
    wildcard_constraints:
        study=one_of(POOLING),


# A study's figures change together, and drawing one takes less time than importing matplotlib, so
# they share jobs. A rule's outputs are fixed, so there is a rule for each set of figures.
for names, owners in drawn_together().items():

    rule:
        """Draw these figures of a study, each from its table alone."""
        name:
            f"plot_{'_'.join(names)}"
        input:
            records=records,
            tables=expand("figures/studies/{{study}}/{name}.csv", name=names),
        output:
            [reported(name) for name in names],
            expand("figures/studies/{{study}}/{name}.pdf", name=names),
        log:
            f"results/logs/plot_study/{{study}}/{names[0]}.log",
        wildcard_constraints:
            study=one_of(owners),
        localrule: True
        params:
            step=partial(study_plot_step, names),
            plots=partial(study_plots, names),
            style=lambda _: SETTINGS.style or [],
            captions=captions_of,
        message:
            f"Drawing studies/{{wildcards.study}}: {', '.join(names)}"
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
