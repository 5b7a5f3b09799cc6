"""Each simulation against numbers from elsewhere, within four standard errors."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from project import experiment, table_of
from reference import values
from scipy import stats

from sparselimits.denoising import line_packing
from sparselimits.denoising.frames import sparse_signals
from sparselimits.pipeline.montecarlo import combine, simulate
from sparselimits.replication.experiments.entropy import ENTROPY, entropy_case

LAPLACE = {"name": "laplace"}


def assert_agrees(row, column, case):
    assert abs(row[column] - case.value) < 4 * np.hypot(row.stderr, case.stderr), case


def test_l1_errors():
    l1 = table_of(experiment("paper/fig1", step=32, trials=150)).query("decoder == 'l1'")
    cases = [case for case in values("l1_error") if case.m % 32 == 0]
    assert len(cases) == 4
    for case in cases:
        assert_agrees(l1[l1.delta == case.m / 256].iloc[0], "error", case)


def test_the_reference_solver_gives_the_same_table():
    ours, theirs = (
        table_of(experiment("paper/fig1", N=16, step=5, trials=3, solver=solver))
        for solver in ("simplex", "cvxpy")
    )
    assert ours.error.to_numpy() == pytest.approx(theirs.error, abs=1e-4)


def test_denoising_errors():
    for case in values("denoising_mse"):
        frames = {"frame": line_packing(case.N, case.M)}
        sigma = {"start": case.sigma, "stop": case.sigma}
        figure = experiment("thesis/fig1_2", K=case.K, sigma=sigma, trials=60_000)
        assert_agrees(table_of(figure, frames).iloc[0], "mse", case)


def test_supports_are_uniform():
    signals = sparse_signals(np.random.default_rng(0), np.eye(6), 3, 20_000)
    supports, counts = np.unique(signals != 0, axis=0, return_counts=True)
    assert supports.sum(axis=1).tolist() == [3] * 20
    assert stats.chisquare(counts).pvalue > 1e-3


@pytest.mark.parametrize(
    ("name", "curve"), [("orthonormal_error", "grassmannian"), ("random_frame_error", "random")]
)
def test_approximation_errors(name, curve):
    for case in [case for case in values(name) if 2 <= case.M <= 100 and case.N <= 10]:
        series = [{"panel": "a", "N": case.N, "M": [case.M], "K": [1], "trials": 4000}]
        table = table_of(
            experiment("thesis/fig3_1", series=series), {f"{case.N}x{case.N}": np.eye(case.N)}
        )
        assert_agrees(table[table.curve == curve].iloc[0], "error", case)


def test_figure_4_1_lines_up_with_its_exact_rows():
    table = table_of(
        experiment(
            "thesis/fig4_1",
            sizes=[{"N": 10, "M": 100}],
            snr_db={"start": -5, "stop": 5, "step": 5},
            trials=20_000,
        )
    )
    simulated, exact = (table[table.source == source] for source in ("simulation", "exact"))
    assert (np.abs(simulated.value - exact.value.to_numpy()) < 4 * simulated.stderr).all()


def test_entropy_is_estimated_from_above():
    # Of two lines 60° apart and a copy of one, two are chosen, equally often.
    frame = np.array([[1, 0.5, 1], [0, 0.75**0.5, 0]])
    many, few = (
        combine([simulate([entropy_case("a", atoms, 1, trials, 0)], 0)])["a"].mean[ENTROPY]
        for atoms, trials in ((frame, 4000), (np.eye(256), 10))
    )
    assert many == pytest.approx(1, abs=0.01)
    assert few > 7.5  # ten plain frequencies could show at most 3.3 of the 8 bits


def test_figure_2_on_an_image_smaller_than_a_patch(tmp_path):
    Image.new("L", (20, 12), 100).save(tmp_path / "flat.png")
    figure = experiment("paper/fig2", images=str(tmp_path), sides=[8, 16], trials=5)
    table = table_of(figure)
    data = table.query("curve == 'data'")
    assert data.magnitude.to_numpy() == pytest.approx(800.0 * (data["rank"] == 1), abs=1e-9)
    assert table.source[0].endswith(
        f"1 image in the folder {tmp_path.name}; none holds a patch of side 16"
    )


def points(rows, shape):
    return pd.DataFrame(rows).query("shape == @shape")[["x", "y"]].to_numpy()


def test_illustrations_have_the_real_geometry():
    shapes = table_of(experiment("paper/fig3", r=0.5, epsilon=0.1))
    assert np.sqrt(np.abs(points(shapes, "ball"))).sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert (np.sort(np.abs(points(shapes, "weak_ball"))) @ np.diag([4, 1])).max(
        axis=1
    ) == pytest.approx(1)
    edges = np.abs(points(shapes, "rays"))[1:3]
    assert edges.min(axis=1) / edges.sum(axis=1) == pytest.approx(0.1)
    section = np.array([[1] + [0] * 24, [0] + [24**-0.5] * 24])
    assert np.abs(points(table_of(experiment("paper/fig4", N=25)), "l1_outer") @ section).sum(
        axis=1
    ) == pytest.approx(1.2)
    assert points(table_of(experiment("thesis/fig3_2", angle=90, noise=[-0.5, 0.8])), "estimate")[
        0
    ] == pytest.approx([0, 0.8])


@pytest.mark.parametrize("angle", [10, 50, 90])
def test_the_counterexample_has_an_error_across_the_subspace_but_no_noise(angle):
    shapes = table_of(experiment("thesis/fig3_2", angle=angle, noise=[-1, 1]))
    across = [-np.sin(np.radians(angle)), np.cos(np.radians(angle))]
    noise, error = (
        points(shapes, f"counterexample_{end}")[0] - [1, 0] for end in ("y", "estimate")
    )
    assert noise @ across == pytest.approx(0, abs=1e-10)
    assert error @ across == pytest.approx(np.sin(np.radians(angle)))


def test_the_printed_bound_exceeds_the_error_of_an_orthonormal_basis():
    series = [{"panel": "a", "N": 10, "M": [10], "K": [1], "trials": 2000}]
    table = table_of(experiment("thesis/fig3_1", series=series), {"10x10": np.eye(10)})
    error = table.set_index("curve").error
    assert error.bound_as_printed == pytest.approx(0.780, abs=5e-4)
    assert error.bound_zero_mean < error.grassmannian < error.bound_as_printed


def test_table_1_places_its_examples():
    rows = experiment("paper/table1", examples=[LAPLACE, "cauchy", {"name": "t", "df": 4}]).table(
        {}
    )
    assert [(row["example"], row["column"]) for row in rows] == [
        ("cauchy", 1),
        ("t, df = 4", 2),
        ("Laplace", 3),
    ]
