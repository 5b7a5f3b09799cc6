"""Blank lines and empty rows in text."""

import pytest
from typed_values import LONGER, VALUES

from sparselimits.readers import read_samples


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
