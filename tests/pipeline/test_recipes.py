"""What a recipe notices, what it ignores, and what it tells the user."""

import contextvars
import json
import sys
from pathlib import Path

import pytest
from project import experiment

from sparselimits.pipeline.recipes import imports
from sparselimits.pipeline.recipes.imports import Crawler
from sparselimits.pipeline.recipes.planning import Planner
from sparselimits.pipeline.recipes.recipe import Recipe
from sparselimits.pipeline.steps import publishing
from sparselimits.pipeline.steps.__main__ import prepared, start
from sparselimits.pipeline.storage.locations import PACKAGE, TABLES

SOURCE = '''"""A module."""\ndef f(x):\n    """Doubles."""\n    return 2 * x  # twice\n'''
STEP = "pipeline.steps.aggregate"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def planned(**keys):
    """The recipe of a new run, and what that run says."""
    said = []
    return Planner(Path, said.append).recipe(STEP, "a/b", **keys), said


def as_a_job(path, work=lambda recipe: None):
    return contextvars.copy_context().run(lambda: work(start(path)))


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("twice", "two times", False),
        ('    """Doubles."""\n', "\n\n", False),
        ("A module", "Another", False),
        ("2 * x", "(\n2*x)", False),
        ("2 * x", "3 * x", True),
        ("2 * x", "'text'", True),
        ("2 * x", "2 *", True),
    ],
)
@pytest.mark.parametrize("memo", [None, Path("memo")])
def test_only_code_counts_in_a_source_file(old, new, matters, memo):
    digests = []
    for text in (SOURCE, SOURCE.replace(old, new)):
        Path("a.py").write_text(text)
        digests.append(Crawler(memo).digest_of(Path("a.py")))
    assert (digests[0] != digests[1]) == matters


def test_imports_are_followed_into_functions_and_lazy_packages():
    assert "cvxpy" in dict(Crawler().imported_by(["sparselimits.compressibility.reference"])[1])
    files, libraries = Crawler().imported_by(["sparselimits.denoising.coherence"])
    assert PACKAGE / "denoising/frames.py" in files
    assert PACKAGE / "denoising/search.py" not in files
    assert "matplotlib" not in dict(libraries)
    assert (
        PACKAGE / "pipeline/montecarlo.py"
        in Crawler().imported_by(["sparselimits.pipeline.Case"])[0]
    )


def test_every_library_that_a_step_can_import_has_its_version():
    steps = [f"sparselimits.{it.parts[-3]}.steps.{it.stem}" for it in PACKAGE.glob("*/steps/*.py")]
    versions = dict(Crawler().imported_by([*steps, "sparselimits.project"]).libraries)
    assert {"numpy", "pywavelets", "pillow"} <= versions.keys()
    assert versions["numpy"] == sys.modules["numpy"].__version__
    assert "not installed" not in versions.values()


def test_a_new_run_says_what_has_changed_since_the_last_job(monkeypatch):
    def run(N, M, text):
        Path("data").write_text(text)
        return planned(settings={"N": N, "sizes": [{"M": 1}, {"M": M}]}, files=[Path("data")])

    first, said = run(4, 2, "old")
    assert said == []
    as_a_job(first)
    assert run(4, 2, "old") == (first, [])
    assert run(5, 2, "old")[1] == ["a/b: N is 5, and was 4"]  # This one is only planned.
    monkeypatch.setattr(imports, "_installed", lambda top, folder: (top, "99"))
    other, said = run(4, 3, "new")
    assert other != first
    assert said[:2] == ["a/b: sizes.1.M is 3, and was 2", "data has changed"]
    assert f"the library numpy is 99, and was {sys.modules['numpy'].__version__}" in said


def test_going_back_to_earlier_settings_gives_a_recipe_that_snakemake_has_not_seen():
    first, _ = planned(effort=1)
    content = first.read_bytes()
    assert planned(effort=1)[0].read_bytes() == content
    as_a_job(planned(effort=2)[0])
    assert not first.exists()
    assert planned(effort=1)[0] == first
    assert first.read_bytes() != content


def test_a_step_takes_its_arguments_from_the_recipe_and_its_files_from_the_command():
    path, _ = planned(figure=experiment("paper/fig5"), effort=1)
    assert any(name.endswith("paper/fig5.py") for name in Recipe.read(path).source)
    as_a_job(path, lambda recipe: prepared(recipe, ["--data", "--shards", "--table", "t.csv"])())
    assert Path("t.csv").read_bytes() == (TABLES / "paper/fig5.csv").read_bytes()
    assert str(Path.cwd()) not in json.dumps(json.loads(path.read_bytes()))


@pytest.mark.parametrize("when", ["before", "during", "joins"])
def test_a_result_from_a_file_that_changed_is_dropped(when):
    """A change before the work counts even if it is undone, as the step may have read it."""
    data, listed = Path("data"), []
    data.write_text("planned")
    path, _ = planned(files=[] if when == "joins" else [data])
    data.write_text("edited" if when == "before" else "planned")

    def work(_):
        with publishing([Path("a")], lambda: listed) as (draft,):
            draft.write_text("new")
            data.write_text("edited" if when == "during" else "planned")
            listed.append(data)

    with pytest.raises(ValueError, match="data changed during the run"):
        as_a_job(path, work)
    assert not Path("a").exists()
