"""The figures that only studies have."""
