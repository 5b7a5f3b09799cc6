"""Values that run along the lines: wrapped signals, and very long rows."""

import gzip
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from sparselimits.readers import arrays, read_columns, read_matrix, read_samples
from sparselimits.readers.tables import along, text

SIGNAL = np.random.default_rng(0).normal(size=43).round(3)
PEER = "STRONG MOTION RECORD\nVALLEY 10/15/79 2316, ARRAY 6, 230\nNPTS=  43, DT= .00500 SEC\n"


def wrap(values, width, cell="{:15.7E}", delimiter=""):
    lines = (values[start : start + width] for start in range(0, len(values), width))
    return "".join(delimiter.join(map(cell.format, line)) + "\n" for line in lines)


@pytest.mark.parametrize("above", ["", PEER, "43  0.005  NPTS, DT\n", "# a note\n\n"])
@pytest.mark.parametrize("width", [1, 2, 5, 8, 30, 43])
@pytest.mark.parametrize(("cell", "delimiter"), [("{:15.7E}", ""), ("{:10.3E}", ""), ("{}", ";")])
def test_a_wrapped_signal_is_read_in_order(saved, above, width, cell, delimiter):
    path = saved(above + wrap(SIGNAL, width, cell, delimiter) + "\n")
    for header in (None, bool(above)):
        found = read_columns(path, wrapped=True, header=header)
        assert found.tolist() == SIGNAL[:, None].tolist()


def test_wrapped_sheets_arrays_and_labelled_lines(tmp_path, saved):
    frame = pd.DataFrame(np.append(SIGNAL, [np.nan] * 2).reshape(9, 5))
    frame.to_excel(path := tmp_path / "a.xlsx", header=False, index=False)
    assert read_samples(path, wrapped=True).tolist() == SIGNAL.tolist()
    np.save(path := tmp_path / "a.npy", SIGNAL[:40].reshape(5, 8))
    assert read_samples(path, wrapped=True).tolist() == SIGNAL[:40].tolist()
    path = saved(frame.to_csv(header=False))
    with pytest.raises(ValueError, match="`row_labels` to 1"):
        read_samples(path, wrapped=True)
    assert read_samples(path, wrapped=True, row_labels=1).tolist() == SIGNAL.tolist()
    path = saved(frame.to_csv(index=False))
    with pytest.raises(ValueError, match="`header"):
        read_samples(path, wrapped=True)
    assert read_samples(path, wrapped=True, header=True).tolist() == SIGNAL.tolist()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1.5,2,3", "line 3 has fewer than 4 values"),
        (",,,", "line 3 has fewer than 4 values"),
        ("1.5,2,3,4,5", "line 3 has 5 values"),
        ("1.5,,3,4", "line 3 has nothing"),
        ("1.5,NaN,3,4", "line 3 has 'NaN'"),
    ],
)
def test_no_value_of_a_wrapped_signal_may_be_missing(saved, line, message):
    path = saved(wrap(SIGNAL[:8], 4, "{}", ",") + line + "\n" + wrap(SIGNAL, 4, "{}", ","))
    with pytest.raises(ValueError, match=message):
        read_samples(path, wrapped=True)


def test_ragged_lines_are_joined_on_request(saved):
    path = saved(wrap(SIGNAL[:13], 5) + wrap(SIGNAL[13:], 6))
    found = read_samples(path, wrapped=True, skip_blank_lines=True, header=False)
    assert found.tolist() == SIGNAL.tolist()


@pytest.mark.parametrize("above", ["", PEER, "Ground motion, in g\n"])
@pytest.mark.parametrize("column", [None, "all"])
def test_errors_offer_wrapped(saved, above, column):
    with pytest.raises(ValueError, match="`wrapped: true`"):
        read_samples(saved(above + wrap(SIGNAL, 5)), column)


def test_all_does_not_cut_up_a_smooth_signal_whose_last_line_is_full(saved):
    smooth = np.convolve(np.random.default_rng(0).normal(size=1019), np.hanning(20), "valid")
    path = saved(wrap(smooth, 5))
    with pytest.raises(ValueError, match="continue the one above"):
        read_columns(path, "all")
    assert read_columns(path, "all", wrapped=False).shape == (200, 5)
    assert read_columns(saved(wrap(smooth.repeat(3), 3)), "all").shape == (1000, 3)


@pytest.mark.parametrize(("delimiter", "decimal"), [",.", ";,", " .", "\t."])
def test_long_rows_are_read_a_piece_at_a_time(saved, monkeypatch, delimiter, decimal):
    monkeypatch.setattr(text, "LONG_LINE", 3000)
    monkeypatch.setattr(text, "_FIRST_CELLS", 25)
    monkeypatch.setattr(along, "_PIECE", 37)
    rows = np.random.default_rng(0).normal(size=(3, 400))
    frame, marks = (
        pd.DataFrame(rows, index=["Fz", "Cz", "Pz"]),
        {"sep": delimiter, "decimal": decimal},
    )
    path = saved(frame[:1].to_csv(header=False, index=False, **marks).strip())
    assert (read_samples(path) == rows[0]).all()
    path = saved("Run\n\n" + frame.to_csv(header=False, **marks))
    assert (read_matrix(path) == rows).all()
    assert (read_samples(path, "Cz", transpose=True) == rows[1]).all()
    with pytest.raises(ValueError, match="`transpose: true`"):
        read_samples(path, 300)
    assert (read_samples(path, 300, transpose=False) == rows[:, 298]).all()
    path = saved(frame.to_csv(header=False, **marks).rpartition(delimiter)[0])
    with pytest.raises(ValueError, match="line 3 has 399 values, but line 1 has 400"):
        read_matrix(path)


@pytest.mark.parametrize("cell", ["", " ", "NaN", "1e999", "x", "1\0", "1;2"])
def test_a_flaw_far_along_a_long_row_is_placed(saved, monkeypatch, cell):
    monkeypatch.setattr(text, "LONG_LINE", 3000)
    monkeypatch.setattr(text, "_FIRST_CELLS", 25)
    monkeypatch.setattr(along, "_PIECE", 370)
    with pytest.raises(ValueError, match=r"line 1 has (.* in column 801,|zero bytes)"):
        read_samples(saved("1.25,-0.5," * 400 + cell + ",1.25,-0.5" * 400))


def test_a_long_row_takes_little_more_memory_than_its_values(saved):
    path = saved("1.25,-0.5," * 150_000)
    read_samples(saved("1.5,2", name="imports.csv"))
    tracemalloc.start()
    try:
        assert read_samples(path).size == 300_000
        assert tracemalloc.get_traced_memory()[1] < 50 * 300_000
    finally:
        tracemalloc.stop()


def test_one_line_past_the_limit_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(arrays, "MAX_SAMPLES", 10**6)
    (path := tmp_path / "a.csv.gz").write_bytes(gzip.compress(b"1," * 2 * 10**6))
    with pytest.raises(ValueError, match="the limit is 1,000,000"):
        read_samples(path)
