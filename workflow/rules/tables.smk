# From settings to tables: simulate → aggregate, or tabulate, or sample_patches.
#
# A shard's path holds a digest of its settings, seed, source and data. So no run overwrites
# another's shards, and going back to earlier settings finds them again.


wildcard_constraints:
    digest="[0-9a-f]{12}",


rule simulate:
    """Run one share of a figure's trials."""
    input:
        data=data_of,
    output:
        shard="results/{figure}/{digest}/{number}-of-{total}.npz",
    log:
        "results/logs/simulate/{figure}/{digest}-{number}-of-{total}.log",
    wildcard_constraints:
        figure=one_of(SIMULATED),
    priority: 1
    resources:
        mem_mb=megabytes_of,
        runtime=round(30 * max(SETTINGS.effort, 1)),
    params:
        step=simulation_step,
        settings=settings_of,
        seed=SETTINGS.seed,
        digest=same_as_planned(simulation_digest),
    message:
        "Simulating {wildcards.figure}, shard {wildcards.number} of {wildcards.total}"
    shell:
        "{params.step} --experiment {params.settings:q} --seed {params.seed}"
        " --number {wildcards.number} --total {wildcards.total}"
        " --data {input.data:q} --shard {output.shard:q} 2>{log:q}"


rule cross_check:
    """Solve some of Figure 1's problems with cvxpy too. Its table waits until they agree."""
    input:
        records=records,
    output:
        table="results/paper/fig1/cross_check.csv",
    log:
        "results/logs/cross_check.log",
    # Figure 1, the claims and the page all wait for this.
    priority: 1
    localrule: True
    params:
        step=lambda _: step("cross_check"),
        settings=lambda _: SETTINGS.paper.fig1.as_arguments(),
        options=f"--seed {SETTINGS.seed} --count {SETTINGS.paper.fig1.cross_checks}",
    message:
        "Checking the solver of paper/fig1 against cvxpy"
    shell:
        "{params.step} --experiment {params.settings:q} {params.options}"
        " --table {output.table:q} 2>{log:q}"


rule note_settings:
    """Write a simulation's settings down, so that a dry run can say which of them changed."""
    input:
        records=records,
    output:
        "results/{figure}/settings.json",
    log:
        "results/logs/note_settings/{figure}.log",
    localrule: True
    params:
        settings=written_settings,
    shell:
        "printf '%s\\n' {params.settings:q} >{output:q} 2>{log:q}"


rule aggregate:
    """Merge a figure's shards into the table that it draws."""
    input:
        records=records,
        shards=shards_of,
        settings="results/{figure}/settings.json",
        data=data_of,
        checked=cross_check_of,
    output:
        table="figures/{figure}.csv",
    log:
        "results/logs/aggregate/{figure}.log",
    wildcard_constraints:
        figure=one_of(SIMULATED),
    localrule: True
    resources:
        mem_mb=megabytes_of,
    params:
        step=lambda wildcards: step("aggregate", module_of(wildcards)),
        settings=settings_of,
        effort=effort_of,
    message:
        "Merging the shards of {wildcards.figure}"
    shell:
        "{params.step} --experiment {params.settings:q} --effort {params.effort}"
        " --data {input.data:q} --shards {input.shards:q} --table {output.table:q} 2>{log:q}"


rule tabulate:
    """Compute a table that needs no simulation."""
    input:
        records=records,
        data=data_of,
    output:
        table="figures/{figure}.csv",
    log:
        "results/logs/tabulate/{figure}.log",
    wildcard_constraints:
        figure=one_of(COMPUTED),
    localrule: True
    params:
        step=lambda wildcards: step("tabulate", module_of(wildcards)),
        settings=settings_of,
        effort=effort_of,
    message:
        "Computing {wildcards.figure}"
    shell:
        "{params.step} --experiment {params.settings:q} --effort {params.effort}"
        " --data {input.data:q} --table {output.table:q} 2>{log:q}"


rule sample_patches:
    """Make Figure 2's table, from random patches of the photographs."""
    input:
        records=records,
    output:
        table="figures/paper/fig2.csv",
    log:
        "results/logs/sample_patches.log",
    localrule: True
    resources:
        mem_mb=lambda _: megabytes(SETTINGS.paper.fig2),
    params:
        step=lambda _: step("sample_patches", files=image_paths(SETTINGS.paper.fig2.images)),
        settings=lambda _: SETTINGS.paper.fig2.as_arguments(),
        options=f"--seed {SETTINGS.seed} --effort {SETTINGS.effort}",
        # The table names the folder, which a link can change while the images stay the same.
        photographs=lambda _: describe_images(SETTINGS.paper.fig2.images),
    message:
        "Sampling the patches of paper/fig2"
    shell:
        "{params.step} --experiment {params.settings:q} {params.options}"
        " --table {output.table:q} 2>{log:q}"
