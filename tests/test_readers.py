import re

import numpy as np
import pandas as pd
import pytest
import scipy

from sparselimits.readers.numbers import read_matrix, read_samples

VALUES = [1.5, -20, 0.003]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "data.csv").write_bytes(text.encode(encoding))
        return tmp_path / "data.csv"

    return save


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("1.5\n-20\n3e-3", {}),
        ("1.5,-20,0.003\n", {}),
        ("\ufeffvalue\r\n1.5\r\n\r\n-20\r\n0.003\r\n\r\n", {"column": "value"}),
        ("value\r1.5\r-20\r0.003\r", {}),
        ("sensor value\n1,5\n-20\n0,003\n", {}),
        ("1,5\n-20\n0,003\n", {"decimal": ","}),
        ("t;Value\n1;1,5\n2;-20\n;\n3;0,003\n", {"column": "value"}),
        ("sep=;\nt;value;\n1;1,5;\n2;-20;\n3;0,003;\n", {"column": "value"}),
        ('t,value\n1,"1,5"\n2,-20\n3,"0,003"\n', {"column": "value"}),
        ("Run 7\n\nday\tvalue\n(d)\t(V)\nMon\t1.5\nTue\t−20\nWed\t0.003\n", {}),
        ("# t value\n   1   1.5e+00\n   2  -2.0e+01\n   3   3.0e-03\n", {"column": "value"}),
        (",value\n0,1.5\n1,-20\n2,0.003\n", {}),
        ("7, 1.5\n8, -20\n9, 0.003\n", {"column": "2"}),
        ('value,note\n1.5,"a, b"\n-20,\n0.003,c\n', {"column": "value"}),
        ("2024\n1.5\n-20\n0.003\n", {"header": True}),
    ],
)
def test_samples_as_people_save_them(saved, text, keys):
    assert read_samples(saved(text), **keys).tolist() == VALUES


def test_other_encodings(saved):
    text = "µV\n1.5\n-20\n0.003\n"
    assert read_samples(saved(text, "cp1252")).tolist() == VALUES
    assert read_samples(saved(text, "utf-16"), encoding="utf-16").tolist() == VALUES
    with pytest.raises(ValueError, match="`encoding: utf-16`"):
        read_samples(saved(text, "utf-16"))


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("1,5\n2,5\n", None, "may be one number or two"),
        ("a\tb\n1,234\t5\n2,500\t6\n", "a", "may group thousands"),
        ("a,b\n1.5,2\n3.5,4\n", None, "set `column` to one of 'a', 'b'"),
        ("a,a\n1.5,2\n", "a", "2 columns are named a"),
        ("NaN\n1.5\n2\n", None, "line 1 has 'NaN'"),
        ("1+2i\n1.5\n2\n", None, "line 1 has '1+2i'"),
        ("v\n1.5\n\n\noops\n2\n", None, "line 5 has 'oops' in column 1 (v)"),
        ("v\noops\n1.5\n2\n", None, "line 2 has no number"),
        ('v\n1.5\n""\n2\n', None, "line 3 has nothing"),
        ("t,v\n1,1.5\n2,\n3,4\n", "v", "line 3 has nothing"),
        ("t,v\nMon,\nTue,1.5\n", "v", "line 2 has no number"),
        ("t,v\n1,1.5\n2,#N/A\n", "v", "'#N/A'"),
        ("t,v\n1,1,5\n2,2,5\n", "v", "2 headings over rows of 3 cells"),
        ("t v w\n1 1.5 3\n2 4\n", "v", "line 3 has fewer than 3 cells"),
        ("t,v\n" + "1,1.5\n" * 400 + "2,2,5\n", "v", "line 402 has more than 2 cells"),
        ("t,v\nMon,1.5\nTotal,1.5\n", "v", "is a total"),
        ("v\n", None, "no numbers"),
    ],
)
def test_no_value_is_dropped_or_guessed(saved, text, column, message):
    with pytest.raises(ValueError, match=rf"data\.csv: .*{re.escape(message)}"):
        read_samples(saved(text), column)


def test_matrices(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(3, 5)) * 1e-18
    frame, path = pd.DataFrame(matrix), tmp_path / "m.txt"
    for write in (
        lambda: np.savetxt(path, matrix),
        lambda: frame.to_csv(path),
        lambda: frame.to_csv(path, sep=";", decimal=",", header=False, index=False),
        lambda: frame.add_prefix("atom ").to_csv(path, sep="\t", index=False),
    ):
        write()
        assert (read_matrix(path) == matrix).all()
    frame.to_csv(path, index=False)
    with pytest.raises(ValueError, match="`header: true`"):
        read_matrix(path)
    assert (read_matrix(path, header=True) == matrix).all()
    frame.add_prefix("a").to_csv(path, index_label="row")
    with pytest.raises(ValueError, match="row_labels"):
        read_matrix(path)
    assert (read_matrix(path, row_labels=True) == matrix).all()


def test_binary_files(tmp_path):
    npy, mat = tmp_path / "a.npy", tmp_path / "a.MAT"
    np.save(npy, np.array([VALUES, VALUES]).T)
    assert read_samples(npy, "2").tolist() == VALUES
    scipy.io.savemat(mat, {"x": VALUES, "D": scipy.sparse.eye_array(2)}, appendmat=False)
    assert read_samples(mat, variable="x").tolist() == read_samples(mat, "x").tolist() == VALUES
    assert (read_matrix(mat, variable="D") == np.eye(2)).all()
    with pytest.raises(ValueError, match="one of its variables: x, D"):
        read_samples(mat)
    for array, message in (
        (np.array([{}, {}]), "pickles are never loaded"),
        (np.array([[1, 2], [3, np.nan]]), "row 2, column 2: nan"),
        (np.array([[1, 2j]]), "is complex"),
        (np.array([["a"]]), "must hold numbers"),
    ):
        np.save(npy, array)
        with pytest.raises(ValueError, match=message):
            read_matrix(npy)
