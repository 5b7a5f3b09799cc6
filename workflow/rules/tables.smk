# From settings to tables: read → simulate → aggregate. Not every figure needs the first two.
#
# Data and shards have the digest of their recipe in their path. So no run overwrites another's,
# going back to earlier settings finds them again, and a queued job builds what was planned.

from math import ceil

from sparselimits.pipeline.experiment import Simulation
from sparselimits.pipeline.memory import megabytes


def data_of(name):
    """The data of a figure's own source, or of the one that its whole folder shares."""
    owner = name if name in SOURCES else name.rpartition("/")[0]
    if owner not in SOURCES:
        return []
    source = SOURCES[owner]
    planned = recipe("pipeline.steps.read", owner, files=source.files(), source=source, **DRAWS)
    return [f"results/{owner}/{planned.stem}/data.npz"]


def shards_of(name):
    if not isinstance(figure := EXPERIMENTS[name], Simulation):
        return []
    planned = recipe(
        "pipeline.steps.simulate", name, after=data_of(name), figure=figure, seed=SETTINGS.seed
    )
    total = min(SETTINGS.shards, ceil(figure.most_shards()))
    return [f"results/{name}/{planned.stem}/{n}-of-{total}.npz" for n in range(1, total + 1)]


def table_recipe(wildcards):
    name, settings = wildcards.figure, settings_of(wildcards.figure)
    return recipe(
        "pipeline.steps.aggregate",
        name,
        settings=settings,
        after=data_of(name) + shards_of(name),
        figure=EXPERIMENTS[name],
        effort=settings.get("effort", 1),
    )


rule read:
    """Read or prepare the arrays that a figure's other jobs share."""
    input:
        recipe=ancient(PLANNER.path("pipeline.steps.read", "{name}", "{digest}")),
    output:
        "results/{name}/{digest}/data.npz",
    log:
        "results/logs/read/{name}/{digest}.log",
    priority: 2
    localrule: True
    resources:
        mem_mb=lambda wildcards, attempt: megabytes(SOURCES[wildcards.name], attempt),
    message:
        "Reading the input of {wildcards.name}"
    shell:
        RUN + " {input.recipe:q} --data {output:q} 2>{log:q}"


rule simulate:
    """Run one share of a figure's trials."""
    input:
        recipe=ancient(PLANNER.path("pipeline.steps.simulate", "{figure}", "{digest}")),
        data=lambda w: PLANNER.planned("pipeline.steps.simulate", w.figure, w.digest).after,
    output:
        "results/{figure}/{digest}/{number}-of-{total}.npz",
    log:
        "results/logs/simulate/{figure}/{digest}-{number}-of-{total}.log",
    priority: 1
    resources:
        mem_mb=lambda wildcards, attempt: megabytes(EXPERIMENTS[wildcards.figure], attempt),
        runtime=round(30 * max(SETTINGS.effort, 1)),
    message:
        "Simulating {wildcards.figure}, shard {wildcards.number} of {wildcards.total}"
    shell:
        RUN + " {input.recipe:q} --number {wildcards.number} --total {wildcards.total}"
        " --data {input.data:q} --shard {output:q} 2>{log:q}"


rule aggregate:
    """Make the table that a figure draws, from its shards if it is simulated."""
    input:
        recipe=table_recipe,
        data=lambda wildcards: data_of(wildcards.figure),
        shards=lambda wildcards: shards_of(wildcards.figure),
        checks=lambda wildcards: EXPERIMENTS[wildcards.figure].waits_for,
    output:
        "figures/{figure}.csv",
    log:
        "results/logs/aggregate/{figure}.log",
    wildcard_constraints:
        figure=one_of(name for name in EXPERIMENTS if tables_of([name])),
    localrule: True
    resources:
        mem_mb=lambda wildcards, attempt: megabytes(EXPERIMENTS[wildcards.figure], attempt),
    message:
        "Making the table of {wildcards.figure}"
    shell:
        RUN + " {input.recipe:q} --data {input.data:q} --shards {input.shards:q}"
        " --table {output:q} 2>{log:q}"
