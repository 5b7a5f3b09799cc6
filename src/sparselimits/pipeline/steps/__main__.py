"""python -m sparselimits.pipeline.steps STEP [--OPTION VALUE …]"""

import argparse
import faulthandler
import gc
import inspect
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, get_args, get_origin


def call(step: Callable[..., None], words: list[str]) -> None:
    """Call `step` with a command line's words, in which each of its parameters is an option.

    Settings take two words, their class and their JSON. A list of them takes two for each.
    """
    parser = argparse.ArgumentParser(description=step.__doc__)
    for name, parameter in inspect.signature(step).parameters.items():
        option, kind = f"--{name}", parameter.annotation
        if is_list := get_origin(kind) is list:
            (kind,) = get_args(kind)
        if hasattr(kind, "model_validate_json"):
            parser.add_argument(
                option, action=_Settings, nargs="*" if is_list else 2, required=True
            )
        elif is_list:
            parser.add_argument(option, type=kind, nargs="*", default=[])
        else:
            parser.add_argument(option, type=kind, required=True)
    step(**vars(parser.parse_args(words)))


class _Settings(argparse.Action):
    def __call__(self, parser: object, found: object, words: Any, option: object = None) -> None:
        pairs = zip(words[::2], words[1::2], strict=True)
        settings = [resolve_name(model).model_validate_json(text) for model, text in pairs]
        setattr(found, self.dest, settings if self.nargs == "*" else settings[0])


def main() -> None:
    # If compiled code crashes, such as a user's decoder, the log then says where.
    faulthandler.enable()
    # Imports make many objects and no garbage, so collecting during them only slows the start.
    gc.disable()
    try:
        step = import_module(f"sparselimits.pipeline.steps.{sys.argv[1]}")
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
