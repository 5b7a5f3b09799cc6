"""The frames and signals that a dictionary study hands from its reading step to its tables."""

from sparselimits.studies.reading.records import ArrayRecord, FloatsField


class Frames(ArrayRecord):
    dictionary: FloatsField  # N × M, with atoms of unit norm
    random: FloatsField  # a random frame of the same size
    signals: FloatsField | None  # the user's, as rows of unit norm

    def by_name(self) -> dict[str, FloatsField]:
        """The two frames, by the names that the tables give them."""
        return {"dictionary": self.dictionary, "random": self.random}
