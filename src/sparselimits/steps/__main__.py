"""python -m sparselimits.steps STEP [--OPTION VALUE …]"""

import argparse
import faulthandler
import gc
import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import get_args, get_origin


def call(step: Callable[..., None], words: list[str]) -> None:
    """Call `step` with a command line's words, in which each of its parameters is an option.

    A parameter that holds settings takes two words, the class of the settings and their JSON.
    """
    parser = argparse.ArgumentParser(description=step.__doc__)
    settings = []
    for name, parameter in inspect.signature(step).parameters.items():
        option, kind = f"--{name}", parameter.annotation
        if get_origin(kind) is list:
            parser.add_argument(option, type=get_args(kind)[0], nargs="*", default=[])
        elif hasattr(kind, "model_validate_json"):
            parser.add_argument(option, nargs=2, metavar=("CLASS", "JSON"), required=True)
            settings.append(name)
        else:
            parser.add_argument(option, type=kind, required=True)
    arguments = vars(parser.parse_args(words))
    for name in settings:
        model, text = arguments[name]
        arguments[name] = resolve_name(model).model_validate_json(text)
    step(**arguments)


def main() -> None:
    # If compiled code crashes, such as a user's decoder, the log then says where.
    faulthandler.enable()
    # Imports make many objects and no garbage, so collecting during them only slows the start.
    gc.disable()
    try:
        step = import_module(f"sparselimits.steps.{sys.argv[1]}")
        gc.freeze()
        gc.set_threshold(200_000)
        gc.enable()
        call(step.main, sys.argv[2:])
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
