"""Spreadsheets, both ways. It takes and gives bytes and text, and touches no files.

    export:  documents -> exporting -> grids -> delimited or workbooks
    import:  delimited or workbooks -> tables -> headings -> rows -> importing -> .lu text

A cell holds a value as the language writes it, without the quotes (`cells`). The compiler
judges every imported cell, and `everyday` rewords those that it refuses.
"""
