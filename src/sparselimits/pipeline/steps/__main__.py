"""python -m sparselimits.pipeline.steps RECIPE [--OPTION VALUE …]"""

import argparse
import faulthandler
import gc
import inspect
import json
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import get_args, get_origin

from sparselimits.pipeline.recipes.recipe import LAST, Recipe
from sparselimits.pipeline.steps import RECIPE
from sparselimits.pipeline.storage.atomic import atomically


def start(path: Path) -> Recipe:
    """Read a recipe, and make it the job's only one.

    The job's earlier output has gone. So going back to earlier settings must write their recipe
    anew, as a file that is newer than the output to come.
    """
    RECIPE.set(recipe := Recipe.read(path))
    for other in set(path.parent.glob("*.json")) - {path}:
        other.unlink(missing_ok=True)
    with atomically([path.with_name(LAST)]) as (draft,):
        draft.write_bytes(path.read_bytes())
    return recipe


def prepared(recipe: Recipe, words: list[str]) -> Callable[[], None]:
    """The recipe's step, with its arguments and with the options among a command line's words."""
    step = import_module(recipe.step).main
    arguments = json.loads(json.dumps(recipe.arguments), object_hook=_decoded)
    parser = argparse.ArgumentParser(description=step.__doc__)
    for name, parameter in inspect.signature(step).parameters.items():
        if name in arguments:
            continue
        if get_origin(kind := parameter.annotation) is list:
            parser.add_argument(f"--{name}", type=get_args(kind)[0], nargs="*", default=[])
        else:
            parser.add_argument(f"--{name}", type=kind, required=True)
    return partial(step, **arguments, **vars(parser.parse_args(words)))


def _decoded(found: dict[str, object]) -> object:
    """The `Section` that `Section.encoded` gave this for. Anything else stays as it is."""
    if found.keys() != {"@class", "json"}:
        return found
    return resolve_name(str(found["@class"])).model_validate_json(found["json"])


def main() -> None:
    # If compiled code crashes, such as the user's own, the log then says where.
    faulthandler.enable()
    # Imports make many objects and no garbage, so collecting during them only slows the start.
    gc.disable()
    try:
        step = prepared(start(Path(sys.argv[1])), sys.argv[2:])
        gc.freeze()
        gc.set_threshold(200_000)
        gc.enable()
        step()
    except (ValueError, ArithmeticError, OSError) as error:
        if os.environ.get("SPARSELIMITS_TRACEBACK"):
            raise
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    # The last collection, at exit, need not walk the libraries that the step imported late.
    gc.freeze()


if __name__ == "__main__":
    main()
