"""Which columns or rows are the signals: lists, `transpose`, and clocks."""

import numpy as np
import pandas as pd
import pytest
import scipy

from sparselimits.readers import read_columns, read_matrix, read_samples
from sparselimits.readers.clocks import is_clock
from sparselimits.readers.numbers import read_signals

RNG = np.random.default_rng(0)
ROW = np.arange(600)
SIGNALS = RNG.normal(size=(600, 3)).round(4)
SAVERS = {
    "a.npy": np.save,
    "a.mat": lambda path, array: scipy.io.savemat(path, {"val": array, "rate": 360}),
    "a.csv": lambda path, array: np.savetxt(path, array, fmt="%.14g", delimiter=","),
    "a.xlsx": lambda path, array: pd.DataFrame(array).to_excel(path, header=False, index=False),
}
CLOCKS = {
    "index": ROW,
    "rounded times": (ROW / 360).round(3),
    "uneven times": 1.7e9 + RNG.exponential(size=600).cumsum(),
    "one time out of order": np.where(ROW == 99, 97.5, ROW),
    "repeated seconds": 1.7e9 + ROW // 25,
    "three seconds": (ROW + 90) // 250,
    "countdown": 600 - ROW,
    "countdown in seconds": 60 - ROW // 50,
    "rounded countdown": (2 - ROW / 360).round(3),
    "newest first, with a pause": 1.7e9 - ROW - 5000 * (ROW > 200),
    "wraps at 4": ROW % 4,
    "wraps at 256": (ROW * 10 + 7) % 256,
    "wraps and loses packets": (ROW + ROW // 70) % 16,
    "wraps with jitter": RNG.integers(9, 12, 600).cumsum() % 1000,
    "wraps and repeats": ROW // 3 % 60,
    "wraps at 3": ROW % 3,
    "wraps and loses many packets": RNG.choice([1, 1, 1, 1, 2, 3], 600).cumsum() % 64,
    "uneven milliseconds": RNG.integers(1, 40, 600).cumsum() % 1000,
    "uneven countdown": 900 - RNG.exponential(size=600).cumsum(),
    "repeated seconds with a pause": ROW // 100 + 500 * (ROW >= 300),
    "wraps downward": -ROW % 16,
}
DISCHARGE = 4.2 - 0.4 * ROW / 600 - 0.8 * (ROW / 600) ** 8
NOT_CLOCKS = {
    "discharge": DISCHARGE,
    "coarse discharge": DISCHARGE.round(1),
    "decay": np.exp(-ROW / 400),
    "repeated decays": np.exp(-(ROW % 50) / 10),
    "coarse sine": (3 * np.sin(ROW / 40)).round(),
    "part of a sine": np.sin(ROW / 300),
    "triangle": abs(ROW % 40 - 20),
    "square": ROW // 20 % 2,
    "step": ROW > 250,
    "two late steps": 1 * (ROW > 500) + (ROW > 550),
    "spikes": ROW % 50 == 7,
    "constant": 0 * ROW,
    "drift with noise": ROW + RNG.normal(size=600),
    "random walk": RNG.choice([-1, 1], 600).cumsum(),
}


@pytest.mark.parametrize("name", [*CLOCKS, *NOT_CLOCKS])
def test_clocks_are_told_from_signals(name):
    assert is_clock((CLOCKS | NOT_CLOCKS)[name].astype(float)) == (name in CLOCKS)


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("transpose", [False, True])
def test_all_takes_in_no_clock_in_any_place_or_format(tmp_path, name, transpose):
    signals, row = SIGNALS[:40], ROW[:40]
    table = np.column_stack([signals[:, 0], row % 16, signals[:, 1:], 40 - row])
    SAVERS[name](path := tmp_path / name, table.T if transpose else table)
    with pytest.raises(ValueError, match=r"\w+ 2, \w+ 5\); set `column` to a list"):
        read_columns(path, "all", transpose=transpose)
    assert (read_columns(path, [1, 3, 4], transpose=transpose) == signals).all()
    assert (read_columns(path, [5, 2], transpose=transpose) == table[:, [4, 1]]).all()


def test_a_clock_is_found_among_a_few_rows(saved):
    with pytest.raises(ValueError, match=r"counter or a flag \(left\)"):
        read_columns(saved("v,left\n0.5,4\n-1,3\n2,2\n0.25,1\n"), "all")


def test_row_labels_leaves_out_only_the_clocks_that_it_counts(tmp_path):
    frame = pd.DataFrame({"n": ROW, "t": ROW / 100, "a": SIGNALS[:, 0], "b": SIGNALS[:, 1]})
    frame.to_csv(path := tmp_path / "a.csv", index=False)
    with pytest.raises(ValueError, match=r"\(t\); set `column` to a list.*`row_labels`"):
        read_columns(path, "all", row_labels=True)
    with pytest.raises(ValueError, match="`row_labels` to 2"):
        read_matrix(path)
    assert (read_columns(path, "all", row_labels=2) == SIGNALS[:, :2]).all()
    assert read_columns(path, "all", row_labels=False).shape == (600, 4)
    assert read_signals(path, ["B", 3]).names == ["b", "a"]


@pytest.mark.parametrize("name", SAVERS)
def test_more_columns_than_rows_need_transpose(tmp_path, name):
    SAVERS[name](path := tmp_path / name, wide := SIGNALS[:40].T)
    for column in (None, 1, "all"):
        with pytest.raises(ValueError, match=r"3 rows and 40 columns.*`transpose: true`"):
            read_samples(path, column)
    table = read_signals(path, 2, transpose=True)
    assert (table.values[:, 0].tolist(), table.names) == (wide[1].tolist(), ["row 2"])
    assert (read_columns(path, "all", transpose=True) == wide.T).all()
    assert (read_samples(path, 2, transpose=False) == wide[:, 1]).all()
    assert (read_matrix(path) == wide).all()
    assert (read_matrix(path, transpose=True, atoms="rows") == wide.T).all()


@pytest.mark.parametrize("header", [False, True])
def test_rows_are_chosen_by_their_labels(tmp_path, header):
    frame = pd.DataFrame(SIGNALS[:60].T, index=["Fz", "Cz", "Pz"])
    frame.to_csv(path := tmp_path / "a.csv", header=header)
    with pytest.raises(ValueError, match="`transpose"):
        read_samples(path, 2)
    assert (read_samples(path, "Cz", transpose=True) == SIGNALS[:60, 1]).all()


def test_a_row_that_is_named_is_no_footer(saved):
    path = saved("C3,1.5,2,0.5\nC4,7,1,3.5\nC5,-2,4,1\nCz,0.25,6,2\n")
    assert read_samples(path, "Cz", transpose=True).tolist() == [0.25, 6, 2]


def test_a_start_time_before_a_row_is_no_sample(saved):
    path = saved("1500000000,64,1.5,-2,0.25,3,1,-0.5\n")
    with pytest.raises(ValueError, match=r"start time.*; set `row_labels`"):
        read_samples(path)
    assert read_samples(path, row_labels=2).tolist() == [1.5, -2, 0.25, 3, 1, -0.5]


def test_epochs_run_along_the_last_axis(tmp_path):
    np.save(path := tmp_path / "a.npy", epochs := SIGNALS.T.reshape(3, 2, 300))
    with pytest.raises(ValueError, match="`transpose"):
        read_columns(path, "all")
    assert (read_columns(path, "all", transpose=True)[:, 3] == epochs[1, 1]).all()


def test_a_bad_value_is_placed_as_in_the_file(tmp_path):
    wide = SIGNALS.T.copy()
    wide[2, 7] = np.nan
    np.save(path := tmp_path / "a.npy", wide)
    assert (read_samples(path, 1, transpose=True) == wide[0]).all()
    with pytest.raises(ValueError, match="value 8 of row 3: nan"):
        read_samples(path, 3, transpose=True)


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("flag", [ROW // 20 % 2, 3.3 * (ROW == 30), 0 * ROW + 1000])
def test_all_takes_in_no_flag(tmp_path, name, flag):
    table = np.column_stack([SIGNALS[:, 0], flag, SIGNALS[:, 1]])[:60]
    SAVERS[name](path := tmp_path / name, table)
    with pytest.raises(ValueError, match=r"flag \(column 2\); set `column` to a list"):
        read_columns(path, "all")
    assert (read_columns(path, [1, 2, 3]) == table).all()


def test_signals_that_are_all_binary_or_silent_are_no_flags(tmp_path):
    for table in (np.sign(SIGNALS), SIGNALS * [1, 0, 1]):
        np.save(path := tmp_path / "a.npy", table)
        assert (read_columns(path, "all") == table).all()


def test_a_name_that_looks_like_a_number_is_only_a_name(saved):
    names = ["010", "1_1", "1.10", "1.1", "+2", "1e1", "a", "b", "c", "d", "e"]
    table = RNG.normal(size=(20, len(names)))
    path = saved(pd.DataFrame(table, columns=names).to_csv(index=False))
    for index, name in enumerate(names[:6]):
        found = read_signals(path, name, header=True)
        assert (found.names, found.values[:, 0].tolist()) == ([name], table[:, index].tolist())
    for name in ("08", "1.100", "3.0", "1_0", "٣"):
        with pytest.raises(ValueError, match="has no column"):
            read_samples(path, name, header=True)
    with pytest.raises(ValueError, match="10 may count from 1, or may mean the name '010'"):
        read_samples(path, 10, header=True)
    with pytest.raises(ValueError, match="put it in quotes"):
        read_samples(path, 1.10)


def test_padded_headings_need_no_other_key_and_may_agree_with_their_places(saved):
    path = saved(pd.DataFrame(SIGNALS, columns=["01", "02", "03"]).to_csv(index=False))
    assert (read_samples(path, "02") == SIGNALS[:, 1]).all()
    assert (read_samples(path, 2, header=True) == SIGNALS[:, 1]).all()


@pytest.mark.parametrize("name", ["a.csv", "a.npy"])
@pytest.mark.parametrize("column", [0, -1])
def test_pythons_indices_do_not_turn_a_row_into_headings(tmp_path, name, column):
    SAVERS[name](path := tmp_path / name, np.vstack([[0, -1, 0.5], SIGNALS]))
    with pytest.raises(ValueError, match="a number from 1 to 3"):
        read_samples(path, column)
