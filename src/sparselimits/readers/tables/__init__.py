"""The reader of tables, in text or in a workbook. `reading` is where it starts."""
