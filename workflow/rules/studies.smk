# The user's studies: read_study → the tables and figures of the other rules → summarise → page.


def study_pages(_):
    if not STUDIES:
        sys.exit("There are no studies: pass --configfile with a file that has `studies:`.")
    return expand("figures/studies/{study}/index.html", study=STUDIES)


def study_of(wildcards):
    return SETTINGS.studies[wildcards.study].as_arguments()


def reading_digest(name):
    study = SETTINGS.studies[name]
    code, files = code_of("read_study", study.__module__), study.files()
    names = [path.name for path in files]
    run = SETTINGS.seed, SETTINGS.effort
    return digest(study.as_arguments(), run, code, names, files_digest(files))


def study_data(name):
    has_files = SETTINGS.studies[name].files()
    return [f"results/studies/{name}/{reading_digest(name)}/data.npz"] if has_files else []


def home_link(_):
    """The way to the main page, if this run builds it or an earlier one did."""
    targets = workflow.dag_settings.targets
    is_built = not targets or "all" in targets or Path(rules.page.output.page).exists()
    return "../../index.html" if is_built else ""


wildcard_constraints:
    study=one_of(STUDIES),


rule read_study:
    """Read the user's files, once for all the study's figures."""
    input:
        files=ancient(lambda wildcards: outside(*SETTINGS.studies[wildcards.study].files())),
    output:
        data="results/studies/{study}/{digest}/data.npz",
    log:
        "results/logs/read_study/{study}-{digest}.log",
    priority: 2
    localrule: True
    resources:
        processors=1,
        mem_mb=lambda wildcards: reading_megabytes(SETTINGS.studies[wildcards.study]),
    params:
        study=study_of,
        options=f"--seed {SETTINGS.seed} --effort {SETTINGS.effort}",
        digest=current(lambda wildcards: reading_digest(wildcards.study)),
        step=step("read_study"),
    message:
        "Reading the input of studies/{wildcards.study}"
    shell:
        "{params.step} --study {params.study:q} {params.options}"
        " --data {output.data:q} 2>{log:q}"


rule summarise:
    """The study's answer, as numbers and as a sentence."""
    input:
        data=lambda wildcards: study_data(wildcards.study),
        tables=lambda wildcards: tables_of(STUDIES[wildcards.study]),
        records=outside(RECORDS),
    output:
        summary="figures/studies/{study}/summary.json",
    log:
        "results/logs/summarise/{study}.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        study=study_of,
        code=lambda wildcards: code_of("summarise", SETTINGS.studies[wildcards.study].__module__),
        step=step("summarise"),
    message:
        "Summarising studies/{wildcards.study}"
    shell:
        "{params.step} --study {params.study:q} --data {input.data:q} --tables {input.tables:q}"
        " --summary {output.summary:q} 2>{log:q}"


rule study_page:
    input:
        summary="figures/studies/{study}/summary.json",
        figures=lambda wildcards: files_of(STUDIES[wildcards.study]),
        templates=outside(*TEMPLATES),
        records=outside(RECORDS),
    output:
        page="figures/studies/{study}/index.html",
    log:
        "results/logs/study_page/{study}.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        settings=lambda wildcards: SETTINGS.studies[wildcards.study].model_dump_json(),
        provenance=provenance_of,
        home=home_link,
        code=[code_of("study_page"), files_digest(TEMPLATES)],
        step=step("study_page"),
    message:
        "Writing the page of studies/{wildcards.study}"
    shell:
        "{params.step} --files {input.summary:q} {input.figures:q} --settings {params.settings:q}"
        " --provenance {params.provenance:q} --home={params.home:q}"
        " --page {output.page:q} 2>{log:q}"
