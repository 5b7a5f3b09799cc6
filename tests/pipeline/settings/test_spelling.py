"""Names that YAML takes for numbers."""

import pytest
import yaml

from sparselimits.pipeline.settings.spelling import as_written
from sparselimits.project import SettingsError, load_settings


@pytest.fixture
def read(saved):
    def as_snakemake_does(text, section=None):
        config = yaml.safe_load(text)
        return as_written(config[section] if section else config, [saved(text, name="my.yaml")])

    return as_snakemake_does


@pytest.mark.parametrize("name", ["010", "007", "1_1", "1.10", "0x1F", "12:30", "+3", "1.0e+3"])
def test_a_value_keeps_its_spelling(read, name):
    found = read(f"studies: {{a: {{column: {name}}}, b: {{column: [8, {name}, 1.1]}}}}")
    assert found == {"studies": {"a": {"column": name}, "b": {"column": [8, name, 1.1]}}}


@pytest.mark.parametrize(("name", "read_as"), [("012", 10), ("1.10", 1.1), ("1_1", 11)])
def test_a_key_that_may_have_merged_with_another_needs_quotes(read, name, read_as):
    text = f"studies:\n  {read_as}: {{prior: laplace}}\n  {name}: {{prior: laplace}}"
    with pytest.raises(SettingsError, match=f"line 3: YAML reads the name {name} as {read_as}, so"):
        read(text)
    quoted = load_settings(read(text.replace(f" {name}:", f" '{name}':")))
    assert list(quoted.studies) == [str(read_as), name]


def test_numbers_stay_the_numbers_that_were_written(read):
    settings = load_settings(read("{seed: 010, effort: 0.50, paper: {fig1: {trials: 1_000}}}"))
    assert (settings.seed, settings.effort, settings.paper.fig1.trials) == (10, 0.5, 500)


def test_anchors_and_a_host_workflows_section_are_followed(read):
    text = "theirs: {012: x}\nbase: &b {column: 010}\nours: {studies: {a: {<<: *b}, c: *b}}"
    assert read(text, "ours") == {"studies": {"a": {"column": "010"}, "c": {"column": "010"}}}


def test_a_value_that_a_later_one_replaced_stays_replaced(saved):
    assert as_written({"column": 3}, [saved("column: 010", name="my.yaml")]) == {"column": 3}
