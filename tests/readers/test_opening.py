"""Opening a table: its encoding, compression or workbook, and bad keys and paths."""

import bz2
import datetime
import gzip
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from typed_values import LONGER, MATRIX, VALUES, rows

from sparselimits.readers import read_matrix, read_samples
from sparselimits.readers.keys import SampleKeys
from sparselimits.readers.numbers import read_signals


def test_other_encodings(saved):
    content = "µV\n1.5\n-20\n0.003\n"
    assert read_samples(saved(content, "cp1252")).tolist() == VALUES
    assert read_samples(saved(content, "utf-16"), encoding="utf-16").tolist() == VALUES
    with pytest.raises(ValueError, match="`encoding: utf-16`"):
        read_samples(saved(content, "utf-16"))
    with pytest.raises(ValueError, match="set `encoding`, such as to latin-1"):
        read_samples(saved(content, "latin-1"), "µV")
    assert read_samples(saved(content, "latin-1"), "µV", encoding="latin-1").tolist() == VALUES


@pytest.mark.parametrize("dtype", ["i2", "i4", "f4", "f8"])
def test_binary_gets_a_next_step(tmp_path, dtype):
    (100 * np.sin(np.arange(999) / 9)).astype(dtype).tofile(tmp_path / "a.dat")
    with pytest.raises(ValueError, match=r"has zero bytes.*not text at all, export it"):
        read_samples(tmp_path / "a.dat")


def test_binary_without_a_zero_byte_gets_a_next_step(tmp_path):
    (tmp_path / "a.dat").write_bytes(bytes(range(110, 150)))
    with pytest.raises(ValueError, match="not text at all, export it"):
        read_samples(tmp_path / "a.dat")


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed_text(tmp_path, suffix, module):
    packed, path = module.compress(rows("{v}").encode()), tmp_path / f"a.csv.{suffix}"
    path.write_bytes(packed)
    assert read_samples(path).tolist() == LONGER
    path.write_bytes(packed[:-9])
    with pytest.raises(ValueError, match="cannot be read"):
        read_samples(path)


def test_an_unknown_extension_is_text_or_is_refused_by_name(saved):
    assert read_samples(saved(rows("{v}"), name="run.lvm")).tolist() == LONGER
    for name, content in (("a.parquet", "PAR1\0\1"), ("a.json", "[\n1.5,\n2.5,\n3.5\n]")):
        with pytest.raises(ValueError, match=f"{name[1:]} is none of the formats"):
            read_samples(saved(content, name=name))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
    book.save(path)
    return path


def test_workbooks(tmp_path):
    day = datetime.datetime(2024, 1, 5)
    run = [["Run 7"], [], [None, "day", "v"], [None, None, "mV"], *([None, day, v] for v in LONGER)]
    path = workbook(tmp_path / "a.xlsx", Notes=[["by Tuesday"]], Run=run)
    table = read_signals(path)
    assert (table.values[:, 0].tolist(), table.names, table.part) == (LONGER, ["v"], "sheet Run")
    assert read_samples(path, 3).tolist() == LONGER
    workbook(path, Run=run, Other=[[], [1.234], [5], ["2.5"]])
    with pytest.raises(ValueError, match="`sheet` to one of its sheets: 'Sheet', 'Run', 'Other'"):
        read_samples(path)
    for sheet in ("other", 3):
        assert read_samples(path, sheet=sheet).tolist() == [1.234, 5, 2.5]
    pd.DataFrame(MATRIX).to_excel(path)
    assert (read_matrix(path) == MATRIX).all()


@pytest.mark.parametrize("heading", [[], ["v"]])
@pytest.mark.parametrize("margin", [[], [None]])
@pytest.mark.parametrize("place", range(4))
def test_an_error_in_a_column_of_a_sheet_is_not_passed_over(tmp_path, heading, margin, place):
    cells = [*heading, *VALUES[:place], "#DIV/0!", *VALUES[place:]]
    path = workbook(tmp_path / "a.xlsx", Run=[[*margin, cell] for cell in cells])
    for skip in (None, True):
        with pytest.raises(ValueError, match=f"line {len(heading) + place + 1} has '#DIV/0!'"):
            read_samples(path, skip_blank_lines=skip)


@pytest.mark.parametrize("above", [[], [list("abcdef")], [["Atoms"]], [["Atoms"], []]])
@pytest.mark.parametrize(("axis", "place"), [(0, 0), (0, 2), (0, 3), (1, 0), (1, 2), (1, 5)])
def test_a_row_or_an_atom_of_errors_is_not_passed_over(tmp_path, above, axis, place):
    cells = MATRIX.astype(object)
    cells.swapaxes(0, axis)[place] = "#N/A"
    with pytest.raises(ValueError, match="'#N/A'"):
        read_matrix(workbook(tmp_path / "a.xlsx", Run=above + cells.tolist()))


@pytest.mark.parametrize("width", [1, 2])
def test_an_empty_row_among_a_sheets_values_is_passed_over_only_on_request(tmp_path, width):
    table = [[v] * width for v in LONGER]
    path = workbook(tmp_path / "a.xlsx", Run=[*table[:5], [], *table[5:]])
    with pytest.raises(ValueError, match=r"line 6 has nothing.*`skip_blank_lines"):
        read_samples(path, 1)
    assert read_samples(path, 1, skip_blank_lines=True).tolist() == LONGER


def test_a_sheets_name_keeps_its_spelling(tmp_path):
    path = workbook(tmp_path / "a.xlsx", **{"03": [[1.5]], "1.10": [[2.5]], "1.1": [[3.5]]})
    assert [read_samples(path, sheet=name)[0] for name in ("03", "1.10", 4)] == [1.5, 2.5, 3.5]
    for name, message in (("02", "set `sheet` to"), (3, "may mean the name '03'")):
        with pytest.raises(ValueError, match=message):
            read_samples(path, sheet=name)


def with_results(path, result, is_computed=False):
    """Store a result with each formula: 0 as XlsxWriter does, or as a spreadsheet program does."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            text = text.replace("<v />", "<v/>").replace("<v></v>", "<v/>")
            text = text.replace('fullCalcOnLoad="1"', "") if is_computed else text
            archive.writestr(name, text.replace("<v/>", f"<v>{result}</v>"))


@pytest.mark.parametrize("result", ["", 0])
@pytest.mark.parametrize(
    ("table", "column"),
    [
        ([["v"], *([v] for v in LONGER), ["=A2"]], None),
        ([["v", "w"], *([v, "=A2"] for v in LONGER)], "all"),
        ([[v, "=A2"] for v in LONGER], 2),
        ([["=RAND()"]] * 5, None),
    ],
)
def test_formulas_that_were_never_computed_are_refused(tmp_path, table, column, result):
    with_results(path := workbook(tmp_path / "a.xlsx", Notes=[["a"]], Run=table), result)
    for skip in (None, True):
        with pytest.raises(ValueError, match="never computed"):
            read_samples(path, column, skip_blank_lines=skip)


def test_computed_formulas_and_their_neighbours_are_read(tmp_path):
    table = [["v", "w"], *([v, "=A2-A2"] for v in LONGER)]
    path = workbook(tmp_path / "a.xlsx", Run=table)
    assert read_samples(path, "v").tolist() == LONGER
    for result, is_computed in ((0, True), (7, False)):
        with_results(workbook(path, Run=table), result, is_computed)
        assert read_samples(path, "w").tolist() == [result] * len(LONGER)


def test_a_sheets_numbers_are_never_grouped_thousands(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Run=[[1.014], [980], [2.125]])
    assert read_samples(path).tolist() == [1.014, 980, 2.125]


def test_spacing_in_a_sheet_is_not_a_missing_value(tmp_path):
    labelled = [[f"r{i}", None, v, -v] for i, v in enumerate(LONGER)]
    table = [["site", None, "a", "b"], [], *labelled[:5], [], *labelled[5:]]
    path = workbook(tmp_path / "a.xlsx", Run=table)
    assert read_matrix(path)[:, 0].tolist() == LONGER
    workbook(path, Run=[["Atoms"], [], *([None, *row] for row in MATRIX)])
    assert (read_matrix(path) == MATRIX).all()
    workbook(path, Run=[[*row[:2], None, *row[2:]] for row in MATRIX])
    assert (read_matrix(path) == MATRIX).all()
    workbook(path, Run=[["v"], *(row for v in LONGER for row in ([], [v]))])
    assert read_samples(path).tolist() == LONGER


@pytest.mark.parametrize(
    "keys",
    [
        {"colunm": "a"},
        {"column": 1.5},
        {"column": 0},
        {"column": []},
        {"column": [1, 1]},
        {"column": True},
        {"transpose": "yes"},
        {"header": "yes"},
        {"skip_lines": -1},
        {"skip_footer": True},
        {"row_labels": "a"},
        {"delimiter": ":"},
        {"decimal": 1},
        {"encoding": "klingon"},
        {"variable": "x"},
        {"sheet": 1},
        {"wrapped": True, "transpose": True},
        {"atoms": "diagonal"},
    ],
)
def test_bad_keys(saved, keys):
    for read in (read_samples, read_matrix):
        with pytest.raises(ValueError, match=next(iter(keys))):
            read(saved(rows("{v}")), **keys)


def test_a_key_of_two_kinds_is_explained_without_jargon(saved):
    with pytest.raises(ValueError, match=r"^row_labels: .*; row_labels: must be a whole number"):
        read_samples(saved(rows("{v}")), row_labels="a")


def test_settings_may_give_keys_as_text():
    keys = SampleKeys(column=["a", 2], transpose="true", row_labels="2", header="null")
    assert (keys.column, keys.file_keys()) == (["a", "2"], {"transpose": True, "row_labels": 2})


def test_numpy_integers_are_numbers(saved):
    assert read_samples(saved(rows("{w},{v}")), np.int64(2)).tolist() == LONGER


def test_bad_paths(tmp_path):
    for path in (None, 3, tmp_path, tmp_path / "absent.csv", tmp_path / "absent.mat"):
        with pytest.raises(ValueError, match=r"a path is needed|cannot be read"):
            read_samples(path)
