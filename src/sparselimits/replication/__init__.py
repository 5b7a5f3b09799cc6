"""The paper, the thesis and the extensions: each figure's table, plot, caption and claims."""
