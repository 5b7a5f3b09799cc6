"""The files that the project itself keeps: where they are, and how they are read and written."""
