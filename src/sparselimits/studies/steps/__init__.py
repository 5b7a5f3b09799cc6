"""The steps of a study, after the general `read` and `simulate`. pipeline/steps has those."""
