"""The tables behind the figures that go beyond the documents."""
