"""What any paper needs."""
