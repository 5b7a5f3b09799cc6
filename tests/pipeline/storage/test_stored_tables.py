"""What each release stored still opens. Never edit the files in data/format*."""

import pytest
import yaml
from project import table_of
from reference import DATA

import sparselimits
from sparselimits.pipeline.verification.record import Record
from sparselimits.project import load_settings


def test_format_1s_one_tail_exponent_is_still_a_setting_of_the_decoders():
    settings = yaml.safe_load((DATA / "format1/config.yaml").read_text())
    settings["extensions"]["decoders"] |= {"N": 32, "trials": 2}
    table = table_of(load_settings(settings).extensions.decoders)
    assert set(table.prior) == {"Laplace", "Pareto, s = 4"}


@pytest.mark.parametrize("stored", ["format2", "format3"])
def test_the_record_of_the_tables_is_read(stored):
    record = Record.model_validate_json((DATA / stored / "tables/settings.json").read_bytes())
    assert len(record.tables) == 19
    assert record.draws_of("paper/fig1") == (0, record.generator)


@pytest.mark.parametrize(
    "path",
    sorted(DATA.glob("format*/tables/*/*.csv")),
    ids=lambda path: f"{path.parents[2].name}-{path.stem}",
)
def test_a_stored_table_is_drawn(path):
    figure = sparselimits.figure(f"{path.parent.name}/{path.stem}", table=path)
    assert any(axes.lines or axes.patches or axes.texts for axes in figure.axes)
