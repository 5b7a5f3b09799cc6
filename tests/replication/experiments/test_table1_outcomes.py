"""The outcome that the paper's Table 1 gives for each example."""

from project import experiment, table_of


def test_table1_tells_a_tie_from_a_win():
    examples = [{"name": "break_even"}, {"name": "power_tail", "tau": 1, "s": 4}, "laplace"]
    assert list(table_of(experiment("paper/table1", examples=examples)).outcome) == [
        "the oracle only ties, at every δ",
        "the oracle wins at every δ",
        "least squares wins for δ < 0.149",
    ]
