# From settings to tables: simulate → aggregate, or tabulate, or sample_patches.
#
# A shard's path holds a digest of its settings, seed, source and data. So no run overwrites
# another's shards, and going back to earlier settings finds them again.

from math import ceil

from sparselimits.glue.memory import megabytes
from sparselimits.glue.study_memory import reading_megabytes
from sparselimits.readers.image_files import describe_images, image_paths

KERNELS = [
    "sparselimits.compressibility.l1",
    "sparselimits.compressibility.reweighted",
    "sparselimits.denoising.pursuits",
    "sparselimits.denoising.search",
    "sparselimits.denoising.isotropic",
]
SIMULATED = [name for name, each in EXPERIMENTS.items() if isinstance(each, Simulation)]
COMPUTED = [name for name, each in EXPERIMENTS.items() if isinstance(each, Computation)]
STUDY_OF = {figure: study for study, figures in STUDIES.items() for figure in figures}
PHOTOGRAPHS = image_paths(SETTINGS.paper.fig2.images)


def kernels_of(figure):
    reached = modules_reached(EXPERIMENTS[figure].__module__)
    return [f"results/compiled/{code_digest(name)}/{name}" for name in KERNELS if name in reached]


def data_of(wildcards):
    """What the study that a figure belongs to has read, or the packings that the figure uses."""
    study = STUDY_OF.get(wildcards.figure)
    return packings_data(wildcards.figure) if study is None else study_data(study)


def written_settings(wildcards):
    """The seed, and the settings as the user writes them: the figure's, or else its study's."""
    study = STUDY_OF.get(wildcards.figure)
    section = EXPERIMENTS[wildcards.figure] if study is None else SETTINGS.studies[study]
    return json.dumps({"seed": SETTINGS.seed, **section.model_dump(mode="json")})


def megabytes_of(wildcards):
    return megabytes(EXPERIMENTS[wildcards.figure])


def simulation_digest(wildcards):
    code = code_with_experiment("simulate")(wildcards)
    return digest(settings_of(wildcards), SETTINGS.seed, code, data_of(wildcards))


def shards_of(wildcards):
    total = min(SETTINGS.shards, ceil(EXPERIMENTS[wildcards.figure].most_shards()))
    folder = f"results/{wildcards.figure}/{simulation_digest(wildcards)}"
    return [f"{folder}/{number}-of-{total}.npz" for number in range(1, total + 1)]


rule compile:
    """Compile a kernel once, before the jobs that use it start together."""
    output:
        "results/compiled/{digest}/{kernel}",
    log:
        "results/logs/compile/{kernel}-{digest}.log",
    # Simulations wait for this, and are the longest path.
    priority: 2
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        step=step("compile"),
    message:
        "Compiling {wildcards.kernel}"
    shell:
        "{params.step} --kernel {wildcards.kernel} >{output:q} 2>{log:q}"


rule simulate:
    """Run one share of a figure's trials."""
    input:
        data=data_of,
        kernels=lambda wildcards: kernels_of(wildcards.figure),
    output:
        shard="results/{figure}/{digest}/{number}-of-{total}.npz",
    log:
        "results/logs/simulate/{figure}/{digest}-{number}-of-{total}.log",
    wildcard_constraints:
        figure=one_of(SIMULATED),
    priority: 1
    resources:
        processors=1,
        mem_mb=megabytes_of,
        runtime=round(30 * max(SETTINGS.effort, 1)),
    params:
        settings=settings_of,
        seed=SETTINGS.seed,
        digest=current(simulation_digest),
        step=step("simulate"),
    message:
        "Simulating {wildcards.figure}, shard {wildcards.number} of {wildcards.total}"
    shell:
        "{params.step} --experiment {params.settings:q} --seed {params.seed}"
        " --number {wildcards.number} --total {wildcards.total}"
        " --data {input.data:q} --shard {output.shard:q} 2>{log:q}"


rule cross_check:
    """Solve some of Figure 1's problems with cvxpy too. Its table waits until they agree."""
    input:
        records=outside(RECORDS),
        kernels=kernels_of("paper/fig1"),
    output:
        table="results/paper/fig1/cross_check.csv",
    log:
        "results/logs/cross_check.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        settings=lambda _: SETTINGS.paper.fig1.as_arguments(),
        options=f"--seed {SETTINGS.seed} --count {SETTINGS.paper.fig1.cross_checks}",
        code=code_of("cross_check"),
        step=step("cross_check"),
    message:
        "Checking the solver of paper/fig1 against cvxpy"
    shell:
        "{params.step} --experiment {params.settings:q} {params.options}"
        " --table {output.table:q} 2>{log:q}"


rule note_settings:
    """New settings give shards a new path, so it is this rule that says in `-n` what changed."""
    input:
        records=outside(RECORDS),
    output:
        "results/{figure}/settings.json",
    localrule: True
    params:
        settings=written_settings,
    shell:
        "printf '%s\\n' {params.settings:q} >{output:q}"


rule aggregate:
    """Merge a figure's shards into the table that it draws."""
    input:
        shards=shards_of,
        settings="results/{figure}/settings.json",
        data=data_of,
        checked=lambda wildcards: (
            rules.cross_check.output if wildcards.figure == "paper/fig1" else []
        ),
        records=outside(RECORDS),
    output:
        table="figures/{figure}.csv",
    log:
        "results/logs/aggregate/{figure}.log",
    wildcard_constraints:
        figure=one_of(SIMULATED),
    localrule: True
    resources:
        processors=1,
        mem_mb=megabytes_of,
    params:
        settings=settings_of,
        code=code_with_experiment("aggregate"),
        step=step("aggregate"),
    message:
        "Merging the shards of {wildcards.figure}"
    shell:
        "{params.step} --experiment {params.settings:q} --data {input.data:q}"
        " --shards {input.shards:q} --table {output.table:q} 2>{log:q}"


rule tabulate:
    """Compute a table that needs no simulation."""
    input:
        data=data_of,
        kernels=lambda wildcards: kernels_of(wildcards.figure),
        records=outside(RECORDS),
    output:
        table="figures/{figure}.csv",
    log:
        "results/logs/tabulate/{figure}.log",
    wildcard_constraints:
        figure=one_of(COMPUTED),
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        settings=settings_of,
        code=code_with_experiment("tabulate"),
        step=step("tabulate"),
    message:
        "Computing {wildcards.figure}"
    shell:
        "{params.step} --experiment {params.settings:q} --data {input.data:q}"
        " --table {output.table:q} 2>{log:q}"


rule sample_patches:
    """Figure 2's table, from random patches of the photographs."""
    input:
        photographs=outside(*PHOTOGRAPHS),
        records=outside(RECORDS),
    output:
        table="figures/paper/fig2.csv",
    log:
        "results/logs/sample_patches.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=lambda _: megabytes(SETTINGS.paper.fig2),
    params:
        settings=lambda _: SETTINGS.paper.fig2.as_arguments(),
        seed=SETTINGS.seed,
        photographs=lambda _: [
            describe_images(SETTINGS.paper.fig2.images),
            files_digest(PHOTOGRAPHS),
        ],
        code=code_of("sample_patches"),
        step=step("sample_patches"),
    message:
        "Sampling the patches of paper/fig2"
    shell:
        "{params.step} --experiment {params.settings:q} --seed {params.seed}"
        " --table {output.table:q} 2>{log:q}"
