"""One file for each figure, with `plot(table) -> Figure` and the `COLUMNS` that it needs.

A plot computes no result, and names no colour or size of its own. It takes its page from `layout`,
its curves from `marks` and their looks from `style`. `render` runs it under a style sheet.
"""
