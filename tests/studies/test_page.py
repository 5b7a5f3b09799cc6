"""The studies' pages say what was measured, and no more."""

import contextlib
import json
import re
import shlex
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import skimage.data
from pages import Page
from PIL import Image
from snakemake.cli import parse_config
from study_runs import smooth_noise, spikes

import sparselimits
from sparselimits.pipeline.page.describe import ReportEntry
from sparselimits.project import load_settings
from sparselimits.studies.pages.describe import as_reported, describe_study, study_caption
from sparselimits.studies.pages.page import render_study_page

HOSTILE = "<img src=x>a_b^2 $_$"
SMALL = {"N": 32, "trials": 40}
STUDIES = {
    "my spikes": {"samples": "spikes.npy", "N": 64, "trials": 60},
    "noisy": {"samples": "smooth.npy", **SMALL, "snr_db": 25, "target_db": 30},
    "few": {"samples": "few.npy", "N": 1024},
    "long spikes": {"samples": "rare.npy", "N": 1024, "trials": 20},
    "drawn": {"samples": "short.csv", **SMALL, "independent": True},
    "rig": {"samples": "smooth.npy", "encoder": "rig.npy", "trials": 10, "transform": "dct"},
    "tiles": {"images": HOSTILE, "side": 4, "trials": 20},
    "prior": {"prior": "laplace", **SMALL, "decoders": {HOSTILE: "my.py:correlate"}},
    "frame": {"dictionary": "rig.npy", "trials": 50, "denoisers": {HOSTILE: "my.py:halve"}},
    "real frame": {"dictionary": "rig.npy", "signals": "rig.npy", "trials": 50},
}
OVERRIDES = {"seed": 3, "studies": STUDIES}
OWN_CODE = """
def correlate(Phi, y):
    return Phi.T @ y

def halve(dictionary, signals, K):
    return signals / 2
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The users' files, and each study's summary with blank pictures and empty tables."""
    folder, rng = tmp_path_factory.mktemp("study pages"), np.random.default_rng(0)
    with contextlib.chdir(folder):
        np.save("spikes.npy", spikes(20_000, 0.04))
        np.save("rare.npy", spikes(8192, 0.003))
        np.save("smooth.npy", smooth_noise(3200))
        np.save("few.npy", smooth_noise(2048))
        np.save("rig.npy", rng.standard_normal((6, 16)))
        np.savetxt("short.csv", np.arange(20.0) % 7, header=HOSTILE, comments="")
        Path(HOSTILE).mkdir()
        Image.fromarray(rng.integers(0, 255, (16, 16), np.uint8)).save(f"{HOSTILE}/{HOSTILE}.png")
        Path("my.py").write_text(OWN_CODE)
        settings = load_settings(OVERRIDES)
        for name, keys in STUDIES.items():
            Path(f"figures/studies/{name}").mkdir(parents=True)
            found = sparselimits.study(seed=3, **keys)
            Path(f"figures/studies/{name}/summary.json").write_text(json.dumps(found.summary))
            for figure in settings.figures_of_study(name):
                Image.new("L", (2, 2)).save(f"figures/{figure}.png")
                Path(f"figures/{figure}.csv").touch()
    return folder


@pytest.fixture(autouse=True)
def _in_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


def summary_of(name):
    return json.loads(Path(f"figures/studies/{name}/summary.json").read_bytes())


def html_of(name, home="", **changes):
    """The page, from the study's summary with these entries in place of its own."""
    settings, summary = load_settings(OVERRIDES), Path(f"figures/studies/{name}/changed.json")
    summary.write_text(json.dumps(summary_of(name) | changes))
    run = describe_study(settings, OVERRIDES, name, settings.figures_of_study(name))
    files = [Path(f"figures/{each}.{kind}") for each in run.figures for kind in ("png", "csv")]
    return render_study_page(run, summary, files, home)


def page_of(name, **changes):
    return Page(html_of(name, **changes))


@pytest.mark.parametrize("name", STUDIES)
def test_a_page_opens_with_its_answer_and_has_every_figure_with_its_command(name):
    html = html_of(name, home="../../index.html")
    page, settings = Page(html), load_settings(OVERRIDES)
    assert page.links[0] == "../../index.html"
    assert page.within["answer"].startswith(summary_of(name)["headline"])
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.within)
    assert all(saved.startswith(f"{name}-") for saved in re.findall('download="(.*?)"', html))
    assert not re.search(r"\b(None|nan)\b", page.text)

    targets = set()
    for command in page.commands:
        _, target, _, _, _, *config = shlex.split(command)
        again = load_settings(parse_config(config))
        assert (again.seed, again.studies) == (3, {name: settings.studies[name]})
        assert target.endswith(".html") or command in page.within[Path(target).stem]
        targets.add(target)
    # Values that were drawn at random have no transforms to compare.
    figures = set(settings.figures_of_study(name)) - {"studies/drawn/transforms"}
    pdfs = {f"figures/{figure}.pdf" for figure in figures}
    assert targets == {*pdfs, f"figures/studies/{name}/index.html"}


def test_there_is_no_link_to_a_main_page_that_was_not_built():
    assert all(link.startswith(("#", "data:", "https:")) for link in page_of("prior").links)


@pytest.mark.parametrize(
    ("name", "table"),
    [("drawn", "read"), ("tiles", "read"), ("prior", "counts"), ("frame", "errors")],
)
def test_a_users_text_stays_text(name, table):
    page = page_of(name)
    assert HOSTILE in page.within[table]
    assert "x" not in page.sources


def test_the_answer_says_what_the_decibels_are_of_and_whether_there_is_noise():
    plain, noisy = page_of("my spikes").within["answer"], page_of("noisy").within["answer"]
    assert "error has 1% of the energy of a window without its median" in plain
    assert "noiseless" in plain
    assert "error has 0.1% of the energy of a window without its mean" in noisy
    assert "signal-to-noise ratio of 25 dB" in noisy
    assert "relative to the measurements of each window without its mean" in noisy
    assert "noiseless" not in noisy


@pytest.mark.parametrize(
    ("holds", "words"),
    [
        ([1, 60], "the same for every target tried, from 1 to 60 dB."),
        ([13, 23], "holds from 13 to 23 dB, among the targets from 1 to 60 dB"),
        ([20, 20], "different at the nearest targets"),
    ],
)
def test_the_answer_says_over_which_targets_it_holds(holds, words):
    verdict = {"10 dB": "it depends", "20 dB": "worth it"}
    answer = page_of("my spikes", holds_for_db=holds, verdict=verdict).within["answer"]
    assert words in answer
    assert "For 10 dB, it is “it depends”." in answer
    assert "For 20 dB, it is" not in answer


def test_the_tables_have_the_summarys_counts_by_each_measure():
    page, found = page_of("my spikes"), summary_of("my spikes")
    assert found["counts"] != found["overall_counts"]
    for key in ("counts", "overall_counts"):
        cells = re.findall(r"(\d+)(?: ± \d+)? \(([\d.]+)%\)", page.within[key])
        order = ["l1", "low_pass", "trained", "wiener", "least_squares", "oracle"]
        counts = [found[key][target][method] for method in order for target in ("10 dB", "20 dB")]
        assert [int(count) for count, _ in cells] == counts
        assert [float(share) for _, share in cells] == pytest.approx(np.array(counts) / 0.64, 0.05)


def test_a_method_that_misses_the_target_shows_its_best_level():
    # A filter that keeps every frequency is left with exactly the noise.
    assert "at best 25 dB Trained linear" in page_of("noisy").within["counts"]
    fell_back = summary_of("noisy")["best_db"] | {"l1": 31.27}
    assert "falls back from 31.2 dB" in page_of("noisy", best_db=fell_back).within["counts"]
    assert "tried with up to 6 measurements" in page_of("rig").text


def test_rivals_that_were_left_out_are_named_and_not_described():
    few, many = page_of("few"), page_of("my spikes")
    assert "Rivals left out" in few.within["answer"]
    assert "only 2 windows" in few.within["answer"]
    assert "Wiener" not in few.within["counts"] + few.within["methods"]
    assert "Rivals left out" not in many.text
    assert "the only rival is least squares" in page_of("prior").within["answer"]


def test_a_no_is_explained_if_l1_needs_slightly_fewer():
    def answer(l1):
        counts = {target: each | {"l1": l1} for target, each in found["counts"].items()}
        return page_of("few", counts=counts).within["answer"]

    found = summary_of("few")
    rival = found["counts"]["20 dB"]["low_pass"]
    assert "has to save 5%" in answer(rival - 1)
    assert "has to save" not in answer(rival + 1)


def test_a_dictionarys_page_says_which_signals_it_was_tried_on():
    made_up, real = page_of("frame"), page_of("real frame")
    assert "flatters" in made_up.within["answer"]
    assert "exactly sparse signals" in made_up.within["denoising"]
    assert "the 16 signals in rig.npy" in real.within["answer"]
    assert "your signals" in real.within["denoising"]


def test_a_prediction_is_not_passed_off_as_a_solve():
    predicted, partly = page_of("few"), page_of("long spikes")
    assert "predicted" in predicted.within["answer"]
    assert "trials" not in predicted.within["done"]
    solved_up_to = summary_of("long spikes")["l1_solved_up_to"]
    assert f"measurements up to {solved_up_to}." in partly.within["done"]
    assert "With more measurements, its error was predicted" in partly.within["done"]
    assert "predicted" not in partly.within["answer"] + page_of("my spikes").within["done"]


def test_the_pooled_statistics_are_folded_and_do_not_gainsay_a_yes():
    assert summary_of("my spikes")["worth_it"]["20 dB"]
    html = html_of("my spikes", column=3)
    page = Page(html)
    assert '<details class="folded" id="pooled">' in html
    assert "column 3" in page.within["pooled"]
    assert "Table 1" not in page.text.replace(page.within["pooled"], "")
    assert not re.search("no use|incompressible", page.text)


def test_the_chosen_transform_has_the_least_count_in_its_table():
    for name in ("my spikes", "few", "tiles"):
        cells = re.findall(r"(\(chosen\) )?≈ ([\d,]+)", page_of(name).within["transform-counts"])
        counts = [(int(count.replace(",", "")), not chosen) for chosen, count in cells]
        assert len(counts) == 3
        assert min(counts)[1] is False


def test_a_crops_caption_has_its_own_quality_and_the_whole_tiles(tmp_path):
    photo = skimage.data.camera()[:256, :256]
    table = sparselimits.study(images=photo, transform="wavelet").table("example")
    table.to_csv(tmp_path / "example.csv", index=False)
    original, *recoveries = (rows for _, rows in table.groupby("curve", sort=False))
    for rows in recoveries:
        error = np.mean((rows.value.to_numpy() - original.value.to_numpy()) ** 2)
        assert rows.shown_db.iloc[0] == pytest.approx(
            10 * np.log10(original.value.var() / error), abs=0.1
        )
    caption = study_caption(
        tmp_path / "example.png", {"images": "x", "target_db": 20, "encoder": "gaussian"}, None
    )
    for quality in table[["db", "shown_db"]].dropna().drop_duplicates().to_numpy().flat:
        assert f" {quality} " in str(caption)


def test_captions_describe_this_study_only():
    def captions(name):
        return " ".join(re.findall(r"<figcaption>(.*?)</figcaption>", html_of(name)))

    assert not re.search("window|prior", captions("tiles"))
    assert not re.search("tile|prior|predicted", captions("noisy"))
    assert not re.search("tile|window|pooled", captions("prior"))
    assert "reaches 30 dB" in captions("noisy")


@pytest.mark.parametrize("name", STUDIES)
def test_snakemakes_report_has_captions_before_there_is_a_summary(name):
    settings = load_settings(OVERRIDES)
    for figure in settings.figures_of_study(name):
        study, picture = settings.studies[figure.split("/")[1]], Path(f"not built/{figure}.png")
        assert len(ReportEntry(partial(as_reported, study, picture)).html()) > 100
