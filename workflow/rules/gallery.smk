# The committed results in figures/gallery: checking a run against them, and refreshing them.

from sparselimits.pipeline.verification.choice import (
    allows_other_draws,
    names_for_gallery,
    record_of,
)

FURTHER_PICTURES = {}  # for a figure's name, other pictures of it that the gallery keeps


def tables_named(names):
    """As `tables_of`, where the ledger may be among the names."""
    return expand("figures/{name}.csv", name=record_of(SETTINGS, names).tables)


def verify_recipe(job, names):
    return recipe(
        "pipeline.steps.verify",
        job,
        record=record_of(SETTINGS, names),
        groups=sorted({name.split("/")[0] for name in names}),
        allow_other_draws=allows_other_draws(SETTINGS, OVERRIDES),
    )


def gallery_inputs(_):
    names = names_for_gallery(SETTINGS, OVERRIDES)
    record, is_whole = record_of(SETTINGS, names), not SETTINGS.gallery
    return {
        "recipe": recipe("pipeline.steps.gallery", record=record, is_whole=is_whole),
        "tables": tables_named(names),
        "pictures": [f"figures/{name}.png" for name in names if name in FIGURES]
        + [picture for name in names for picture in FURTHER_PICTURES.get(name, [])],
    }


rule verify:
    """Build the tables of the default run, and fail if one differs from the committed one."""
    input:
        recipe=lambda _: verify_recipe("default", [*BY_DEFAULT, "claims"]),
        tables=lambda _: tables_named([*BY_DEFAULT, "claims"]),
    log:
        "results/logs/reports/verify.log",
    localrule: True
    message:
        "Comparing the tables with the committed ones"
    shell:
        RUN + " {input.recipe:q} --tables {input.tables:q} >{log:q} 2>&1"


rule gallery:
    """Refresh the committed PNGs and tables: all of them, or those that `gallery` names."""
    input:
        unpack(gallery_inputs),
    log:
        "results/logs/gallery.log",
    localrule: True
    message:
        "Refreshing figures/gallery"
    shell:
        RUN + " {input.recipe:q} --tables {input.tables:q} --pictures {input.pictures:q}"
        " --gallery figures/gallery 2>{log:q}"
