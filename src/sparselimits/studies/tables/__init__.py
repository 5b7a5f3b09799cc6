"""The table behind each figure of a study. The module's name is that of the figure."""
