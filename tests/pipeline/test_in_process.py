"""A figure under other settings from Python, and what such work leaves of the process."""

import io
import os
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest

import sparselimits
from sparselimits.pipeline import in_process
from sparselimits.project import load_settings

IN_THREADS = """
import time, scipy.linalg, sparselimits
from concurrent.futures import ThreadPoolExecutor
from threadpoolctl import ThreadpoolController

blas = ThreadpoolController().select(user_api="blas")

def threads():
    return {each["num_threads"] for each in blas.info()}

def study(seconds):
    def decoder(Phi, y):
        time.sleep(seconds)
        during.update(threads())
        return Phi.T @ y

    sparselimits.study(prior="laplace", N=4, trials=2, decoders={"slow": decoder})

before, during = threads(), set()
list(ThreadPoolExecutor(3).map(study, [0.01, 0.05, 0.1]))
print(before, during, threads())
"""
QUICK = ["paper/fig2", "paper/fig3", "paper/fig5", "paper/table1", "thesis/fig3_2"]


@pytest.mark.parametrize("name", QUICK)
def test_the_default_settings_give_the_committed_table(name):
    computed = sparselimits.table(name, seed=0)
    pd.testing.assert_frame_equal(computed, sparselimits.table(name), rtol=1e-9)


@pytest.mark.parametrize("name", load_settings({}).figures())
def test_every_figure_is_drawn_as_a_draft(name):
    small = {
        "paper/fig1": {"N": 16},
        "extensions/decoders": {"N": 32, "s": 2},
        "extensions/regimes": {"N": [16, 32], "predicted_N": 64, "priors": {"name": "break_even"}},
    }
    figure = sparselimits.figure(name, effort=0.001, style="column", **small.get(name, {}))
    assert ("Draft" in figure.get_suptitle()) == load_settings({}).figures()[name].has_trials


def test_settings_may_be_pythons_own_values():
    table = sparselimits.table("thesis/fig1_2", M=np.array([4, 7]), trials=np.int64(50), seed=4)
    assert (set(table.M), set(table.trials)) == ({4, 7}, {50})
    assert table.equals(sparselimits.table("thesis/fig1_2", M=range(4, 8, 3), trials=50, seed=4))
    assert not table.equals(sparselimits.table("thesis/fig1_2", M=(4, 7), trials=50))


@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("paper/fig1", {"trails": 9}, r"paper.fig1.trails: unknown key \(did you mean trials"),
        ("paper/fig1", {"N": 10**6}, "paper.fig1.N: must be less than or equal to 2048"),
        ("paper/fig1", {"effort": 0}, "effort: must be greater than 0"),
        ("paper/fig1", {"N": 8, "table": pd.DataFrame()}, "not both"),
        ("thesis/fig6_1", {"N": 8}, "is a diagram"),
        ("paper/fig9", {"N": 8}, "There is no figure"),
    ],
)
def test_bad_settings_get_the_workflows_errors(name, keys, message):
    with pytest.raises(ValueError, match=message):
        sparselimits.figure(name, **keys)


def test_the_ledger_takes_no_settings():
    with pytest.raises(ValueError, match="Only these tables take settings"):
        sparselimits.table("claims", seed=1)


def test_studies_in_several_threads_leave_blas_as_it_was():
    environment = os.environ | {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "2"}
    printed = subprocess.check_output(
        [sys.executable, "-c", IN_THREADS], env=environment, text=True, timeout=120
    )
    before, during, after = printed.split()
    assert (during, after) == ("{1}", before)


@pytest.mark.parametrize("place", ["terminal", "notebook", "log"])
def test_long_work_shows_its_progress_to_a_person(monkeypatch, place):
    def slow(Phi, y):
        time.sleep(0.01)
        return Phi.T @ y

    screen = io.StringIO()
    screen.isatty = lambda: place == "terminal"
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(in_process, "_QUIET_SECONDS", 0.01)
    if place == "notebook":
        monkeypatch.setitem(sys.modules, "ipykernel", sys)
    sparselimits.study(prior="laplace", N=8, trials=4, decoders={"slow": slow})
    assert ("Simulating: 100%" in screen.getvalue()) == (place != "log")
