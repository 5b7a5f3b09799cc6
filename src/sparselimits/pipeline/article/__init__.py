"""What a LaTeX manuscript takes from a run: its numbers, its captions and its ledger."""
