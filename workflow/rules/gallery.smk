# The committed results in figures/gallery: comparing a run with them, and refreshing them.

from sparselimits.pipeline.storage.locations import GALLERY
from sparselimits.pipeline.verification.choice import (
    Review,
    allows_other_draws,
    names_for_gallery,
    record_of,
    stop_unless_default,
)

FURTHER_PICTURES = {}  # for a figure's name, other pictures of it that the gallery keeps


def tables_in(record):
    return expand("figures/{name}.csv", name=record.tables)


def pictures_named(names):
    """The path of each picture that the gallery keeps of these figures, with its figure's name."""
    return {
        path: name
        for name in names
        if name in FIGURES
        for path in [f"figures/{name}.png", *FURTHER_PICTURES.get(name, [])]
    }


def review_inputs(step, job, names, scope, pictures, files=()):
    review = Review(
        record=record_of(SETTINGS, names),
        pictured=list(pictures.values()),
        scope=scope,
        allow_other_draws=allows_other_draws(SETTINGS, OVERRIDES),
    )
    planned = recipe(f"pipeline.steps.{step}", job, files=files, review=review)
    return {"recipe": planned, "tables": tables_in(review.record), "pictures": list(pictures)}


def groups_to_verify(job, names):
    """The tables of these names, which must be all that the gallery has of their groups."""
    return review_inputs("verify", job, names, sorted({it.split("/")[0] for it in names}), {})


def gallery_to_review(step, files=()):
    """All that the target `gallery` would refresh."""
    names = names_for_gallery(SETTINGS)
    scope = names if SETTINGS.gallery else None
    return review_inputs(step, "gallery", names, scope, pictures_named(names), files)


def gallery_inputs(_):
    stop_unless_default(SETTINGS, OVERRIDES)
    names = names_for_gallery(SETTINGS)
    record, is_whole = record_of(SETTINGS, names), not SETTINGS.gallery
    return {
        "recipe": recipe("pipeline.steps.gallery", record=record, is_whole=is_whole),
        "tables": tables_in(record),
        "pictures": list(pictures_named(names)),
    }


def changes_inputs(_):
    committed = sorted(path for path in GALLERY.rglob("[!.]*") if path.is_file())
    return gallery_to_review("changes", files=[RESOURCES / "review.html", *committed])


rule verify:
    """Build the tables of the default run, and fail if one differs from the committed one."""
    input:
        unpack(lambda _: groups_to_verify("default", [*BY_DEFAULT, "claims"])),
    log:
        "results/logs/reports/verify.log",
    localrule: True
    message:
        "Comparing the results with the committed ones"
    shell:
        RUN + " {input.recipe:q} --tables {input.tables:q} --pictures {input.pictures:q}"
        " >{log:q} 2>&1"


use rule verify as verify_gallery with:
    input:
        unpack(lambda _: gallery_to_review("verify")),
    log:
        "results/logs/reports/verify_gallery.log",


rule changes_page:
    """Show each figure that differs from the gallery, before and after, and what moved in it."""
    input:
        unpack(changes_inputs),
    output:
        page="figures/changes.html",
        text="results/changes.txt",
    log:
        "results/logs/changes_page.log",
    localrule: True
    message:
        "Writing the page of changes"
    shell:
        RUN + " {input.recipe:q} --tables {input.tables:q} --pictures {input.pictures:q}"
        " --page {output.page:q} --text {output.text:q} 2>{log:q}"


rule changes:
    """Print what has changed. A rule without outputs runs even if the page is current."""
    input:
        page="figures/changes.html",
        text="results/changes.txt",
    log:
        "results/logs/reports/changes.log",
    localrule: True
    message:
        "Listing the changes"
    shell:
        "cat {input.text:q} >{log:q}"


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
