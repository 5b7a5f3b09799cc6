import re

import pytest
import yaml

from sparselimits.project import SettingsError, load_settings


def load(override):
    return load_settings(yaml.safe_load(override))


@pytest.mark.parametrize("written", ["5e5", "500_000", '"500000"', "5.0e+5", '"500_000"'])
def test_numbers_mean_what_they_say(written):
    settings = load(f"{{effort: 1e-2, paper: {{fig1: {{trials: {written}}}}}}}")
    assert settings.paper.fig1.trials == 5000


def test_effort_reaches_nested_and_default_trials_once():
    settings = load("{effort: 0.1, studies: {a: {prior: laplace}}}")
    assert settings.thesis.fig3_1.series[0].trials == 8000
    assert settings.figures_of_study("a")["studies/a/decoders"].trials == 100
    fig1 = settings.paper.fig1
    assert type(fig1).model_validate_json(fig1.encoded()["json"]).trials == 500


def test_grids_hold_their_round_numbers():
    settings = load("thesis: {fig1_2: {sigma: {start: 0.001, stop: 10, per_decade: 8}}}")
    assert {0.1, 0.7, 1, 2} <= set(settings.paper.fig6.tau.points)
    assert settings.thesis.fig4_1.snr_db.points == list(range(-10, 36))
    assert settings.thesis.fig1_2.sigma.points[::8] == [0.001, 0.01, 0.1, 1, 10]


def test_the_order_of_a_priors_keys_changes_no_draw():
    """Its text names its random stream."""
    one, other = (
        load(f"extensions: {{regimes: {{priors: {prior}}}}}").extensions.regimes.encoded()
        for prior in ("{name: power_tail, tau: 1, s: 4}", "{s: 4, tau: 1, name: power_tail}")
    )
    assert one == other


def test_null_may_be_text_as_the_command_line_leaves_it():
    as_text = {
        "style": "null",
        "studies": "null",
        "paper": {"fig2": {"images": "null"}},
        "packings": {"sizes": "null", "folder": "null"},
    }
    assert load_settings(as_text) == load_settings({})


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("paper: {fig1: {trails: 9}}", "paper.fig1.trails: unknown key (did you mean trials?)"),
        ("paper: {fig1: {trials: -5}}", "paper.fig1.trials: must be greater than or equal to 2"),
        ("paper: {fig1: {trials: 2.5}}", "must be a whole number, not 2.5"),
        ("paper: {fig1: {trials: true}}", "must be a number"),
        ("paper: {fig1: {N: 1e6}}", "paper.fig1.N: must be less than or equal to 2048"),
        ("paper: {fig1: {solver: lars}}", "'simplex' or 'cvxpy'"),
        ("paper: {fig1: 3}", "paper.fig1: must be a section with the keys N,"),
        ("paper: {fig2: {images: nowhere}}", "paper.fig2.images: there is no folder"),
        ("paper: {fig2: {sides: [8, 12]}}", "paper.fig2.sides[1]: must be a power of two"),
        ("paper: {fig2: {wavelet: bior2.2}}", "must be orthogonal"),
        ("paper: {fig6: {tau: {step: 1e-9}}}", "at most 1,000 points"),
        ("thesis: {fig1_2: {M: []}}", "thesis.fig1_2.M: must not be empty"),
        ("thesis: {fig1_3: {N: 9, K: 5, M: 500}}", "255,244,687,600 subsets"),
        ("thesis: {fig4_1: {sizes: [{N: 5, m: 9}]}}", "sizes[0].m: unknown key"),
        ("effort: 1000\npaper: {fig1: {trials: 1e7}}", "trials times effort must be at most"),
        ("style: nonesuch", "style: There is no style"),
        ("paper: {fig2: {style: nonesuch}}", "paper/fig2: style: There is no style"),
        ("target: studies", "target: unknown key"),
        ("effort: 0", "effort: must be greater than 0"),
        ("effort: .nan", "effort: must be a finite number"),
        ("studies: {a: {}}", "exactly one of the keys prior, samples"),
        ("studies: {a: {samples: no.csv}}", "studies.a.samples: there is no file"),
        ("studies: {a: {prior: laplace, colum: x}}", "studies.a.colum: unknown key"),
        ("studies: {a: {samples: x, row_labels: -1}}", "studies.a.row_labels: must be greater"),
        ("studies: {a: {prior: {name: t}}}", "the prior t takes df"),
        ("studies: {a: {prior: {name: t, df: -1}}}", "does not allow"),
        ("studies: {a: {prior: {name: poisson, mu: 1}}}", "continuous distribution"),
        ("studies: {../up: {prior: laplace}}", "becomes a folder"),
        ("studies: {..: {prior: laplace}}", "becomes a folder"),
        ("studies: {a: {prior: laplace}, A: {prior: laplace}}", "differ only in case"),
    ],
)
def test_errors_name_the_key_and_what_it_allows(override, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        load(override)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("{on: {prior: laplace}}", "studies: YAML read a name here as True"),
        ("{2024-01-05: {prior: laplace}}", "studies: YAML read a name here as 2024-01-05"),
        ("{a: {prior: laplace, decoders: {no: x}}}", "a.decoders: YAML read a name here as False"),
        ("{a: {images: 2024-01-05}}", "a.images: must be text, but YAML read it as 2024-01-05"),
    ],
)
def test_a_name_that_yaml_takes_for_something_else_needs_quotes(written, message):
    with pytest.raises(ValueError, match=f"{message}, so put it in quotes"):
        load_settings({"studies": yaml.safe_load(written)})
