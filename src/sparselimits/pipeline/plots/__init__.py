"""The figures. Each has a module with a function `plot(table) -> Figure`.

The module's `COLUMNS` lists the columns that the table must have. A plot only draws its table, and
computes no result. It also names no colour or size of its own, so that it suits any style sheet:
`layout` gives it a page, `marks` draws its curves, and `style` says how they look.
`render.draw` runs a plot under a style sheet.
"""
