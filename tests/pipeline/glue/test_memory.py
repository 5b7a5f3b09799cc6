"""The memory that jobs declare, against what their work takes."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from project import experiment

from sparselimits.denoising import coherence
from sparselimits.pipeline.glue.memory import megabytes
from sparselimits.pipeline.glue.sizes import numbers_in_search
from sparselimits.pipeline.glue.study_memory import reading_megabytes
from sparselimits.project import load_settings

SEARCH = """
import re, sys, numpy as np
from sparselimits.denoising import sparse_approximation
def peak():
    return 1024 * int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])
N, M, K, signals = map(int, sys.argv[1:])
sparse_approximation(np.eye(2), np.ones(2), 1)
before, rng = peak(), np.random.default_rng(0)
sparse_approximation(rng.normal(size=(N, M)), rng.normal(size=(signals, N)), K)
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the peak is read from /proc")
@pytest.mark.parametrize(
    "size", [(100_000, 3, 2, 1), (2000, 41, 40, 1), (1000, 3000, 1, 1), (10_000, 4, 1, 500)]
)
def test_a_search_takes_about_what_is_estimated(size):
    taken = int(subprocess.check_output([sys.executable, "-c", SEARCH, *map(str, size)]))
    assert taken < 8 * numbers_in_search(*size) < 4 * taken


def test_the_coherence_of_many_atoms_takes_a_few_copies_of_them():
    angles = np.pi * np.arange(100_000) / 100_000
    frame = np.array([np.cos(angles), np.sin(angles)])
    tracemalloc.start()
    found, peak = coherence(frame), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 1 - found == pytest.approx(1 - np.cos(angles[1]), rel=1e-5)
    assert peak < 5 * frame.nbytes


def test_the_default_figures_declare_a_gigabyte():
    figures = load_settings({}).figures("paper", "thesis", "extensions")
    assert {megabytes(each) for each in figures.values()} == {1000}


# The peaks were measured on whole jobs.
@pytest.mark.parametrize(
    ("figure", "settings", "peak"),
    [
        (
            "thesis/fig4_1",
            {
                "sizes": [{"N": 5, "M": M} for M in range(5, 105)],
                "snr_db": {"start": -20, "stop": 79, "step": 0.1},
            },
            3408,
        ),
        (
            "thesis/fig3_1",
            {"series": {"panel": "a", "N": 1000, "K": 315, "M": 316, "trials": 2}},
            1040,
        ),
        ("extensions/beyond_one_atom", {"N": 1000, "M": 316, "K": 315}, 1174),
        ("extensions/regimes", {"N": list(range(8, 108)), "trials": 6400}, 1326),
    ],
)
def test_a_huge_figure_declares_more(figure, settings, peak):
    assert megabytes(experiment(figure, **settings)) > peak


def test_a_huge_dictionary_or_file_of_signals_declares_more(tmp_path):
    np.save(tmp_path / "atoms.npy", np.ones((1000, 316)))
    with (tmp_path / "signals.npy").open("wb") as file:
        file.truncate(160_000_000)
    files = {"dictionary": str(tmp_path / "atoms.npy"), "signals": str(tmp_path / "signals.npy")}
    settings = load_settings({"studies": {"it": {**files, "atoms": "columns", "sparsity": 315}}})
    assert min(megabytes(each) for each in settings.figures_of_study("it").values()) > 1187
    assert reading_megabytes(settings.studies["it"]) > 8 * 160
