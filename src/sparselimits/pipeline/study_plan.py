"""The steps of one study. They reuse the experiments and plots of the documents' figures."""

from pathlib import Path
from typing import Any

from sparselimits.numerics.limits import check_search
from sparselimits.pipeline.chains import add_data, add_page, add_plot, add_table
from sparselimits.pipeline.figures import Figure
from sparselimits.pipeline.fingerprints import files_digest
from sparselimits.pipeline.steps import Step, Steps
from sparselimits.readers.image_files import image_paths
from sparselimits.settings.fields import check_frame
from sparselimits.settings.model import Settings, SettingsError
from sparselimits.settings.studies import kind_of

_Figures = list[tuple[Figure, dict[str, Any]]]
_SEARCH_BUDGET = 2e9  # subsets times trials, for each noise level: about half a minute in all


def add_study(steps: Steps, run: Settings, name: str) -> Step:
    """Plan the study, and return the step that writes its page."""
    folder, kind = f"studies/{name}", str(kind_of(run.studies[name]))
    reading = run.section(folder)  # what the figures leave of these goes to the step that reads
    try:
        figures = (_dictionary if kind == "dictionary" else _distribution)(run, folder, reading)
        data = []
        if kind != "prior":
            files = image_paths(reading[kind]) if kind == "images" else [Path(reading[kind])]
            seed = {} if kind == "samples" else {"seed": run.seed}
            data = [add_data(steps, folder, f"studies.{kind}", reading | seed, files_digest(files))]
    except (ValueError, OSError) as error:
        raise SettingsError(f"studies.{name}: {error}") from None
    tables, plots = [], []
    for figure, settings in figures:
        tables.append(add_table(steps, run, figure, settings, data))
        plots.append(add_plot(steps, figure, tables[-1:], run.effort if figure.shard_trials else 1))
    about, json = {"kind": kind, "prior": reading.get("prior")}, [f"figures/{folder}/summary.json"]
    summary = steps.add("summarise", folder, "studies.summary", json, [*data, *tables], about)
    shown, settings = [summary, *tables, *plots], run.section(folder, brief=True)
    return add_page(
        steps, run, "study_page", f"figures/{folder}", shown, {"name": name, "settings": settings}
    )


def _distribution(run: Settings, folder: str, study: dict[str, Any]) -> _Figures:
    N, prior = study.pop("N"), {"prior": study.get("prior")}
    figures = [
        (
            Figure(f"{folder}/decoders", like="paper/fig1", shard_trials=500),
            prior | {"N": N, "step": max(N // 64, 1), "trials": study.pop("trials")},
        ),
        (
            Figure(f"{folder}/compressibility", like="paper/fig5"),
            prior | {"kappa0": run.paper.fig5.kappa0, "orders": [1, 2]},
        ),
    ]
    if "prior" not in study:
        magnitudes = Figure(f"{folder}/magnitudes", "studies/magnitudes", drawn_like="paper/fig2")
        figures.append((magnitudes, {}))
    return figures


def _dictionary(run: Settings, folder: str, study: dict[str, Any]) -> _Figures:
    """The file is read now, so that a search past the limit is refused before any job starts."""
    from sparselimits.studies.dictionary import read_dictionary

    K, sigma, trials = study.pop("sparsity"), study.pop("sigma"), study.pop("trials")
    N, M = read_dictionary(**study).shape
    try:
        check_frame(N, M, K)
    except ValueError as error:
        shape = f"its {M} {study['atoms']} are atoms in R^{N}, and `sparsity` is K"
        raise ValueError(f"{error} ({shape})") from None
    affordable = int(_SEARCH_BUDGET / (check_search(N, M, K) + N * M))
    trials = trials or run.scaled(folder, min(max(affordable, 200), 20_000))
    return [
        (
            Figure(
                f"{folder}/denoising", like="thesis/fig1_2", shard_trials=max(affordable // 8, 1)
            ),
            {"K": K, "sigma": sigma, "trials": trials},
        ),
        (
            Figure(f"{folder}/bounds", like="studies/bounds", shard_trials=10 * trials),
            {"K": K, "seed": run.seed, "trials": 5 * trials},
        ),
    ]
