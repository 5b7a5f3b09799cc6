"""The chain of steps behind a figure: prepare → simulate → aggregate → plot → page."""

from collections.abc import Sequence
from typing import Any

from sparselimits.pipeline.figures import Figure
from sparselimits.pipeline.fingerprints import files_digest
from sparselimits.pipeline.provenance import provenance
from sparselimits.pipeline.steps import Step, Steps
from sparselimits.settings.model import Settings
from sparselimits.storage.locations import RESOURCES


def add_data(steps: Steps, name: str, module: str, settings: dict[str, Any], watch: Any) -> Step:
    return steps.add(
        "prepare", name, module, [f"results/{name}/data.npz"], [], settings, watch=watch
    )


def add_table(
    steps: Steps,
    run: Settings,
    figure: Figure,
    settings: dict[str, Any],
    data: Sequence[Step] = (),
    cross_checks: int = 0,
    watch: Any = None,
) -> Step:
    name, module, table = figure.name, figure.experiment, [f"figures/{figure.name}.csv"]
    settings = settings | figure.fixed
    if figure.shard_trials is None:
        return steps.add("tabulate", name, module, table, data, settings, watch=watch)
    trials = max(each["trials"] for each in settings.get("series", [settings]))
    count = min(run.shards, -(-trials // figure.shard_trials))
    shards = [f"results/{name}/{number}-of-{count}.shard.npz" for number in range(1, count + 1)]
    before = [
        *data,
        steps.add("simulate", name, module, shards, data, settings, {"seed": run.seed}),
    ]
    if cross_checks:
        checked, options = (
            [f"results/{name}/cross_check.csv"],
            {"seed": run.seed, "count": cross_checks},
        )
        before.append(steps.add("cross_check", name, module, checked, data, settings, options))
    return steps.add("aggregate", name, module, table, before, settings)


def add_plot(steps: Steps, figure: Figure, table: Sequence[Step], effort: float) -> Step:
    """`effort` is 1 for a figure that has no trials."""
    outputs = [f"figures/{figure.name}.pdf", f"figures/{figure.name}.png"]
    options = {"effort": min(float(effort), 1.0)}
    return steps.add("plot", figure.name, figure.plot, outputs, table, options=options)


def add_page(
    steps: Steps, run: Settings, rule: str, folder: str, shown: list[Step], settings: dict[str, Any]
) -> Step:
    """`rule` is page or study_page, which is also the module that writes it."""
    name, page = folder.removeprefix("figures/"), [f"{folder}/index.html"]
    settings = settings | {"provenance": provenance(run)}
    templates = files_digest(sorted(RESOURCES.glob("*.*")))
    return steps.add(rule, name, f"report.{rule}", page, shown, settings, watch=templates)
