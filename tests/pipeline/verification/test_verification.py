import shutil

import numpy as np
import pandas as pd
import pytest

from sparselimits.pipeline.steps import gallery, verify
from sparselimits.pipeline.storage.locations import TABLES
from sparselimits.pipeline.storage.tables import read_table
from sparselimits.pipeline.verification.choice import Review
from sparselimits.pipeline.verification.comparison import moved_claims, moved_points
from sparselimits.pipeline.verification.findings import compare_run
from sparselimits.pipeline.verification.record import RECORD_FILE, Record

KNOWN = Record.model_validate_json((TABLES / RECORD_FILE).read_bytes())


def committed(name):
    return read_table(TABLES / f"{name}.csv")


def review_of(record, pictured=()):
    return Review(record=record, pictured=list(pictured), scope=None, allow_other_draws=True)


def simulated(rng, trials, shift=0.0):
    """Skewed outcomes, of which the last are rare events."""
    outcomes = np.hstack([rng.exponential(size=(trials, 150)), rng.random((trials, 50)) < 0.002])
    outcomes[:, 7] += shift
    stderr = outcomes.std(axis=0, ddof=1) / np.sqrt(trials)
    return pd.DataFrame(
        {"x": range(200), "y": outcomes.mean(axis=0), "stderr": stderr, "trials": trials}
    )


@pytest.mark.parametrize(("factor", "count"), [(1 + 3e-10, 0), (1 + 3e-9, 1), (np.nan, 1)])
def test_even_a_tiny_value_must_keep_its_digits(factor, count):
    old = committed("paper/fig6")
    new = old.assign(delta0=old.delta0.mask(old.tau == 0.2, old.delta0 * factor))
    assert len(moved_points(new, old, same_draws=True)) == count


def test_the_same_draws_allow_no_chance_and_others_do():
    old = committed("paper/fig1")
    new = old.assign(error=old.error + old.stderr.fillna(0))
    assert len(moved_points(new, old, same_draws=True)) == 63
    assert moved_points(new, old, same_draws=False) == []
    assert len(moved_points(old.assign(stderr=old.stderr / 10), old, same_draws=True)) == 63


def test_computed_rows_and_labels_are_exact_whatever_the_draws():
    old = committed("paper/fig1")
    new = old.copy()
    new.loc[3, "error"] += 1e-7
    new.loc[len(new) - 1, "decoder"] = "other"
    first, second = moved_points(new, old, same_draws=False)
    assert first.startswith("line 5 (decoder = least_squares, delta = 0.015625): error is")
    assert second.endswith("decoder is other, and was l1")


def test_rows_and_columns_cannot_go_missing():
    old = committed("paper/fig5")
    assert "rows" in moved_points(old[1:], old, same_draws=True)[0]
    assert "columns" in moved_points(old.drop(columns="value"), old, same_draws=True)[0]


@pytest.mark.parametrize("trials", [2, 20, 2000])
def test_chance_raises_no_alarm(trials):
    rng = np.random.default_rng(trials)
    old = simulated(rng, 5000)
    assert not any(moved_points(simulated(rng, trials), old, False) for _ in range(20))


def test_a_shift_of_eight_standard_errors_is_seen():
    rng = np.random.default_rng(0)
    (line,) = moved_points(simulated(rng, 2000, shift=0.25), simulated(rng, 2000), False)
    assert line.startswith("line 9 (x = 7")


def test_other_draws_may_only_blur_a_verdict():
    old = committed("claims")
    first = old.index == old.index[old.verdict == "reproduced"][0]
    blurred, flipped = (
        old.assign(verdict=old.verdict.mask(first, v)) for v in ("inconclusive", "differs")
    )
    assert [len(moved_claims(new, old, False)) for new in (blurred, flipped)] == [0, 1]
    assert len(moved_claims(blurred, old, True)) == 1
    assert len(moved_claims(old.assign(computed=old.computed + 1e-3 * first), old, True)) == 1


def test_the_record_ignores_trials_alone():
    def of(**series):
        return Record.of(0, {"figure": {"series": [series]}})

    assert of(N=4, trials=10) == of(N=4, trials=20) != of(N=5, trials=10)


@pytest.mark.parametrize("other", [{"seed": 1}, {"generator": "another"}])
def test_the_steps_refresh_and_then_choose_how_to_compare(tmp_path, capsys, monkeypatch, other):
    record = KNOWN.model_copy(update={"tables": {"paper/fig1": KNOWN.tables["paper/fig1"]}})
    table, picture = tmp_path / "fig1.csv", tmp_path / "fig1.png"
    shutil.copy(TABLES / "paper/fig1.csv", table)
    picture.write_text("picture")
    monkeypatch.setattr(verify, "GALLERY", tmp_path / "gallery")
    gallery.main(record, True, [table], [picture], tmp_path / "gallery")
    assert (tmp_path / "gallery/fig1.png").read_text() == "picture"
    old = read_table(table)
    old.assign(error=old.error + old.stderr.fillna(0)).to_csv(table, index=False)
    with pytest.raises(ValueError, match=r"1 of 1 tables moved.*: paper/fig1"):
        verify.main(review_of(record), [table], [])
    verify.main(review_of(record.model_copy(update=other)), [table], [])
    assert "paper/fig1: agrees within the standard errors" in capsys.readouterr().out


def outcomes(changed=(), record=KNOWN, without=(), **options):
    """The findings for the committed tables with these changes, and the names that fail."""
    old = {name: committed(name) for name in ("paper/fig1", "paper/fig6", "claims")}
    new = {name: table for name, table in (old | dict(changed)).items() if name not in without}
    findings = compare_run(record, new, KNOWN, old, **options)
    return "\n".join(map(str, findings)), [each.name for each in findings if each.status == "moved"]


def test_a_claims_number_is_held_to_its_digits_only_when_every_table_is():
    claims, fig1 = committed("claims"), committed("paper/fig1")
    nudged = {"claims": claims.assign(computed=claims.computed * (1 + 1e-6))}
    assert outcomes(nudged)[1] == ["claims"]
    # Figure 6, which is exact, is compared between Figure 1 and the ledger.
    redrawn = {"paper/fig1": fig1.assign(error=fig1.error + fig1.stderr.fillna(0))}
    assert outcomes(nudged | redrawn, KNOWN.model_copy(update={"seed": 1}))[1] == []


def test_a_committed_table_that_cannot_be_compared_fails():
    other = KNOWN.model_copy(update={"tables": KNOWN.tables | {"paper/fig6": {"tau": 1}}})
    said, failed = outcomes(record=other)
    assert failed == ["paper/fig6"]
    assert "paper/fig6: not comparable" in said
    assert "tau is 1, and was {" in said
    assert outcomes(without=["paper/fig6"])[1] == ["paper/fig6"]


def test_a_default_seed_or_number_of_trials_cannot_change_unnoticed():
    fig1 = committed("paper/fig1")
    for change in (
        {"record": KNOWN.model_copy(update={"seed": 3})},
        {"changed": {"paper/fig1": fig1.assign(trials=fig1.trials / 2)}},
    ):
        assert outcomes(**change)[1] == []
        assert "paper/fig1" in outcomes(**change, allow_other_draws=False)[1]
    another_numpy = KNOWN.model_copy(update={"generator": "another"})
    assert outcomes(record=another_numpy, allow_other_draws=False)[1] == []


def test_a_figure_that_was_removed_leaves_the_gallery(tmp_path):
    (tmp_path / "fig5.png").touch()
    for names, pictures in ((["paper/fig5", "paper/fig6"], ["fig5.png"]), (["paper/fig6"], [])):
        record = Record.of(0, {name: {} for name in names})
        tables = [TABLES / f"{name}.csv" for name in names]
        gallery.main(record, True, tables, [tmp_path / it for it in pictures], tmp_path / "kept")
    assert {path.name for path in tmp_path.glob("kept/**/*.*")} == {"fig6.csv", "settings.json"}


def test_a_new_figure_or_claim_is_listed_and_hides_no_other_claim():
    claims = committed("claims")
    longer = pd.concat([claims[:1].assign(id="ours-mine"), claims], ignore_index=True)
    said, failed = outcomes(
        {"paper/fig7": committed("paper/fig5"), "claims": longer}, allow_other_draws=False
    )
    assert failed == []
    assert "paper/fig7: new" in said
    assert "ours-mine is new" in said
    longer.loc[3, "verdict"] = "other"
    said, failed = outcomes({"claims": longer[:-1]})
    assert failed == ["claims"]
    assert f"(id = {claims.id[2]}, " in said
    assert f"{claims.id.iloc[-1]} has gone" in said


def test_a_table_refreshed_alone_keeps_its_own_generator():
    newer = Record(seed=0, generator="another", tables={"paper/fig2": {}})
    merged = KNOWN.updated_by(newer)
    assert merged.draws_of("paper/fig2") == (0, "another")
    assert merged.draws_of("paper/fig1") == KNOWN.draws_of("paper/fig1")
    assert merged.updated_by(KNOWN) == KNOWN


def test_a_verdict_that_other_draws_blur_is_named_and_passes():
    claims, fig1 = committed("claims"), committed("paper/fig1")
    earlier, claims.loc[0, "verdict"] = claims.verdict[0], "inconclusive"
    said, failed = outcomes({"claims": claims, "paper/fig1": fig1.assign(trials=fig1.trials / 2)})
    assert failed == []
    assert f"{claims.id[0]} is inconclusive in this run, and was {earlier}" in said


def test_a_table_that_the_gallery_has_lost_is_not_taken_for_a_new_one():
    (finding,) = compare_run(KNOWN, {"paper/fig6": committed("paper/fig6")}, KNOWN, {})
    assert finding.status == "moved"


def test_a_long_list_of_points_is_cut_short_but_no_verdict_is_left_out():
    claims, fig6 = committed("claims"), committed("paper/fig6")
    moved = {"claims": claims.assign(verdict="other"), "paper/fig6": fig6.assign(delta0=2)}
    said, _ = outcomes(moved)
    assert f"and {len(fig6) - 10} more" in said
    assert said.count("verdict is other") == len(claims)
