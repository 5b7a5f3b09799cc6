"""Runs a study in this process, through the same calls as the rules make."""

import io
import json
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy
from project import table_of

from sparselimits.config.model import load_settings
from sparselimits.report.provenance import provenance
from sparselimits.report.study_page import render
from sparselimits.storage.tables import read_table


class Result(NamedTuple):
    summary: dict
    tables: dict[str, pd.DataFrame]
    figures: dict
    data: dict
    settings: dict


def run_study(effort=1, seed=0, **keys):
    settings = load_settings({"studies": {"it": keys}, "effort": effort})
    study = settings.studies["it"]
    figures = {name.split("/")[-1]: each for name, each in settings.figures_of_study("it").items()}
    data = study.read(seed, effort) if study.files() else {}
    tables = {
        name: read_table(io.StringIO(table_of(figure, data, seed).to_csv(index=False)))
        for name, figure in figures.items()
    }
    summary = json.dumps({"kind": study.kind, **study.summary(data, tables)}, allow_nan=False)
    return Result(json.loads(summary), tables, figures, data, study.model_dump(mode="json"))


def study_of_values(folder, values, **keys):
    np.save(folder / "values.npy", values)
    return run_study(samples=str(folder / "values.npy"), **keys)


def page_of(folder, result):
    """Its words, without the figures."""
    summary = folder / "studies/it/summary.json"
    summary.parent.mkdir(parents=True, exist_ok=True)
    summary.write_text(json.dumps(result.summary))
    return render(summary.parent, [summary], result.settings, provenance(0, 1), "")


def spikes(size, share):
    rng = np.random.default_rng(0)
    return rng.standard_normal(size) * (rng.random(size) < share)


def cosines(N, frequencies, windows=6):
    """Each window is a few atoms of the DCT, on an offset."""
    spectra = np.zeros((windows, N))
    spectra[:, frequencies] = np.random.default_rng(0).uniform(1, 2, (windows, len(frequencies)))
    return scipy.fft.idct(spectra, norm="ortho").ravel() + 5
