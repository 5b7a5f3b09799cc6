"""The experiments that go beyond the documents."""

from pathlib import Path

import numpy as np
import pytest
from project import experiment, table_of
from scipy import stats

import sparselimits
from sparselimits.compressibility import PowerTail, predicted_l1_error, reweighted
from sparselimits.compressibility.finite_length import tallied_l1_error
from sparselimits.compressibility.systems import linear_system
from sparselimits.denoising import pursuits, random_frame
from sparselimits.replication.experiments.extensions import beyond_one_atom, regimes
from sparselimits.replication.plots.extensions import beyond_one_atom as beyond_plot
from sparselimits.replication.plots.extensions import decoders as decoders_plot
from sparselimits.replication.plots.extensions import regimes as regimes_plot

DOCS = " ".join((Path(__file__).parents[3] / "docs/extensions.md").read_text("utf-8").split())


@pytest.mark.parametrize(("m", "N"), [(1, 5), (3, 17), (16, 64), (33, 47), (40, 40), (30, 20)])
@pytest.mark.parametrize("scale", [0.01, 1.0])
def test_reweighting_on_one_tableau_is_reweighting_by_fresh_solves(m, N, scale, monkeypatch):
    fresh, rng = reweighted.reweight_by_fresh_solves, np.random.default_rng([m, N])
    monkeypatch.delattr(reweighted, "reweight_by_fresh_solves")  # so the fast way must succeed
    for trial in range(20):
        Phi = rng.standard_normal((m, N)) * rng.lognormal(size=N)
        y = Phi @ (PowerTail(1, 3).sample(rng, N) * (rng.random(N) < (0.3, 1)[trial % 2]))
        expected = fresh(linear_system(Phi, y), scale)
        assert reweighted.reweighted_l1_decoder(Phi, y, scale) == pytest.approx(expected, abs=1e-8)


@pytest.fixture
def few_rates(monkeypatch):
    """Take the slow limits from state evolution at two rates only."""
    monkeypatch.setattr(
        "sparselimits.replication.experiments.extensions.decoders._RATES", np.array([0.2, 0.5])
    )


def test_decoders_extension(few_rates):
    table = table_of(experiment("extensions/decoders", N=64, step=16, s=4, trials=60))
    half = table.query("delta == 0.5").set_index(["prior", "decoder"]).error
    assert half["Laplace", "l1"] == half["Laplace", "map"] == pytest.approx(0.582, abs=0.06)
    excess = table.query("delta == 0.5 and decoder == 'map'").excess.iloc[-1]
    assert excess == pytest.approx(half["Pareto, s = 4", "map"] - half["Pareto, s = 4", "l1"])
    assert excess > 0
    assert len(decoders_plot.plot(table).axes) == 2


def test_only_a_finite_variance_has_limits_to_draw(few_rates):
    table = table_of(experiment("extensions/decoders", N=16, step=8, s=[3, 3.01], trials=2))
    with_limits = table.prior[table.decoder == "posterior_mean"].unique()
    assert with_limits.tolist() == ["Laplace", "Pareto, s = 3.01"]


def test_drawing_a_tally_is_drawing_a_vector():
    prior, N, rng = PowerTail(1, 2.69), 4096, np.random.default_rng(1)
    magnitudes, chances = regimes.magnitude_bins(prior)
    x, rows = np.abs(prior.sample(rng, N)), np.array([N / 8])
    bins = np.abs(np.log(x[:, None] / magnitudes)).argmin(axis=1)
    tally = np.bincount(bins, minlength=magnitudes.size)
    expected = predicted_l1_error(x, rows)
    assert tallied_l1_error(magnitudes, tally, rows) == pytest.approx(expected, rel=0.01)
    halfway = np.sqrt(magnitudes[:-1] * magnitudes[1:])
    assert chances.cumsum()[:-1] == pytest.approx(stats.lomax(1.69).sf(halfway), rel=1e-9, abs=0)


def test_a_tally_with_one_entry_that_counts_is_recovered():
    assert tallied_l1_error(np.array([1, 1e-60]), np.array([1, 10**9]), np.array([1e8])) == 0


def test_the_predicted_errors_meet_the_solved_ones_and_the_limit():
    table = sparselimits.table("extensions/regimes").set_index(["N", "statistic", "prior"])
    table = table.sort_index()
    solved, predicted = table.loc[2048, "mean"], table.loc[2048, "predicted_mean"]
    assert (
        abs(solved.error - predicted.error) < 3 * np.hypot(solved.stderr, predicted.stderr)
    ).all()
    far = table_of(experiment("extensions/regimes", N=8, predicted_N=10**10, trials=2)).query(
        "N > 8"
    )
    errors = far.pivot(index="prior", columns="statistic", values="error")
    assert errors.predicted_mean.values == pytest.approx(errors.limit.values, abs=0.03)


def test_regimes_extension_quantiles_match_the_samples():
    simulation = experiment(
        "extensions/regimes", N=[32, 64], delta=0.25, priors="cauchy", trials=25
    )
    errors = np.random.default_rng(0).lognormal(-2, 1, 5000)
    shares = (errors[:, None] <= regimes.LEVELS).mean(axis=0)
    for probability in (0.1, 0.5, 0.9):
        found = regimes.quantile(shares, errors.size, probability)["error"]
        assert found == pytest.approx(np.quantile(errors, probability), rel=0.01)
    law = stats.lognorm(1, scale=np.exp(-2))
    median = regimes.quantile(law.cdf(regimes.LEVELS), 5000, 0.5)
    assert median["stderr"] == pytest.approx(0.5 / 5000**0.5 / law.pdf(law.median()), rel=0.02)
    assert len(regimes_plot.plot(table_of(simulation)).axes) == 1


def test_for_one_atom_matching_pursuit_is_the_optimal_search():
    table = table_of(
        experiment(
            "extensions/beyond_one_atom",
            N=10,
            M=100,
            K=1,
            snr_db={"start": 0, "stop": 5, "step": 5},
            trials=300,
        )
    )
    found = {source: rows.value.to_numpy() for source, rows in table.groupby("source")}
    assert found["omp"] == pytest.approx(found["optimal"])
    assert found["zero"] == pytest.approx([1, 10**0.5])
    assert found["lasso_plain"].size == 2  # E_MSE alone
    assert found["optimal"][:2] == pytest.approx([0.58, 0.09], abs=0.09)
    assert len(beyond_plot.plot(table).axes) == 2


def test_the_lassos_penalty_is_the_noise_level(monkeypatch):
    """On an orthonormal frame it shrinks each entry by σ, so an entry of noise alone keeps
    2(2Q(1) − φ(1)) of its energy, and the large one errs by 2σ²."""
    monkeypatch.setattr(beyond_one_atom, "random_frame", lambda rng, N, M: np.eye(N))
    grid = {"start": 20, "stop": 20, "step": 1}
    keys = {"N": 16, "M": 16, "K": 1, "snr_db": grid, "trials": 300}
    table = table_of(experiment("extensions/beyond_one_atom", **keys))
    found = table.query("source == 'lasso_plain'").iloc[0]
    expected = (2 + 15 * 2 * (2 * stats.norm.sf(1) - stats.norm.pdf(1))) / 16
    assert abs(found.value - expected) < 4 * found.stderr < expected / 3


def test_matching_pursuit_picks_the_atom_closest_to_each_residual():
    rng = np.random.default_rng(2)
    frame, signals = random_frame(rng, 16, 48), rng.standard_normal((20, 16))
    supports = pursuits.matching_pursuit(frame, signals, 3)
    estimates = pursuits.project(frame, signals, supports)
    for y, support, estimate in zip(signals, supports, estimates, strict=True):
        chosen, fit = [], 0
        for _ in range(3):
            chosen.append(np.abs((y - fit) @ frame).argmax())
            fit = frame[:, chosen] @ np.linalg.lstsq(frame[:, chosen], y)[0]
        assert support.tolist() == chosen
        assert estimate == pytest.approx(fit)


@pytest.mark.parametrize(("N", "M"), [(16, 48), (2, 5000), (3, 1000), (40, 5)])
def test_the_lasso_meets_its_optimality_conditions_at_every_allowed_snr(N, M):
    rng, sigmas = np.random.default_rng(3), np.geomspace(1e3, 1e-4, 29)
    for _ in range(20):
        frame = random_frame(rng, N, M)
        signals = frame[:, :3] @ rng.normal(0, 2, 3) + np.outer(sigmas, rng.standard_normal(N))
        weights = pursuits.lasso(frame, signals, sigmas)
        correlations = (signals - weights @ frame.T) @ frame / sigmas[:, None]
        assert np.abs(correlations).max() < 1 + 1e-9
        assert np.abs(correlations - np.sign(weights))[weights != 0].max() < 1e-9


def test_a_lasso_with_too_few_atoms_does_not_favour_the_first():
    signals = np.array([[0.1, 0.2, 5, 0.4, 0.3]])
    weights = pursuits.lasso(np.eye(5), signals, np.ones(1))
    assert weights.tolist() == [[0, 0, 4, 0, 0]]
    assert sorted(pursuits.largest_atoms(np.eye(5), signals, weights, 2)[0]) == [2, 3]


def line(*cells):
    return "| " + " | ".join(cells) + " |"


def test_the_docs_give_the_numbers_of_the_decoders():
    table = sparselimits.table("extensions/decoders")
    quarter = table[table.delta == 0.25].pivot(index="decoder", columns="prior")
    priors = table.prior.unique()
    labels = {
        "least_squares": "Least squares",
        "map": "MAP, N = 256",
        "l1": "ℓ¹, N = 256",
        "l1_limit": "ℓ¹, N → ∞",
        "posterior_mean": "Posterior mean, N → ∞",
        "oracle": "Oracle, N → ∞",
    }
    assert line("Relative error at δ = ¼", *priors) in DOCS
    for decoder, label in labels.items():
        errors = quarter.error.loc[decoder, priors].fillna(0)
        assert line(label, *(f"{error:.3f}" for error in errors)) in DOCS
    excess = [quarter[name].loc["map", priors] for name in ("excess", "excess_stderr")]
    assert line("MAP less ℓ¹", *map("{:.4f} ± {:.4f}".format, *excess)) in DOCS
    assert f"standard errors of at most {table.stderr.max():.3f}" in DOCS
    assert f"never better by more than {-table.excess.min():.4f}" in DOCS


def test_the_docs_give_the_numbers_of_the_regimes():
    table = sparselimits.table("extensions/regimes")
    errors = table.pivot(index=["statistic", "N"], columns="prior", values="error")
    errors = errors[table.prior.unique()]
    assert line("Mean error", *errors.columns) in DOCS
    shown = {("mean", N): f"N = {N:,}, solved" for N in (64, 2048)}
    shown |= {("predicted_mean", N): f"N = {N:,}, predicted" for N in (2048, 2**16, 2**18, 2**20)}
    for key, label in (shown | {("limit", 64): "N → ∞"}).items():
        assert line(label, *(f"{error:.3f}" for error in errors.loc[key])) in DOCS
    stderr = table.stderr[table.statistic.str.endswith("mean")].max()
    assert f"standard errors of at most {stderr:.3f}" in DOCS
    images = errors["Pareto, s = 2.69"]
    assert f"from {images['q10', 2048]:.2f} to {images['q90', 2048]:.2f}" in DOCS
    assert images["predicted_mean", 2**18] > 0.1 > images["predicted_mean", 2**20]


def test_the_docs_give_the_numbers_beyond_one_atom():
    table = sparselimits.table("extensions/beyond_one_atom").query("K == 3")
    values = table.pivot(index="source", columns=["quantity", "snr_db"], values="value")
    values = values[[("p_err", 10), ("p_err", 35), ("mse", -5), ("mse", 10), ("mse", 35)]]
    labels = {
        "estimate": "Theorems 3 and 4",
        "optimal_equal": "Optimal, equal magnitudes",
        "optimal": "Optimal",
        "omp": "Orthogonal matching pursuit",
        "lasso": "LASSO, K largest refitted",
        "lasso_plain": "LASSO, as it is",
        "zero": "Guessing zero",
    }
    for source, label in labels.items():
        cells = [f"{value:.{2 if value < 2 else 0}f}" for value in values.loc[source]]
        assert line(label, *cells).replace("nan", "–") in DOCS
    assert values["mse", -5].idxmin() == "zero"


def test_a_huge_frame_takes_its_snrs_in_parts_and_gets_the_same_outcomes(monkeypatch):
    figure = experiment("extensions/beyond_one_atom")
    whole = figure.trial(2, np.random.default_rng(0))
    monkeypatch.setattr(
        "sparselimits.replication.experiments.extensions.beyond_one_atom._MOST_WEIGHTS", 200
    )
    assert figure.trial(2, np.random.default_rng(0)) == pytest.approx(whole, rel=1e-5)
