"""Spreadsheets, both ways.

    export:  written cards -> grids, each with a `stamps` column -> delimited or workbook_writing
    import:  opening -> worksheets -> headings -> rows -> translating -> .lu text

A cell holds a value as the language writes it, without the quotes (`cells`). The compiler
judges every imported cell, and `everyday` rewords those that it refuses.

Sheets that go back into the pack that they came from make no new files. `matching` tells which
side has edited each card, and `merging` has `editing` rewrite just that in the source.
"""
