"""The tables behind the paper's figures."""
