# Grassmannian packings: gathering those that a figure uses, and searching for better ones.

from sparselimits.denoising.packings import packing_files

OWN_FOLDERS = SETTINGS.packings.own_folders()


def packing_files_of(figure):
    return packing_files(EXPERIMENTS[figure].packings(), OWN_FOLDERS)


def packings_digest(figure):
    files = files_digest(packing_files_of(figure))
    return digest(EXPERIMENTS[figure].packings(), files, code_of("gather_packings"))


def packings_data(figure):
    uses_packings = EXPERIMENTS[figure].packings()
    return [f"results/{figure}/{packings_digest(figure)}/packings.npz"] if uses_packings else []


def search_digest(_):
    return digest(SETTINGS.seed, SETTINGS.packings.budget, code_of("search_packing"))


def searched_packings(wildcards):
    """The sizes that were asked for, or else those of the figures, less the ones known exactly."""
    asked = [(size.N, size.M) for size in SETTINGS.packings.sizes or []]
    sizes = asked or [size for figure in DOCUMENTS.values() for size in figure.packings()]
    folder = f"results/packings/{search_digest(wildcards)}"
    return [f"{folder}/{N}x{M}.txt" for N, M in sorted(set(sizes)) if M > N > 2]


rule gather_packings:
    """Load a figure's packings, and search for any that the catalogue lacks."""
    input:
        files=ancient(lambda wildcards: outside(*packing_files_of(wildcards.figure))),
    output:
        data="results/{figure}/{digest}/packings.npz",
    log:
        "results/logs/gather_packings/{figure}-{digest}.log",
    priority: 2
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        sizes=lambda wildcards: [f"{N}x{M}" for N, M in EXPERIMENTS[wildcards.figure].packings()],
        # Taking `output` keeps it out of the records: the digest has what the folders hold.
        folders=lambda wildcards, output: OWN_FOLDERS,
        digest=current(lambda wildcards: packings_digest(wildcards.figure)),
        step=step("gather_packings"),
    message:
        "Gathering the packings of {wildcards.figure}"
    shell:
        "{params.step} --sizes {params.sizes} --folders {params.folders:q} --files {input.files:q}"
        " --data {output.data:q} 2>{log:q}"


rule search_packing:
    output:
        packing="results/packings/{digest}/{N}x{M}.txt",
    log:
        "results/logs/search_packing/{digest}-{N}x{M}.log",
    resources:
        processors=1,
        mem_mb=1000,
        runtime=10 + int(SETTINGS.packings.budget / 15),
    params:
        options=f"--seed {SETTINGS.seed} --budget {SETTINGS.packings.budget}",
        digest=current(search_digest),
        step=step("search_packing"),
    message:
        "Searching for the packing {wildcards.N}x{wildcards.M}"
    shell:
        "{params.step} --N {wildcards.N} --M {wildcards.M} {params.options}"
        " --packing {output.packing:q} 2>{log:q}"


rule packings:
    """Search for packings again, and keep those that are better."""
    input:
        found=searched_packings,
        records=outside(RECORDS),
    output:
        angles="results/packings/angles.csv",
    log:
        "results/logs/packings.log",
    localrule: True
    resources:
        processors=1,
        mem_mb=1000,
    params:
        folders=lambda _: list(map(str, OWN_FOLDERS)),
        code=code_of("keep_packings"),
        step=step("keep_packings"),
    message:
        "Keeping the packings that improved"
    shell:
        "{params.step} --found {input.found:q} --folders {params.folders:q}"
        " --angles {output.angles:q} >{log:q} 2>&1"
