"""`sparselimits ARGS`: the packaged workflow, in the current folder, with Snakemake's own ARGS."""

import sys
from pathlib import Path

from sparselimits.storage.locations import ROOT

_TARGETS = ("all", "studies", "extensions", "packings")


def snakemake_arguments(arguments: list[str]) -> list[str]:
    """Snakemake reads `--configfile my.yaml studies` as two files, so such targets go first."""
    targets: list[str] = []
    rest: list[str] = []
    option = ""
    for index, word in enumerate(arguments):
        option = word if word.startswith("-") else option
        listed = option in ("--configfile", "--configfiles", "--config", "-C")
        is_target = word in _TARGETS or word.startswith("figures/")
        (targets if listed and is_target and arguments[index - 1] != option else rest).append(word)
    if "--profile" in rest[:-1]:
        place = rest.index("--profile") + 1
        bundled = ROOT / "profiles" / Path(rest[place]).name
        if bundled.is_dir() and not Path(rest[place]).exists():  # the user's own comes first
            rest[place] = str(bundled)
    return ["--snakefile", str(ROOT / "Snakefile"), *targets, *rest]


def main() -> None:
    from snakemake.cli import main as snakemake

    snakemake(snakemake_arguments(sys.argv[1:]))
