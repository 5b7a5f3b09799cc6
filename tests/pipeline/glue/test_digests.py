import pytest

from sparselimits.pipeline.glue import digests
from sparselimits.pipeline.storage.digests import files_digest

FIG6 = "sparselimits.replication.experiments.paper.fig6"


@pytest.mark.parametrize(("library", "matters"), [("scipy", True), ("matplotlib", False)])
def test_a_librarys_version_counts_where_it_is_imported(monkeypatch, library, matters):
    before = digests.code_digest.__wrapped__(FIG6)
    installed = digests.library_version
    monkeypatch.setattr(
        digests, "library_version", lambda name: "99" if name == library else installed(name)
    )
    assert (digests.code_digest.__wrapped__(FIG6) != before) == matters


def test_imports_are_followed_into_functions_and_lazy_packages():
    assert "cvxpy" in digests.modules_reached("sparselimits.compressibility.reference")
    reached = digests.modules_reached("sparselimits.denoising.coherence")
    assert "sparselimits.denoising.frames" in reached
    assert "sparselimits.denoising.search" not in reached


def test_every_library_that_a_step_can_import_has_a_version():
    steps = [
        f"sparselimits.pipeline.steps.{path.stem}" for path in digests.PACKAGE.glob("steps/*.py")
    ]
    versions = digests.library_versions(digests.modules_reached(*steps, "sparselimits.project"))
    assert {"numpy", "pywavelets", "pillow"} <= versions.keys()
    assert "not installed" not in versions.values()


def test_files_count_by_name_content_and_order_and_not_by_folder(tmp_path):
    def saved(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    a, b = saved("a", "x"), saved("b", "y")
    assert files_digest([a, b]) == files_digest([saved("copy/a", "x"), b])
    others = [[b, a], [saved("c", "x"), b], [saved("edited/a", "z"), b], [tmp_path / "gone/a", b]]
    assert files_digest([a, b]) not in map(files_digest, others)
