"""python -m sparselimits.steps STEP [--OPTION VALUE …]"""

import argparse
import atexit
import gc
import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import get_args, get_origin

_RUN_USERS_CODE = ("read_study", "simulate")  # which may leave files for Python to close


def call(step: Callable[..., None], words: list[str]) -> None:
    """Each parameter is an option. One that holds settings takes their class and their JSON."""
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
    # Imports make many objects and no garbage, so collecting often only slows the start.
    gc.set_threshold(200_000)
    gc.disable()
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"  # it would search every installed package for them
    try:
        step = import_module(f"sparselimits.steps.{sys.argv[1]}")
        gc.freeze()  # or the first collection walks all that was imported
        gc.enable()
        call(step.main, sys.argv[2:])
    except (ValueError, ArithmeticError, OSError) as error:
        if os.environ.get("SPARSELIMITS_TRACEBACK"):
            raise
        sys.exit(f"Error in {os.environ.get('SPARSELIMITS_JOB', sys.argv[1])}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    # Collecting and tearing down what was imported would be a fifth of a short job.
    gc.freeze()
    if sys.argv[1] not in _RUN_USERS_CODE:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(0)


if __name__ == "__main__":
    main()
