"""The workflow builds the tables that a user's claims name."""

CLAIM = """
from sparselimits.pipeline.ledger.verdicts import stated


@claims.computation("Here", "It has rows.", "Their number", stated(low=1), "{figure}")
def has_rows(run):
    return len(run.rows("{figure}"))
"""


def test_an_extension_is_built_for_a_claim_that_names_it(project):
    ours = project / "src/sparselimits/replication/claims/ours.py"
    before = "from sparselimits.pipeline.ledger.registry import Claims\n"
    before += 'claims = Claims("ours", __file__)\n'

    ours.write_text(before + CLAIM.format(figure="extensions/regimes"))
    jobs = project.pending("figures/values.tex")
    assert {"Simulating extensions/regimes", "Judging the claims"} <= jobs
    ours.write_text(before)
    assert "Simulating extensions/regimes" not in project.pending("figures/values.tex")

    ours.write_text(before + CLAIM.format(figure="extensions/regime"))
    refusal = project.run("-n", "figures/values.tex", ok=False)
    assert "ours-has-rows" in refusal
    assert "names the figure 'extensions/regime'" in refusal
