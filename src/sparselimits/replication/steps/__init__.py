"""The steps that only this replication has. pipeline/steps says what a step is."""
