"""The main page, filled from the committed tables."""

import base64
import re

import pandas as pd
import pytest
from main_page import EXTENSION, FIGURES, LEDGER, copy_gallery, main_page
from pages import Page

from sparselimits.pipeline.ledger.judging import judgement
from sparselimits.pipeline.ledger.rounding import with_error
from sparselimits.pipeline.ledger.verdicts import FEWEST_TRIALS, STANDARD_ERRORS
from sparselimits.pipeline.page.notation import typeset


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return copy_gallery(tmp_path_factory.mktemp("page") / "figures")


def filled(*arguments, **overrides):
    return Page(main_page(*arguments, **overrides))


def as_shown(text):
    return Page(typeset(text)).text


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


def test_the_contents_name_every_figure(page):
    assert {f"#{name}" for name in FIGURES} <= set(page.links)
    assert re.search("Paper Figure 1 .*Table 1 .*Thesis Figure 1.1 ", page.within["contents"])


def test_each_claim_reads_alone(page):
    whose = {"ours": "our limit", "document": "own limit", "rounding": "in its last digit"}
    for id, claim in LEDGER.iterrows():
        card = page.within[id]
        assert card.startswith(f"{claim.verdict.capitalize()} {claim['where']} · by {claim.basis}")
        assert f"The {claim.document} says: {as_shown(claim.statement)}" in card
        assert card.endswith(f"{id} in {claim.source}")
        assert whose[claim.limit] in card
        assert ("(one standard error" in card) == (claim.stderr > 0)
    for id, words in {
        "paper-l1-crossing": "(one standard error, 5,000 trials). To agree it must be from 0.64 to",
        "paper-rate-20db": "must be from 0.9 to 0.95,",
        "paper-oracle-mean": "must be within 0.03 of 1.375,",
        "paper-no-guarantee": "must be at least 0.5,",
        "thesis-chi-squared-density": "135.3 as we read it, and 1 once corrected",
        "paper-pareto-fit": "that of other photographs",
    }.items():
        assert words in page.within[id]


def test_the_rule_is_stated_and_the_misprints_stand_together(page):
    assert f"by {STANDARD_ERRORS} standard errors" in page.text
    assert f"under {FEWEST_TRIALS} trials" in page.text
    order = list(page.within)
    listed = order[order.index("misprints") + 1 : order.index("inconclusive")]
    assert listed == list(LEDGER.index[LEDGER.verdict == "misprint"])


def test_a_misprint_shows_its_whole_formula_both_ways(folder):
    ledger = LEDGER.assign(printed_formula="f_r = r^r Γ(r)", corrected_formula="f_r = r^r/Γ(r)")
    card = filled(folder, ledger).within["thesis-chi-squared-density"]
    assert "As we read it fr = rr Γ(r) Corrected fr = rr/Γ(r)" in card


def test_it_says_how_each_document_fared_and_why_claims_are_inconclusive(page):
    for document, claims in LEDGER.groupby("document"):
        shown = page.within[f"{document}-verdicts"]
        assert f"{len(claims)} claims:" in shown
        for verdict, count in claims.verdict.value_counts().items():
            assert f" {count} {verdict[:6]}" in shown
        assert all(place in shown for place in claims.query("verdict == 'differs'")["where"])
    assert re.search(r"\d claims is inconclusive: .*Berkeley", page.within["why-inconclusive"])


def test_the_conclusion_follows_the_verdicts(page, folder):
    crossing = LEDGER.loc["paper-l1-crossing"]
    assert page.within["conclusion"].startswith("Most of it replicates.")
    assert with_error(crossing.computed, crossing.stderr) in page.within["conclusion"]
    assert not {"changed", "other-changes", "ours"} & page.within.keys()
    other = filled(folder, LEDGER.assign(verdict="differs")).within["conclusion"]
    assert other.startswith("Most of it does not replicate")
    assert "Laplace" not in other


@pytest.mark.parametrize("kept", [["differs", "misprint"], ["reproduced"]])
def test_claims_that_go_unjudged_earn_no_conclusion_either_way(folder, kept):
    is_kept = LEDGER.verdict.isin(kept) & (LEDGER.groupby("verdict").cumcount() < 10)
    ledger = LEDGER.assign(verdict=LEDGER.verdict.where(is_kept, "inconclusive"), reason="Why.")
    assert filled(folder, ledger).within["conclusion"].startswith("This run decides too little")


def test_a_draft_draws_no_conclusion_and_has_changed_nothing(folder):
    draft = filled(folder, seed=7, effort=0.01)
    assert "Draft. This run has 1% of" in draft.text
    assert draft.within["conclusion"].startswith("A draft has too few trials")
    assert not {"changed", "other-changes"} & draft.within.keys()


def test_changed_published_settings_are_listed_and_nothing_is_concluded(folder):
    page = filled(folder, paper={"fig5": {"kappa0": 0.3}}, thesis={"fig1_2": {"K": 2, "N": 6}})
    assert list(page.within)[1:3] == ["conclusion", "changed"]
    assert "paper/fig5: kappa0 is 0.3, not 0.18." in page.within["changed"]
    assert "thesis/fig1_2: N is 6, not 4; K is 2, not 1." in page.within["changed"]
    assert page.within["conclusion"].startswith("This run draws no conclusion")
    assert "replicate" not in page.text
    assert "Changed from the document. kappa0 is 0.3" in page.within["paper/fig5"]
    assert "no verdict on the paper" in page.within["paper-weak-threshold"]
    assert "no verdict" not in page.within["paper-l1-crossing"]


def test_a_choice_of_ours_may_change_without_losing_the_conclusion(folder):
    page = filled(folder, paper={"fig4": {"N": 8}, "fig2": {"wavelet": "db4"}})
    assert page.within["other-changes"].endswith(": wavelet of paper/fig2; N of paper/fig4.")
    assert page.within["conclusion"].startswith("Most of it replicates.")


def test_a_users_claims_stand_apart(page, folder):
    like = LEDGER.loc[["paper-l1-crossing", "paper-no-guarantee", *["paper-rate-20db"] * 3]]
    own = like.set_axis(pd.Index([f"ours-{letter}" for letter in "abcde"], name="id")).assign(
        document="ours",
        statement="It is <b>so</b>,\nreally.",
        figure=[EXTENSION, "paper/fig5", "studies/a b/decoders", "studies/gone/decoders", ""],
    )
    studies = {"a b": {"prior": "laplace"}}
    both = filled(folder, pd.concat([LEDGER, own]), [*FIGURES, EXTENSION], studies=studies)
    for part in ("conclusion", "paper-verdicts", "thesis-verdicts"):
        assert both.within[part] == page.within[part]
    assert f"We made {len(LEDGER)} checks" in both.text
    assert judgement(LEDGER.to_dict("records")) in both.text
    shown = both.within["ours"]
    assert "5 claims of your own: 4 reproduced, 1 differs." in shown
    assert shown.count("Your claim: It is <b>so</b>, really.") == 5
    assert not re.search("says|own limit|printed|our limit(?<!your limit)", shown)
    assert "Your claim (differs): It is" in both.within[EXTENSION]
    assert {link[1:] for link in both.links if link.startswith("#")} <= set(both.within)
    assert [link for link in both.links if "studies" in link] == ["studies/a%20b/index.html"] * 2


def test_a_project_without_documents_hears_of_none(folder, monkeypatch):
    monkeypatch.setattr("sparselimits.pipeline.page.page.folder_of", lambda package: folder)
    own = LEDGER.loc[["paper-l1-crossing"]].assign(document="ours", figure=EXTENSION)
    page = filled(folder, own, [EXTENSION])
    assert "1 claim of your own: 1 differs." in page.within["ours"]
    around = page.text.replace(page.within[EXTENSION], "").replace(page.within["ours"], "")
    assert not re.search("document|paper|thesis|misprint|replicat|sparsity|stud", around.lower())
    assert {link[1:] for link in page.links if link.startswith("#")} <= set(page.within)
    assert "claim is judged" not in filled(folder, own[:0], [EXTENSION]).text


def test_no_raw_notation_shows(page):
    assert not re.findall(r"\b\w_\w+|\de[-+]\d|\^|<su[bp]>|\{\{|\bnan\b|\binf\b", page.text)


def test_table1_is_text(page):
    text = page.within["paper/table1"]
    order = ["EX² = ∞", "Pareto, s = 2.69", "only ties", "oracle wins", "EX⁴ < ∞", "δ < 0.149"]
    assert sorted(order, key=text.index) == order


def test_a_figure_names_its_command_and_its_source(page):
    assert page.commands == [f"snakemake figures/{name}.pdf --cores 8" for name in FIGURES]
    sources = "experiments/thesis/fig1_3.py and src/sparselimits/replication/plots/thesis/fig1_2.py"
    assert sources in page.within["thesis/fig1_3"]
    assert re.search(r"scikit-image\d+\.\d+", page.text)


def test_notation():
    assert typeset("p_err < r^(r−1) ε^r") == "p<sub>err</sub> &lt; r<sup>r−1</sup> ε<sup>r</sup>"
    assert typeset("2c_1 J^(2/(N−K)) my_file") == "2c<sub>1</sub> J<sup>2/(N−K)</sup> my_file"
