"""The tables behind the thesis's figures."""
