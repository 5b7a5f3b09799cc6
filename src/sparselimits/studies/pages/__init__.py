"""What shows a study to its reader."""
