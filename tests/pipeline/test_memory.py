"""The memory that jobs declare, against what their work takes."""

import tracemalloc

import numpy as np
import pytest
from project import experiment

from sparselimits.denoising import coherence
from sparselimits.pipeline.memory import megabytes
from sparselimits.project import load_settings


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
    assert {megabytes(each, 1) for each in figures.values()} == {1000}


def test_a_huge_table_declares_more_and_so_does_a_second_attempt():
    """The peaks of 3,408 MB and 1,174 MB were measured on whole jobs."""
    sizes, snr_db = (
        [{"N": 5, "M": M} for M in range(5, 105)],
        {"start": -20, "stop": 79, "step": 0.1},
    )
    assert 3408 < megabytes(experiment("thesis/fig4_1", sizes=sizes, snr_db=snr_db), 1) < 5000
    assert megabytes(experiment("extensions/beyond_one_atom", N=1000, M=316, K=315), 2) > 1174


def test_a_huge_file_declares_more(tmp_path):
    with (tmp_path / "signal.npy").open("wb") as file:
        file.truncate(160_000_000)
    settings = load_settings({"studies": {"it": {"samples": str(tmp_path / "signal.npy")}}})
    assert megabytes(settings.studies["it"], 1) > 8 * 160
