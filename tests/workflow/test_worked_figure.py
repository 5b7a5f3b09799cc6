"""The figure and the claim that docs/developing.md adds, copied from the page as a user would."""

import re

import numpy as np
from reference import ROOT
from scipy.stats import norm

PAGE = (ROOT / "docs/developing.md").read_text()


def donoho_tanner(delta):
    """The limit of k/m, from Donoho, Maleki and Montanari, PNAS 106, 2009."""
    z = np.linspace(0.01, 5, 5000)
    risk = (1 + z**2) * norm.cdf(-z) - z * norm.pdf(z)
    return np.max((1 - 2 * risk / delta) / (1 + z**2 - 2 * risk))


def test_the_transition_is_drawn_kept_and_judged(project):
    (entry,) = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    experiment, plot, claim = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    config = project / "config.yaml"
    config.write_text(re.sub(r"\nextensions:.*\n", rf"\g<0>{entry}", config.read_text()))
    paths = re.findall(r"`(src/[\w/]+/transition.py)`", PAGE)
    for path, code in zip(paths, (experiment, plot), strict=True):
        (project / path).write_text(code)
    with (project / "src/sparselimits/replication/claims/ours.py").open("a") as file:
        file.write(claim)

    for command in re.findall(r"^snakemake (.*transition.*)", PAGE, re.MULTILINE):
        project.run(*command.split())
    assert (project / "figures/gallery/transition.png").exists()
    table = project.table("gallery/tables/extensions/transition")
    assert table.success.iloc[[0, -1]].tolist() == [1, 0]
    # The area under a falling step is the place of the step.
    assert abs(table.success.mean() - donoho_tanner(0.5)) < 0.02

    said = project.run("verify")
    assert "claims: agrees within 1e-9\n  ours-transition is new" in said
    project.run("figures/index.html")
    found = project.table("claims").set_index("id").loc["ours-transition"]
    assert (found.document, found.trials) == ("ours", 200)
    assert "ℓ¹ usually recovers 0.3 m" in (project / "figures/index.html").read_text()
