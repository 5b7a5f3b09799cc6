"""Carry out one step: python -m sparselimits.pipeline.job RECIPE --inputs … --outputs …"""

import argparse
import gc
import json
import os
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from sparselimits.storage.atomic import atomically, remove_drafts


@dataclass(frozen=True)
class Job:
    module_name: str
    settings: dict[str, Any]  # the module's arguments
    options: dict[str, Any]  # the action's own
    inputs: list[Path]
    outputs: list[Path]
    shard: tuple[int, int]

    @property
    def module(self) -> Any:
        return import_module(f"sparselimits.{self.module_name}")

    def input(self, suffix: str) -> list[Path]:
        return [path for path in self.inputs if path.name.endswith(suffix)]

    def arguments(self) -> dict[str, Any]:
        """The settings, with the prepared arrays as `data` if the step has any."""
        import numpy as np

        prepared = self.input("data.npz")
        return self.settings | ({"data": dict(np.load(prepared[0]))} if prepared else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", type=Path)
    parser.add_argument("--inputs", nargs="*", type=Path, default=[])
    parser.add_argument("--outputs", nargs="+", type=Path, required=True)
    parser.add_argument("--shard", nargs=2, type=int, default=(1, 1))
    args = parser.parse_args()
    recipe, parent = json.loads(args.recipe.read_bytes()), os.getppid()
    # Imports make many objects and no garbage, so collecting often only slows the start.
    gc.set_threshold(200_000)
    module, function = recipe["action"].split(":")
    action = getattr(import_module(f"sparselimits.{module}"), function)
    for path in args.outputs:
        remove_drafts(path)
    try:
        with atomically(args.outputs) as drafts:
            given = (recipe[key] for key in ("module", "settings", "options"))
            action(Job(*given, args.inputs, drafts, args.shard))  # type: ignore[call-arg]
            if os.getppid() != parent:  # a later run may have other settings
                sys.exit("Snakemake has gone, so this result is dropped.")
    except (ValueError, ArithmeticError, OSError) as error:
        if os.environ.get("SPARSELIMITS_TRACEBACK"):
            raise
        sys.exit(f"\nError in {recipe['name']}: {error}\n")
    except KeyboardInterrupt:
        sys.exit(130)
    gc.freeze()  # spares the interpreter's last collections, a tenth of a short job


if __name__ == "__main__":
    main()
