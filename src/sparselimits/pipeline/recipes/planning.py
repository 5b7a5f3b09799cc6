"""Writing each job's recipe while Snakemake plans a run, and the command that runs a recipe."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from uuid import uuid4

from sparselimits.pipeline.experiment import Work
from sparselimits.pipeline.recipes.imports import Crawler
from sparselimits.pipeline.recipes.recipe import LAST, Recipe
from sparselimits.pipeline.settings.fields import Section
from sparselimits.pipeline.storage.atomic import atomically
from sparselimits.pipeline.storage.digests import digest
from sparselimits.pipeline.storage.locations import PACKAGE, RESOURCES, ROOT

_RUNNER = "sparselimits.pipeline.steps"
# The paths come from `environment_of_steps`, so moving a clone or its environment reruns nothing.
RUN = f'PYTHONPATH="$SPARSELIMITS_PATH" exec "$SPARSELIMITS_PYTHON" -P -m {_RUNNER}'
_FOLDER = Path("results/recipes")
_MOST_LINES = 20


def environment_of_steps() -> dict[str, str]:
    """The variables that make a step run with this Python and this very copy of the source."""
    search_path = filter(None, [str(PACKAGE.parent), os.getenv("PYTHONPATH")])
    return {
        "SPARSELIMITS_PYTHON": sys.executable,
        "SPARSELIMITS_PATH": os.pathsep.join(search_path),
    }


class Planner:
    """Writes the recipes of one run, and tells the user through `say` what has changed.

    `top` gives the folder that holds results/ and figures/, which a module's prefix moves. The
    paths that the methods take and return leave it out, as a rule's own paths do.
    """

    def __init__(self, top: Callable[[], Path], say: Callable[[str], None]) -> None:
        self._top, self._say = top, say
        self._said: set[str] = set()

    def recipe(
        self,
        step: str,
        name: str = "",
        *,
        settings: Mapping[str, object] = {},
        modules: Iterable[str] = (),
        files: Iterable[Path] = (),
        after: Iterable[str] = (),
        **arguments: object,
    ) -> Path:
        """Write a job's recipe unless it is there already, and return its path.

        Parameters
        ----------
        step
            The module of sparselimits whose `main` the job calls, such as "pipeline.steps.plot".
        name
            What tells this job from the others of that step, such as the name of its figure.
        settings
            The settings behind the job, as the user knows them.
        modules
            Modules that the step is told to import. Those of the `arguments` need not be listed.
        files
            The files that the step reads and that no rule makes. As inputs of the rule, they would
            be judged by their dates.
        after
            The inputs whose paths hold a digest. They may be older than the output, and yet new.
        **arguments
            Arguments of `main`, which are `Section`s or what JSON can hold. Its others are
            options of the command.
        """
        modules = [f"{_RUNNER}.__main__", f"sparselimits.{step}", *modules]
        files, libraries = list(files), dict[str, str]()

        def encoded(section: Section) -> dict[str, object]:
            modules.append(section.__module__)
            if isinstance(section, Work):
                own = section.own_code()
                files.extend(own.files)
                libraries.update(own.libraries)
            return section.encoded()

        try:
            arguments = json.loads(json.dumps(arguments, default=encoded))
        except ValueError as error:  # The user's code cannot be loaded.
            sys.exit(f"{name}: {error}")
        imported = self._crawler.imported_by(modules)
        digests = {path: self._crawler.digest_of(path) for path in (*imported.files, *files)}
        recipe = Recipe(
            step=f"sparselimits.{step}",
            arguments=arguments,
            settings=dict(settings),
            after=list(after),
            source={os.path.relpath(it, ROOT): digests[it] for it in digests if _is_ours(it)},
            files={_as_given(it): digests[it] for it in digests if not _is_ours(it)},
            libraries=libraries | dict(imported.libraries),
        )
        path = self.path(step, name, digest(recipe))
        self._write(recipe, self._top() / path)
        if last := self.last(step, name):
            self._tell(recipe.changes_since(last, name))
        return path

    def path(self, step: str, name: str, digest: str) -> Path:
        return _FOLDER / step.replace(".steps", "") / name / f"{digest}.json"

    def planned(self, step: str, name: str, digest: str) -> Recipe:
        """A recipe that the run has written, whatever has become of the settings since."""
        if not (path := self._top() / self.path(step, name, digest)).exists():
            sys.exit(f"{path} has gone since the run began, so run it again.")
        return Recipe.read(path)

    def last(self, step: str, name: str) -> Recipe | None:
        """The recipe with which this job last started."""
        path = (self._top() / self.path(step, name, "")).with_name(LAST)
        return Recipe.read(path) if path.exists() else None

    @cached_property
    def _memo(self) -> Path:
        return self._top() / _FOLDER / "parsed"

    @cached_property
    def _crawler(self) -> Crawler:
        return Crawler(self._memo)

    def _write(self, recipe: Recipe, path: Path) -> None:
        if not path.exists():
            whole = replace(recipe, memo=str(self._memo), id=uuid4().hex)
            with atomically([path]) as (draft,):
                draft.write_text(json.dumps(vars(whole), indent=1))

    def _tell(self, changes: Iterable[str]) -> None:
        for line in changes:
            if line not in self._said and len(self._said) <= _MOST_LINES:
                self._said.add(line)
                self._say(line if len(self._said) <= _MOST_LINES else "More has changed.")


def _is_ours(path: Path) -> bool:
    return path.is_relative_to(PACKAGE) or path.is_relative_to(RESOURCES)


def _as_given(path: Path) -> str:
    """The path from the working folder if it lies in there, so that the folder may be moved."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
