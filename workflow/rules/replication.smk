# What only this replication needs: its further targets, Figure 1's check, Table 1 and the packings.

from sparselimits.replication.packings import sizes_to_search

EXTENSIONS = list(SETTINGS.figures("extensions"))
FURTHER_PICTURES["paper/fig1"] = expand("results/styled/fig1_{s}.png", s=["column", "slides_dark"])


report: folder_of(SETTINGS.package) / "report.rst"


def cross_check_recipe(_):
    fig1 = SETTINGS.paper.fig1
    arguments = {"figure": fig1, "seed": SETTINGS.seed, "count": fig1.cross_checks}
    return recipe("replication.steps.cross_check", **arguments)


def searched_packings(_):
    seed, budget = SETTINGS.seed, SETTINGS.packings.budget
    planned = recipe("replication.steps.search_packing", seed=seed, budget=budget)
    sizes = sizes_to_search(SETTINGS.packings, SOURCES.values())
    return [f"results/packings/{planned.stem}/{N}x{M}.txt" for N, M in sizes]


rule extensions:
    """Three figures on questions that the documents leave open."""
    input:
        files_of(EXTENSIONS),
    localrule: True


use rule verify as verify_extensions with:
    input:
        unpack(lambda _: groups_to_verify("extensions", EXTENSIONS)),
    log:
        "results/logs/reports/verify_extensions.log",


rule cross_check:
    """Solve some of Figure 1's problems with cvxpy too. Its table waits until they agree."""
    input:
        recipe=cross_check_recipe,
    output:
        "results/paper/fig1/cross_check.csv",
    log:
        "results/logs/cross_check.log",
    # This starts to compile the solver, for which the longest simulation waits.
    priority: 3
    localrule: True
    message:
        "Checking the solver of paper/fig1 against cvxpy"
    shell:
        RUN + " {input.recipe:q} --table {output:q} 2>{log:q}"


rule typeset:
    """Write Table 1 as text."""
    input:
        recipe=lambda _: recipe("replication.steps.typeset"),
        table="figures/paper/table1.csv",
    output:
        multiext("figures/paper/table1", ".md", ".tex", ".html"),
    log:
        "results/logs/typeset.log",
    localrule: True
    message:
        "Typesetting paper/table1"
    shell:
        RUN + " {input.recipe:q} --table {input.table:q} --files {output:q} 2>{log:q}"


rule restyle:
    """Draw Figure 1 in one of the styles that docs/figures.md shows."""
    input:
        recipe=lambda w: plot_recipe("paper/fig1", f"styled/{w.styles}", w.styles.split("_")),
        table="figures/paper/fig1.csv",
    output:
        "results/styled/fig1_{styles}.png",
    log:
        "results/logs/restyle/{styles}.log",
    localrule: True
    shell:
        RUN + " {input.recipe:q} --table {input.table:q} --files {output:q} 2>{log:q}"


rule search_packing:
    """Search for the best packing of M lines in N dimensions."""
    input:
        recipe=ancient(PLANNER.path("replication.steps.search_packing", "", "{digest}")),
    output:
        "results/packings/{digest}/{N}x{M}.txt",
    log:
        "results/logs/search_packing/{digest}-{N}x{M}.log",
    resources:
        mem_mb=1000,
        runtime=10 + int(SETTINGS.packings.budget / 15),
    message:
        "Searching for the packing {wildcards.N}x{wildcards.M}"
    shell:
        RUN + " {input.recipe:q} --N {wildcards.N} --M {wildcards.M} --packing {output:q} 2>{log:q}"


rule packings:
    """Search for packings again, and keep those that are better."""
    input:
        recipe=lambda wildcards: recipe(
            "replication.steps.keep_packings",
            after=searched_packings(wildcards),
            search=SETTINGS.packings,
        ),
        found=searched_packings,
    output:
        "results/packings/angles.csv",
    log:
        "results/logs/reports/packings.log",
    localrule: True
    message:
        "Keeping the packings that improved"
    shell:
        RUN + " {input.recipe:q} --found {input.found:q} --angles {output:q} >{log:q} 2>&1"
