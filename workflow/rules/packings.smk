# Grassmannian packings: gathering those that a figure uses, and searching for better ones.


rule gather_packings:
    """Load a figure's packings, and search for any that the catalogue lacks."""
    output:
        data="results/{figure}/{digest}/packings.npz",
    log:
        "results/logs/gather_packings/{figure}-{digest}.log",
    priority: 2
    localrule: True
    params:
        step=lambda wildcards: gathering_step(wildcards.figure),
        sizes=lambda wildcards: [f"{N}x{M}" for N, M in EXPERIMENTS[wildcards.figure].packings()],
        # The digest covers what the folders hold, so their names need not be recorded. Snakemake
        # does not record a parameter that takes `output`.
        folders=lambda wildcards, output: SETTINGS.packings.own_folders(),
        digest=same_as_planned(gathering_digest),
    message:
        "Gathering the packings of {wildcards.figure}"
    shell:
        "{params.step} --sizes {params.sizes} --folders {params.folders:q}"
        " --data {output.data:q} 2>{log:q}"


rule search_packing:
    """Search for the best packing of M lines in N dimensions."""
    output:
        packing="results/packings/{digest}/{N}x{M}.txt",
    log:
        "results/logs/search_packing/{digest}-{N}x{M}.log",
    resources:
        mem_mb=1000,
        runtime=10 + int(SETTINGS.packings.budget / 15),
    params:
        step=lambda _: step("search_packing"),
        options=f"--seed {SETTINGS.seed} --budget {SETTINGS.packings.budget}",
        digest=same_as_planned(search_digest),
    message:
        "Searching for the packing {wildcards.N}x{wildcards.M}"
    shell:
        "{params.step} --N {wildcards.N} --M {wildcards.M} {params.options}"
        " --packing {output.packing:q} 2>{log:q}"


rule packings:
    """Search for packings again, and keep those that are better."""
    input:
        records=records,
        found=searched_packings,
    output:
        angles="results/packings/angles.csv",
    log:
        "results/logs/packings.log",
    localrule: True
    params:
        step=lambda _: step("keep_packings"),
        folders=lambda _: list(map(str, SETTINGS.packings.own_folders())),
    message:
        "Keeping the packings that improved"
    shell:
        "{params.step} --found {input.found:q} --folders {params.folders:q}"
        " --angles {output.angles:q} >{log:q} 2>&1"
