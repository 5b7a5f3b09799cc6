"""The main page, filled from the committed tables and pictures."""

import base64
import re
import shutil
from html.parser import HTMLParser

import pytest
from PIL import Image

from sparselimits.claims.verdicts import FEWEST_TRIALS, STANDARD_ERRORS
from sparselimits.config.model import load_settings
from sparselimits.report import provenance
from sparselimits.report.notation import number, typeset, with_error
from sparselimits.report.page import render
from sparselimits.steps import typeset as typeset_step
from sparselimits.storage.locations import TABLES
from sparselimits.storage.tables import read_table

FIGURES = list(load_settings({}).figures("paper", "thesis"))
LEDGER = read_table(TABLES / "claims.csv").set_index("id")


class Page(HTMLParser):
    """The visible text, the links, and the text within each element that has an id."""

    def __init__(self, html):
        super().__init__()
        self.links, self.sources, self.within, self.open = [], [], {"": ""}, [("", "")]
        self.feed(re.sub("<style>.*</style>", "", html, flags=re.S))
        self.within = {id: " ".join(text.split()) for id, text in self.within.items()}
        self.text = self.within[""]

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.links += [found["href"]] if "href" in found else []
        self.sources += [found["src"]] if "src" in found else []
        if "id" in found:
            assert found["id"] not in self.within
            self.within[found["id"]] = ""
        if tag not in ("img", "meta", "br"):
            self.open.append((tag, found.get("id")))

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        for _, id in self.open:
            if id is not None:
                self.within[id] += data


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page") / "figures"
    shutil.copytree(TABLES, folder, ignore=shutil.ignore_patterns("extensions"))
    for name in FIGURES:
        Image.new("L", (2, 2)).save(folder / f"{name}.png")
    table = folder / "paper/table1.csv"
    typeset_step.main(table, table.with_suffix(".md"), table.with_suffix(".tex"))
    return folder


def filled(folder, ledger=LEDGER, studies=(), seed=0, effort=1):
    ledger.to_csv(folder / "claims.csv")
    sections = {name: {"settings": {"N": 3}, "sources": [f"{name}.py"]} for name in FIGURES}
    files = sorted(folder.rglob("*.*"))
    return Page(render(folder, files, sections, list(studies), provenance.provenance(seed, effort)))


@pytest.fixture(scope="module")
def page(folder):
    return filled(folder)


def test_it_is_one_file_whose_links_all_lead_somewhere(page, folder):
    assert len(page.sources) == len(FIGURES) - 1
    assert all(source.startswith("data:image/png") for source in page.sources)
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.within)
    outside = {link for link in page.links if not link.startswith(("#", "data:"))}
    assert len(outside) == 2
    assert "https://inria.hal.science/inria-00563207v1" in outside
    table = base64.b64encode((folder / "thesis/fig1_2.csv").read_bytes()).decode()
    assert any(link.endswith(table) for link in page.links)
    assert page.links[0] == "#provenance"


def test_each_claim_reads_alone(page):
    whose = {"ours": "our limit", "document": "own limit", "rounding": "in its last digit"}
    for id, claim in LEDGER.iterrows():
        card = page.within[id]
        assert card.startswith(f"{claim.verdict.capitalize()} {claim['where']} · by {claim.basis}")
        assert card.endswith(f"{id} in {claim.source}")
        assert whose[claim.limit] in card
        assert ("one standard error" in card) == (claim.stderr > 0)
    for id, words in {
        "paper-l1-crossing": "0.717 ± 0.003 (one standard error, 5,000 trials). To agree it must "
        "be from 0.64 to 0.66,",
        "paper-rate-20db": "must be from 0.9 to 0.95,",
        "paper-oracle-mean": "must be within 0.03 of 1.375,",
        "paper-no-guarantee": "must be at least 0.5,",
        "thesis-theorem4": "must be at most 0.05, by our limit. The worst single gap is 0.11",
        "thesis-chi-squared-density": "135.3 as we read it, and 1 once corrected",
        "paper-pareto-fit": "not measured",
    }.items():
        assert words in page.within[id]


def test_the_conclusion_follows_the_verdicts(page, folder):
    assert page.within["conclusion"].startswith("Most of it replicates.")
    assert "at a rate of 0.717 ± 0.003" in page.within["conclusion"]
    other = filled(folder, LEDGER.assign(verdict="differs")).within["conclusion"]
    assert other.startswith("Much does not replicate")
    assert "Laplace" not in other


def test_the_rule_is_stated_and_the_misprints_stand_together(page):
    assert f"by {STANDARD_ERRORS} standard errors" in page.text
    assert f"under {FEWEST_TRIALS} trials" in page.text
    order = list(page.within)
    listed = order[order.index("misprints") + 1 : order.index("inconclusive")]
    assert listed == list(LEDGER.index[LEDGER.verdict == "misprint"])


def test_no_raw_notation_shows(page):
    assert not re.findall(
        r"\b\w_[a-zA-Z]+|\de[-+]\d|\^|<su[bp]>|\d differs|\bnan\b|\binf\b", page.text
    )


def test_table1_is_text(page):
    text = page.within["paper/table1"]
    order = ["EX² = ∞", "Pareto, s = 2.69", "only ties", "oracle wins", "EX⁴ < ∞", "δ < 0.149"]
    assert sorted(order, key=text.index) == order


def test_a_figure_names_its_source_and_the_command_for_this_run(page, folder):
    command = f"snakemake {folder}/paper/fig1.pdf --cores 8"
    assert f"{command}, from paper/fig1.py" in page.within["paper/fig1"]
    assert "Draft" not in page.text
    draft = filled(folder, seed=7, effort=0.01)
    assert f"{command} --config seed=7 effort=0.01," in draft.text
    assert "Draft. This run has 1% of" in draft.text


def test_studies_are_linked_and_their_names_stay_text(folder):
    page = filled(folder, studies=["ecg", "<b>&"])
    assert page.within["studies"] == "Your studies: ecg · <b>&"
    assert "studies/ecg/index.html" in page.links


def test_without_a_commit_the_version_stands_alone(monkeypatch):
    monkeypatch.setattr(provenance, "_commit", lambda: None)
    found = dict(provenance.provenance(0, 1))
    assert "commit" not in found
    assert re.fullmatch(r"\d+\.\d+\.\d+.*", found["sparselimits"])


def test_notation():
    values = [2.01e-5, 1e-9, -0.98520, 9889.12, 0.0, 1e6]
    assert list(map(number, values)) == ["2.01 × 10⁻⁵", "10⁻⁹", "−0.9852", "9,889", "0", "10⁶"]
    assert with_error(0.49987, 0.00098) == "0.500 ± 0.001"
    assert with_error(1234.6, 21) == "1,235 ± 21"
    assert typeset("p_err < r^(r−1) ε^r") == "p<sub>err</sub> &lt; r<sup>r−1</sup> ε<sup>r</sup>"
