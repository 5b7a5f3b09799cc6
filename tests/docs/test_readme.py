"""The README's numbers are the committed tables', and the manual's links lead somewhere."""

import re

import pytest
from reference import ROOT

import sparselimits
from sparselimits.pipeline.ledger.judging import judgement

README = " ".join((ROOT / "README.md").read_text().split())
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_counts_are_the_ledgers():
    claims = sparselimits.table("claims").query("document != 'ours'")
    verdicts = claims.verdict.value_counts()
    assert judgement(claims.to_dict("records")) in README
    assert (
        f"Of our {len(claims)} checks, {verdicts.reproduced} are reproduced, "
        f"{verdicts.differs} differ, {verdicts.misprint} are misprints as we read them, "
        f"and {verdicts.inconclusive} need"
    ) in README


def test_the_headline_numbers_are_the_tables():
    claims = sparselimits.table("claims").set_index("id")
    crossing = claims.loc["paper-l1-crossing"]
    delta0 = sparselimits.table("paper/fig6").set_index("tau").delta0[1]
    assert f"δ₀ = {delta0:.3f} " in README
    assert f"by up to {sparselimits.table('thesis/fig1_2').mse.max() - 1:.0%}." in README
    assert f"δ = {crossing.computed:.3f} ± {crossing.stderr:.3f}" in README
    assert f"error is {claims.computed['thesis-theorem1-as-printed']:.2f} of" in README


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
