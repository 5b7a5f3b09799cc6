"""constraints.txt is in step with pyproject.toml and with the gallery."""

import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PIL import Image
from reference import ROOT

LINES = (ROOT / "constraints.txt").read_text().splitlines()
PINS = {canonicalize_name(line.partition("==")[0]): line.partition("==")[2] for line in LINES}


def test_each_line_is_only_a_name_and_a_version():
    assert [line for line in LINES if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []
    assert "sparselimits" not in PINS


def test_every_requirement_is_pinned_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    lines = [line for extra in extras.keys() - {"benchmarks"} for line in extras[extra]]
    for need in map(Requirement, project["dependencies"] + lines):
        if not need.marker or need.marker.evaluate({"sys_platform": "linux"}):
            pin = PINS.get(canonicalize_name(need.name))
            assert pin and need.specifier.contains(pin), f"refresh constraints.txt for {need}"


def test_the_pinned_matplotlib_drew_the_gallery():
    """With any other, CI could judge no picture."""
    pictures = sorted(ROOT.glob("figures/gallery/*.png"))
    assert pictures
    for path in pictures:
        with Image.open(path) as picture:
            versions = re.findall(r"\d[\w.]*", picture.info.get("Software", ""))
        assert versions[:1] == [PINS["matplotlib"]], f"redraw {path.name} with constraints.txt"
