import re

import numpy as np
import pytest
import yaml
from reference import RECORDS, ROOT

from sparselimits.denoising import coherence, line_packing
from sparselimits.denoising.packing_search import search_packing
from sparselimits.denoising.packings import CATALOGUE, stored_sizes


def angle(frame):
    assert np.linalg.norm(frame, axis=0) == pytest.approx(1, abs=1e-12)
    return np.degrees(np.arccos(np.abs(np.triu(frame.T @ frame, 1)).max()))


def welch(N, M):
    return np.degrees(np.arccos(np.sqrt((M - N) / (N * (M - 1)))))


def test_the_default_figures_only_load_the_catalogue():
    thesis = yaml.safe_load((ROOT / "config.yaml").read_text())["thesis"]
    series = [thesis["fig1_2"], thesis["fig1_3"], *thesis["fig3_1"]["series"]]
    used = {(each["N"], M) for each in series for M in each["M"] if each["N"] < M <= 100}
    assert used <= set(stored_sizes(CATALOGUE))


def test_the_catalogue_lies_between_the_records_and_the_welch_bound():
    for N, M in stored_sizes(CATALOGUE):
        found = angle(line_packing(N, M))
        assert found <= welch(N, M) + 1e-9
        assert found > RECORDS.get((N, M), 0) - (1e-4 if M <= 20 else 0.05), (N, M)


def test_the_docs_say_how_the_catalogue_compares_with_the_records():
    page = (ROOT / "docs/packings.md").read_text(encoding="utf-8")
    angles = {size: angle(line_packing(*size)) for size in stored_sizes(CATALOGUE)}
    leads = {size: found - RECORDS[size] for size, found in angles.items() if size in RECORDS}
    matching = sum(abs(lead) < 5e-6 for lead in leads.values())
    better = [
        f"| {N} | {M} | {angles[N, M]:.6f} | {lead:.5f} |"
        for (N, M), lead in leads.items()
        if lead >= 5e-6
    ]
    assert re.findall(r"^\| \d.*", page, re.MULTILINE) == better
    prose = " ".join(page.split())
    assert f"Of the {len(angles)}, {matching} match the record" in prose
    assert f"for {len(angles) - len(leads)} with N from 7 to 9 we have no record" in prose
    assert f"The other {len(leads) - matching} beat it" in prose


@pytest.mark.parametrize(
    ("N", "M", "optimum"),
    [
        (3, 6, welch(3, 6)),
        (7, 8, welch(7, 8)),
        (6, 16, welch(6, 16)),
        (4, 12, 60),
        (3, 7, 54.7356103),
    ],
)
def test_the_search_finds_known_optima(N, M, optimum):
    assert angle(search_packing(np.random.default_rng(0), N, M, 0.2)) == pytest.approx(
        optimum, abs=1e-5
    )


def test_the_search_is_deterministic():
    first, second = (search_packing(np.random.default_rng(1), 5, 13, 0.1) for _ in range(2))
    assert (first == second).all()


def test_exact_cases_and_limits():
    assert angle(line_packing(2, 9)) == pytest.approx(20)
    assert angle(line_packing(6, 4)) == 90
    for N, M in ((0, 3), (3, 2.5), (3, 1001)):
        with pytest.raises(ValueError, match="whole number"):
            line_packing(N, M)


@pytest.mark.parametrize("N", [2, 3, 5, 40])
def test_coherence_misses_no_pair_across_tiles_of_atoms(N, monkeypatch):
    monkeypatch.setattr("sparselimits.denoising.frames._TILE", 4)
    for frame in np.random.default_rng(N).normal(size=(30, N, 70)):
        unit = frame / np.linalg.norm(frame, axis=0)
        assert coherence(frame) == pytest.approx(np.cos(np.radians(angle(unit))), abs=1e-14)
