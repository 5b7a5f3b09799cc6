"""This project's settings: the replication's figures, and the user's studies."""

from pydantic import Field

from sparselimits import pipeline
from sparselimits.pipeline.experiment import Figure, Source
from sparselimits.pipeline.settings.errors import SettingsError as SettingsError
from sparselimits.replication.packings import Packings, PackingSearch
from sparselimits.studies.kinds.choice import Studies
from sparselimits.studies.kinds.protocol import Shared


class Settings(pipeline.Settings):
    package = "sparselimits.replication"
    on_request = ("extensions",)
    unrelated = (*pipeline.Settings.unrelated, "studies")
    libraries = (*pipeline.Settings.libraries, "numba", "cvxpy", "pywavelets", "scikit-image")

    packings: PackingSearch
    studies: Studies = Field(default={})

    def source_of(self, figure: Figure) -> Source | None:
        if isinstance(source := figure.source(), Packings):
            return source.model_copy(update={"folders": self.packings.own_folders()})
        return source

    def other_pages(self) -> list[str]:
        return [f"studies/{name}" for name in self.studies]

    def figures_of_study(self, name: str) -> dict[str, Figure]:
        """The figures of one study, by their paths, such as studies/speech/decoders."""
        study, kappa0 = self.studies[name], dict(self.figures()["paper/fig5"])["kappa0"]
        try:
            figures = study.figures(Shared(self.effort, kappa0))
            study.files()
        except (ValueError, OSError) as error:
            raise SettingsError([f"studies.{name}: {error}"]) from None
        return {f"studies/{name}/{key}": figure for key, figure in figures.items()}


load_settings = Settings.load
