"""The figures that go beyond the documents."""
