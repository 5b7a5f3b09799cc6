"""`sparselimits ARGS`: the packaged workflow, in the current folder, with Snakemake's own ARGS."""

import argparse
import os
import sys
from pathlib import Path

from sparselimits import __version__
from sparselimits.pipeline.storage.locations import ROOT, SNAKEFILE

_TARGETS = {
    "all": "the figures, claims and page, and your studies (default)",
    "studies": "only your own priors, signals and dictionaries",
    "extensions": "three figures on questions left open",
    "verify": "fail if a table differs from the committed one",
    "verify_extensions": "the same for the extensions",
    "changes": "a page of what differs from the committed results",
    "packings": "search for better Grassmannian packings",
}
_TARGET_LINES = "\n".join(f"  {name:<18}{meaning}" for name, meaning in _TARGETS.items())
_HELP = f"""\
usage: sparselimits [TARGET ...] --cores N [--configfile FILE] [--config K=V]

Rebuild the figures of two studies of when sparsity helps, or ask their
questions of your own data. The results go to ./figures.

targets:
{_TARGET_LINES}
  figures/...       one file, as .pdf, .png, .svg, .eps or .csv

examples:
  sparselimits --cores 8                           then open figures/index.html
  sparselimits --cores 8 --config effort=0.01      a draft
  sparselimits figures/paper/fig1.svg --cores 8 --config style=column
  sparselimits studies --cores 8 --configfile my.yaml

Other options are Snakemake's: -n shows what would run and why, and --directory
chooses another folder. See snakemake --help. --version prints the version."""

# Each of these options takes every word up to the next option.
_LIST_OPTIONS = ("--configfile", "--configfiles", "--config", "-C")


def snakemake_arguments(arguments: list[str]) -> list[str]:
    """Snakemake reads `--configfile my.yaml studies` as two files, so such targets go first."""
    targets: list[str] = []
    rest: list[str] = []
    option = ""
    for word in arguments:
        option = word if word.startswith("-") else option
        is_later_item = option in _LIST_OPTIONS and option not in (word, *rest[-1:])
        if is_later_item and (word in _TARGETS or word.startswith("figures/")):
            targets.append(word)
        elif word.startswith("--profile="):
            rest += ["--profile", _profile(word.removeprefix("--profile="))]
        else:
            rest.append(_profile(word) if rest[-1:] == ["--profile"] else word)
    return ["--snakefile", str(SNAKEFILE), *targets, *rest]


def _profile(name: str) -> str:
    """The packaged profile of that name, unless Snakemake finds one of the user's or the site's."""
    from snakemake.cli import get_profile_dir

    packaged = ROOT / "profiles" / Path(name).name
    return str(packaged) if packaged.is_dir() and get_profile_dir(name) is None else name


def main() -> None:
    parser = argparse.ArgumentParser("sparselimits", add_help=False, allow_abbrev=False)
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("-v", "--version", action="store_true")
    parser.add_argument("-d", "--directory", type=Path, default=Path())
    ours, _ = parser.parse_known_args()
    if ours.help or ours.version:
        print(_HELP if ours.help else f"sparselimits {__version__}")
        return
    folder = ours.directory.absolute()
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    if not os.access(nearest, os.W_OK):
        sys.exit(f"{nearest} is read-only. Run in another folder, or name one with --directory.")

    from snakemake.cli import main as snakemake  # It is slow to import, and --help needs none.

    snakemake(snakemake_arguments(sys.argv[1:]))
