"""From a user's data to the windows and frames that the tables are made from.

`survey` runs this step for windows. `windows` cuts them, `examined` finds how hard each is,
`pilots` chooses what to run, `learning` trains the linear methods, `projections` scores two of
those, and `sampling` picks the windows to recover. `records` carries the result to the next step.
"""
