"""Blank lines, empty rows and columns, and other missing values in text."""

import pytest
from typed_values import LONGER, VALUES

from sparselimits.readers import read_columns, read_matrix, read_samples


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("v\n1.5\n\n-20\n0.003\n", 3),
        ("v\r\n1.5\r\n-20\r\n  \r\n0.003\r\n", 4),
        ("v\n1.5\n\n-20\n\n\n\n0.003\n", 6),
        ("v\n1.5\n\n\n-20\n\n\n0.003\n", 3),
        ('v\n1.5\n""\n-20\n0.003\n', 3),
        ("v,\n1.5,\n\n-20,\n0.003,\n", 3),
        ("w,v\n7,1.5\n,\n2,-20\n4,0.003\n", 3),
        ("t\tv\n1\t1.5\n\t\n3\t-20\n4\t0.003\n", 3),
    ],
)
def test_a_gap_is_passed_over_only_on_request(saved, content, line):
    with pytest.raises(ValueError, match=f"line {line} has nothing.*`skip_blank_lines: true`"):
        read_samples(saved(content), "v")
    assert read_samples(saved(content), "v", skip_blank_lines=True).tolist() == VALUES


@pytest.mark.parametrize(
    "content",
    [
        "\n\nv\n\n1.5\n-20\n0.003\n\n\n",
        "v\n\n1.5\n\n-20\n\n0.003\n\n",
        "v\r\r\n1.5\r\r\n-20\r\r\n0.003\r\r\n",
        "w,v\n7,1.5\n\n2,-20\n4,0.003\n,\n",
        "day,v\nMon,1.5\n,\nTue,-20\nWed,0.003\n",
        "t,v\n1,1.5\n,\n2,-20\n3,0.003\n",
    ],
)
def test_spacing_is_not_a_missing_value(saved, content):
    assert read_samples(saved(content), "v").tolist() == VALUES


@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_a_gap_far_down_is_found(saved, end):
    with pytest.raises(ValueError, match="may be a missing value"):
        read_samples(saved(end.join(map(str, [*LONGER * 100, "", *LONGER]))))


@pytest.mark.parametrize("error", ["#N/A", "#NV", "#N/D", "#Н/Д", "#WERT!", "Err:502"])
@pytest.mark.parametrize("heading", ["", "v\n"])
def test_a_spreadsheets_error_is_neither_a_heading_nor_a_comment(saved, heading, error):
    with pytest.raises(ValueError, match=f"has '{error}'"):
        read_samples(saved(f"{heading}{error}\n1.5\n-20\n0.003\n"))


@pytest.mark.parametrize("comment", ["#", "####", "#m/s", "#Careful! Run 2", "#TIME"])
def test_a_comment_is_no_error(saved, comment):
    assert read_samples(saved(f"{comment}\n1.5\n-20\n0.003\n")).tolist() == VALUES


@pytest.mark.parametrize("cell", ["", "ERR"])
@pytest.mark.parametrize(("count", "keys"), [(1, {}), (2, {"column": 1, "transpose": True})])
def test_a_signal_in_a_row_has_no_gaps(saved, cell, count, keys):
    path = saved(f"1.5,{cell},-20,0.003\n" * count)
    with pytest.raises(ValueError, match=r"line 1 has .* in column 2"):
        read_samples(path, **keys)
    if not cell:
        assert read_samples(path, skip_blank_lines=True, **keys).tolist() == VALUES


def test_an_empty_column_is_missing_only_if_it_has_a_heading(saved):
    body, matrix = "1.5,,2\n-20,,0.5\n0.003,,7\n", [[1.5, 2], [-20, 0.5], [0.003, 7]]
    assert read_matrix(saved("a,,c\n" + body)).tolist() == matrix
    with pytest.raises(ValueError, match=r"nothing .* in column 2 \(b\).*`skip_blank_lines"):
        read_matrix(saved("a,b,c\n" + body))
    assert read_matrix(saved("a,b,c\n" + body), skip_blank_lines=True).tolist() == matrix


def test_an_empty_last_column_is_a_missing_atom_but_no_signal(saved):
    path = saved("a,b,c\n1.5,2,\n-20,0.5,\n0.003,7,\n")
    assert read_columns(path, "all").shape == (3, 2)
    with pytest.raises(ValueError, match=r"nothing .* in column 3 \(c\)"):
        read_matrix(path)
