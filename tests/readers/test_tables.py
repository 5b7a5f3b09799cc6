import re

import numpy as np
import pandas as pd
import pytest
from typed_values import LONGER, MATRIX, VALUES, rows

from sparselimits.readers import read_columns, read_matrix, read_samples
from sparselimits.readers.numbers import read_signals
from sparselimits.readers.tables import body


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        ("1.5\n-20\n3e-3", {}),
        ("1.5,-20,0.003\n", {}),
        ("1.5,-20,0.003\n", {"column": 1}),
        ("\ufeffvalue\r\n1.5\r\n-20\r\n0.003\r\n\r\n", {"column": "value"}),
        ("value\r1.5\r-20\r0.003\r", {}),
        ("sensor value\n1,5\n-20\n0,003\n", {}),
        ("Voltage, mV\n1.5\n-20\n0.003\n", {"column": "voltage"}),
        ("1,5\n-20\n0,003\n", {"decimal": ","}),
        ("t;Value\n1;1,5\n2;-20\n;\n3;0,003\n", {"column": "value"}),
        ("sep=;\nt;value;\n1;1,5;\n2;-20;\n3;0,003;\n", {"column": "value"}),
        ('t,value\n1,"1,5"\n2,-20\n3,"0,003"\n', {"column": "value"}),
        ("Run 7\n\nday\tvalue\n(d)\t(V)\nMon\t1.5\nTue\t−20\nWed\t0.003\n", {}),
        ("# t value\n   1   1.5e+00\n   2  -2.0e+01\n   3   3.0e-03\n", {"column": "value"}),
        (",value\n0,1.5\n1,-20\n2,0.003\n", {}),
        (",0\n0,1.5\n1,-20\n2,0.003\n", {}),
        ("7, 1.5\n8, -20\n9, 0.003\n", {"column": 2}),
        ('value,note\n1.5,"a,\nb"\n-20,\n0.003,c\n', {"column": "value"}),
        ("value,note\n1.5\n-20,odd\n0.003\n", {"column": "value"}),
        ("2024\n1.5\n-20\n0.003\n", {"header": True}),
        ("a,b\n1.5,none\n-20,2\n0.003,\n", {"column": "a"}),
        ("e\u0301,b\n1.5,1\n-20,2\n0.003,7\n", {"column": "É"}),
    ],
)
def test_samples_as_people_save_them(saved, content, keys):
    assert read_samples(saved(content), **keys).tolist() == VALUES


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("time,lead\ns,mV\n" + rows("{i},{v}"), "lead"),
        ("time,lead\ns,mV\n" + rows("{i},{v}"), 2),
        ("lead\nmV\n" + rows("{v}"), None),
        ("a,rate\nm2,1/s\n" + rows("{w},{v}"), "rate"),
        ("Na,nA\n" + rows("{w},{v}"), "nA"),
        ("2theta,400 nm\n" + rows("{t},{v}"), "400 nm"),
        ("'Elapsed time','II'\n'hh:mm:ss','mV'\n" + rows("'0:{i:02}.000',{v}"), "II"),
        ("x-axis,1,2\nsecond,Volt,Volt\n" + rows("{t},{v},{w}"), 2),
        ("X,CH1,Start,Increment,\nSequence,Volt,-6e-3,1e-5\n" + rows("{i},{v},"), "CH1"),
        ("Model,DS1\nRate,1000\nGain,2\nTIME,CH1\n" + rows("{t},{v}"), 2),
        ("Rate,1000\ndate,value\n" + rows("2024-01-{i:02},{v}"), None),
        ("date,value\n" + rows("{i} Jan 2024,{v}"), None),
        ("Rows,12\nsite,value,w\n" + rows("north,{v},{w}"), 2),
        ("Length,12,,0,0.5\nUnits,V,,1,-1.25\n" + rows(",,,{i},{v}").split("\n", 2)[2], 5),
        ("Results 2024,,\n,,\nLeft,,Right\nt,v,w\n" + rows("{i},{v},{w}"), "v"),
        ('t,"Voltage\n(V)"\n' + rows("{i},{v}"), "Voltage (V)"),
        ('5" disk, run 2\nt,v\n' + rows("{i},{v}"), "v"),
        ("country,2023,2024\n" + rows("c{i},{w},{v}"), 2024),
        ("time,2023,2024\n" + rows("{i},{v},{w}"), "2023"),
        ("id,2024-01-01,2024-02-01\n" + rows("c{i},{v},{w}"), 2),
        ("# time s value\n" + rows("{i} {v}"), 2),
        ('@ title "run 7"\n@TYPE xy\n' + rows("{i} {v}"), 2),
        ('"x"\n' + rows('"{i}" {v}'), None),
        ('"v" "w"\n' + rows('"a {i}" {v} {w}'), "v"),
        ("# logger 2\nChannel 1\n" + rows("{v}"), None),
        ("Run A, day 2\n\n" + rows("{i},{v},{w}"), 2),
        ("X_Value\tv\tComment\n" + rows("{i}\t{v}"), "v"),
        ("2023,2024\nkg,kg\n" + rows("{v},{w}"), 1),
        (",0,1\n,kg,kg\n" + rows("{i},{w},{v}"), 3),
        ("#,v\n" + rows("{i},{v}"), None),
        ("Channels\t2\t\t\nStep\t0.1\t0.1\t\nX\tw\tv\tNote\n" + rows("\t{w}\t{v}"), "v"),
    ],
)
def test_what_instruments_and_programs_put_above_the_values(saved, content, column):
    assert read_samples(saved(content), column).tolist() == LONGER


@pytest.mark.parametrize(
    ("content", "column", "key", "value"),
    [
        ("time,2023,2024\n" + rows("{i},{v},{w}"), 2, "header", True),
        ("2023,2024\n" + rows("{v},{w}"), 1, "header", True),
        ("417,902\n" + rows("{v},{w}"), 1, "header", True),
        ("0\n" + rows("{v}"), None, "header", True),
        ("Run A\n\n0\n" + rows("{v}"), None, "header", True),
        ("site,2024\n" + rows("a,{v:g}"), None, "header", True),
        ("site,0.5,1.0,1.5,2.0\n" + rows("a,{w},{v},{w},{w}"), 3, "header", True),
        ("Sales,Sales\n2023,2024\n" + rows("{v},{w}"), 1, "header", True),
        ("2024 results\n" + rows("{v} {w}"), 1, "header", True),
        ("12\n" + rows("{v},{w}"), 1, "header", True),
        ("Model,DS1\nRate,1000\n" + rows("{t},{v}"), 2, "skip_lines", 2),
        ("Rate,1000\n\nsite,value\n" + rows("north,{v}"), "value", "header", True),
        (",a,b\n,7,7\n" + rows("{i},{w},{v}"), "b", "header", True),
        ("Voltage, mV\n" + rows("{v}").replace(".", ","), 1, "decimal", ","),
        ("v\tw\n" + rows("r{i}\t{v}\t{w}"), "v", "row_labels", True),
        ("t,v\n" + rows("{t:.3f},{v}"), "all", "row_labels", True),
        (",t,v\n" + rows("{i},{t},{v}"), "all", "row_labels", 2),
        ("name;v\n" + rows("site {i};{v}") + "Summe;6.625\n", None, "skip_footer", 1),
        ("name;v\n" + rows("site {i};{v}") + "平均;0.55\n", None, "skip_footer", 1),
        (rows("{v}") + "\n6.625\n", None, "skip_footer", 1),
        ("1500000000.000000\n64.000000\n" + rows("{v}"), None, "skip_lines", 2),
        ("1500000000\n64\n" + rows("{v}"), None, "skip_lines", 2),
        ("2024-01-05 12:00:00\n4.0\n" + rows("{v}"), None, "skip_lines", 2),
        ("4.0\n45296.25\n" + rows("{v}"), None, "skip_lines", 2),
        ("1.5e9, 1.5e9\n32.0, 32.0\n" + rows("{w}, {v}"), 2, "skip_lines", 2),
        (",v\n" + rows(",{v}") + "Mean,0.55\n", None, "skip_footer", 1),
        (rows("{v},a") + "6.625,all\n", None, "skip_footer", 1),
        ("t,v\n" + rows("{i},{v}") + "max,4\nmin,-2.5\n,\n\n", "v", "skip_footer", 2),
        ("t,v\n" + rows("{i},{v}") + ",1.9\n", "v", "skip_footer", 1),
        (rows("2024-01-{i:02},{v}") + "SD,1.9\n", None, "skip_footer", 1),
        (rows("r{i},{v}") + "max,4\nmean,0.5521\nSD,1.9\n", None, "skip_footer", 3),
        ("t,v\n" + rows("{i},{v}") + "End of data\n", "v", "skip_footer", 1),
        ("t v\n" + rows("{i} {v}") + "# saved by the logger at noon\n", "v", "skip_footer", 1),
    ],
)
def test_a_doubt_is_refused_with_the_key_that_settles_it(saved, content, column, key, value):
    with pytest.raises(ValueError, match=f"`{key}"):
        read_samples(saved(content), column)
    assert read_samples(saved(content), column, **{key: value}).tolist() == LONGER


def test_headings_tell_two_whole_numbers_from_a_fraction(saved):
    assert read_samples(saved(",v\n0,5\n1,25\n")).tolist() == [5, 25]
    assert read_samples(saved("v\n0,5\n1,25\n")).tolist() == [0.5, 1.25]


def test_a_key_can_also_keep_what_was_doubted(saved):
    assert read_samples(saved("0\n" + rows("{v}")), header=False).tolist() == [0, *LONGER]
    assert read_samples(saved(rows("{v}") + "6.625"), skip_footer=0).tolist() == [*LONGER, 6.625]
    assert read_matrix(saved(rows("{i},{v}")), row_labels=False)[:, 0].tolist() == list(range(12))


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("1,5\n2,5\n", None, "may be one number or two"),
        ("a\tb\n1,234\t5\n2,500\t6\n", "a", "may group thousands"),
        ("a;b\n1.234;5\n2.500;6\n", "a", "may group thousands"),
        ("a,b\n1.5,2\n3.5,4\n", None, "set `column` to one of 'a', 'b'"),
        ("a,b\nV,V\n1.5,2\n3.5,4\n", None, "set `column` to one of 'a', 'b'"),
        ("t,v\n0,7 V\n1,8 V\n", None, "set `column`"),
        ("a,a\n1.5,2\n", "a", "2 columns are named a"),
        ("a,all\n1.5,2\n0.5,7\n", "all", "also one of its headings"),
        ("NaN\n1.5\n2\n", None, "line 1 has 'NaN'"),
        ("#N/A\n1.5\n2\n", None, "line 1 has '#N/A'"),
        ('""\n1.5\n2\n', None, "line 1 ('') may be headings or values"),
        ("1+2i\n1.5\n2\n", None, "line 1 has '1+2i'"),
        ("about 2.5\n1.5\n2\n", None, "line 1 ('about 2.5') may be headings or values"),
        ("v\nNA\n1.5\n2\n", None, "line 2 has 'NA'"),
        ("v\nabout 7\n1.5\n2\n", "v", "line 2 ('about 7') may be headings or values"),
        ("v\n1.5\n\n\noops\n2\n", None, "line 5 has 'oops' in column 1 (v)"),
        ('n,v\n"a\nb",1.5\nc,2\nd,x\ne,3\n', "v", "line 5 has 'x'"),
        ('v\n1.5\n""\n2\n', None, "line 3 has nothing"),
        ("t,v\n1,1.5\n2,\n3,4\n", "v", "line 3 has nothing"),
        ("t,v\nMon,\nTue,1.5\n", "v", "line 2 has nothing"),
        ("t,v\n1,1.5\n2,#DIV/0!\n", "v", "'#DIV/0!'"),
        ("t,v\n1,1,5\n2,2,5\n", 2, "2 headings over rows of 3 cells"),
        ("# time s value\n" + rows("{i} {v}"), "s", "nor a line with one heading for each column"),
        ("id,t,v\n" + rows("{i},{v}"), "t", "nor a line with one heading for each column"),
        ("t v w\n1 1.5 3\n2 4\n3 5 7\n4 1 1\n", "v", "line 3 has fewer than 3 cells"),
        ("t,v\n" + "1,1.5\n" * 600 + "2,2,5\n", "v", "line 602 has more than 2 cells"),
        ("t,v\n" + "1,1.5\n" * 600 + "2,2,5,5,5\n", "v", "line 602 has more than 2 cells"),
        ('v,n\n1.5,a\n2,"b\n3,c\n', "v", "line 3 cannot be split into cells"),
        ("t,v\n1,True\n2,False\n", "v", "line 2"),
        ("t,v\n1,1.5,\n2,2,5\n3,4,\n4,1,\n", "v", "line 3 has more than 2 cells"),
        ("v\n1.5\n1e999\n2\n", None, "line 3 has '1e999'"),
        ("a;b\n1,5;2\n2,5;2\n3.5;2\n", "a", "the decimal mark was taken to be ','"),
        ("a,b\n" + "1.5,off\n" * 600 + "2.5,3\n", "all", "line 602 has a number in column 2"),
        ("a,b\n" + "1.5,\n" * 600 + "2.5,3.5\n", "all", "line 602 has a number in column 2 (b)"),
        ("1.5,\n" * 600 + "2.5,3.5\n1.5,\n", None, "line 601 has a number in column 2"),
        ("a,b\n" + "1.5,\n" * 6 + "2.5,3.5\n", "all", "line 2 has nothing (NaN) in column 2"),
        ("n,v\na,1\nb,2\nc,4\nTotal,7\n", "v", "line 5 starts a footer"),
        ("n,v\na,3\nb,5\nc,4\nd,2\nsum,14\nmean,3.5\n", "v", "line 6 starts a footer"),
        ("3.14\n2.72\n1.41\n1.73\n2.24\n11.25\n", None, "line 6 starts a footer"),
        ("v\n", None, "no numbers"),
        ("", None, "no numbers"),
    ],
)
def test_no_value_is_dropped_or_guessed(saved, content, column, message):
    with pytest.raises(ValueError, match=rf"data\.csv: .*{re.escape(message)}"):
        read_samples(saved(content), column)


@pytest.mark.parametrize(
    "matrix",
    [
        [[1, 2], [3, 4.5]],
        [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
        [[1, 0, 1], [0, 1, 1]],
        [[1, -0.5, -0.5], [0, 0.866, -0.866]],
        [[-1, 1, 0, 3], [0, 1, 1, 1], [1, 0, 1, 0]],
        np.hstack([np.eye(4), MATRIX]),
        [[1], [2], [3]],
        np.vstack([np.ones(8), np.eye(8)]),
        np.vstack([np.eye(8), np.ones(8)]),
        np.sin(np.linspace(0, 2 * np.pi, 101))[:, None].round(3),
        np.eye(300)[:, :1],
    ],
)
def test_plain_numbers_raise_no_doubt(tmp_path, matrix):
    np.savetxt(tmp_path / "m.csv", matrix, fmt="%g", delimiter=",")
    assert (read_matrix(tmp_path / "m.csv") == matrix).all()


@pytest.mark.parametrize("wide", [0, 100])
def test_random_tables_are_read_exactly(tmp_path, monkeypatch, wide):
    monkeypatch.setattr(body, "_WIDE", wide)
    monkeypatch.setattr(body, "_BLOCK", 500)
    monkeypatch.setattr(body, "_BLOCK_PER_COLUMN", 0)
    rng, path = np.random.default_rng(0), tmp_path / "m.txt"
    for _ in range(30):
        matrix = rng.standard_t(2, size=rng.integers(3, 30, 2)) * 10.0 ** rng.integers(-20, 20)
        sep, decimal = [",.", ";,", ";.", "\t,", "|.", " ."][rng.integers(6)]
        header = bool(rng.integers(2))
        index = header and sep != " " and bool(rng.integers(2))
        frame = pd.DataFrame(matrix).add_prefix("" if index else "atom")
        frame.to_csv(path, sep=sep, decimal=decimal, header=header, index=index)
        assert (read_matrix(path) == matrix).all()
        assert (read_matrix(str(path), atoms="rows") == matrix.T).all()


@pytest.mark.parametrize("size", [1, 9, 40])
def test_blocks_do_not_change_values_or_line_numbers(saved, monkeypatch, size):
    monkeypatch.setattr(body, "_BLOCK", size)
    monkeypatch.setattr(body, "_BLOCK_PER_COLUMN", 0)
    table = "v,note\n" + rows('{v},"see\n7,8"\n')
    assert read_samples(saved(table + ",\n" * 60), "v").tolist() == LONGER
    with pytest.raises(ValueError, match="line 38 has 'oops'"):
        read_samples(saved(table + "oops,a\n1,b\n"), "v")
    with pytest.raises(ValueError, match="line 14 starts a footer"):
        read_samples(saved("t,v\n" + rows("{i},{v}") + "max,4\n" + ",\n" * 60), "v")


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize(
    ("index", "options", "key"),
    [
        ("wxyz", {"index": False}, "header"),
        ("wxyz", {"index_label": "dim"}, "header"),
        (range(4), {"header": False}, "row_labels"),
        (range(1, 5), {"header": False}, "row_labels"),
        (range(4), {"header": list("abcdef"), "index_label": "row"}, "row_labels"),
    ],
)
def test_labels_are_never_atoms(tmp_path, size, index, options, key):
    pd.DataFrame(MATRIX, index=list(index))[:size].to_csv(path := tmp_path / "m.csv", **options)
    with pytest.raises(ValueError, match=f"`{key}"):
        read_matrix(path)
    assert (read_matrix(path, **{key: True}) == MATRIX[:size]).all()


def test_coarse_recordings_and_decays_raise_no_doubt(tmp_path):
    rng = np.random.default_rng(0)
    coarse = rng.integers(-2, 3, size=(150, 40))
    decays = np.exp(-np.outer([0.01, 0.3, 2], range(40)))
    for values in (*coarse, *decays):
        np.savetxt(tmp_path / "a.txt", values)
        assert (read_samples(tmp_path / "a.txt") == values).all()


@pytest.mark.parametrize(("delimiter", "mark"), ["\t.", "\t,", ";.", ";,", ",.", " .", ("", ".")])
@pytest.mark.parametrize(
    "values",
    [[980, 1014, 1100, 75], [980, 975] * 300 + [1014], [1014, 1250] * 300 + [980]],
    ids=["early", "late thousand", "late hundred"],
)
def test_grouped_thousands_are_never_fractions(saved, delimiter, mark, values):
    cells = ["v", *(f"{value:,}".replace(",", mark) for value in values)]
    path = saved("".join(f"{cell}{delimiter}{'x' * len(delimiter)}\n" for cell in cells))
    with pytest.raises(ValueError, match="`decimal"):
        read_samples(path, "v")
    assert read_samples(path, "v", decimal="." if mark == "," else ",").tolist() == values
    fractions = [value / 1000 if value > 999 else value for value in values]
    assert read_samples(path, "v", decimal=mark).tolist() == fractions


@pytest.mark.parametrize("space", " \u00a0\u2009\u202f'")
@pytest.mark.parametrize("row", ["{}", "a;{}", "a\t{}", 'a,"{}"'])
@pytest.mark.parametrize("decimal", ".,")
def test_spaces_may_group_thousands(saved, space, row, decimal):
    values = [3061.5, 627.0, -1_234_567.25, -3834.0, 1005.0]
    cells = ["v", *(f"{v:_}".replace("_", space).replace(".", decimal) for v in values)]
    path = saved("\n".join(map(row.format, cells)))
    assert read_samples(path, "v", decimal=decimal).tolist() == values


def test_spaces_between_columns_group_nothing(saved):
    path = saved("Run\n\n1 234.5\n2 -345.5\n3 456.5\n")
    assert read_samples(path, 2, decimal=".").tolist() == [234.5, -345.5, 456.5]


@pytest.mark.parametrize("line", [2, 600])
@pytest.mark.parametrize("damage", ["\0\0", "1,2\0\0.5", "\0" * 900 + "1,2"])
def test_a_loggers_zero_bytes_are_placed(saved, line, damage):
    path = saved("t,v\n" + "1,1.5\n" * (line - 2) + damage + "\n1,2.5\n" * 99)
    with pytest.raises(ValueError, match=f"line {line} has zero bytes"):
        read_samples(path, "v")


def test_commas_may_group_thousands_in_a_single_column(saved):
    path = saved("v\n980\n1,014\n1,100\n75\n")
    with pytest.raises(ValueError, match=r'or `decimal: "\."` if it is 1014'):
        read_samples(path)
    assert read_samples(path, decimal=".").tolist() == [980, 1014, 1100, 75]


def test_three_decimals_alone_raise_no_doubt(saved):
    assert read_samples(saved("t,v\n1,1.014\n2,980.000\n3,7.250\n"), "v")[0] == 1.014
    assert read_samples(saved("t,v\n1,1.014\n2,2.000\n3,7.250\n"), "v")[0] == 1.014
    assert read_samples(saved("1.014\n980\n0.125\n"))[0] == 1.014


def test_totals_under_a_matrix(tmp_path):
    frame = pd.DataFrame(np.vstack([MATRIX, MATRIX.sum(axis=0)]))
    frame.to_csv(path := tmp_path / "m.csv", header=False, index=False)
    with pytest.raises(ValueError, match="`skip_footer` to 1"):
        read_matrix(path)
    assert (read_matrix(path, skip_footer=1) == MATRIX).all()


def test_what_was_read_is_named(saved):
    path = saved("site,a,b\n,V,V\n" + rows("x,{v},{w}"))
    assert read_signals(path, "all").names == ["a", "b"]
    assert read_columns(path, "all")[:, 0].tolist() == LONGER
    assert read_signals(saved(rows("{w},{v}")), 2).names == ["column 2"]
    assert read_columns(saved("1.5,-20,0.003")).shape == (3, 1)
