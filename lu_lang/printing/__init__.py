"""From the model to the table.

    pack -> pieces, each on a stock -> faces (plain data) -> templates -> PNG and PDF
                    |
                    +-> cost

`faces`, `table` and `booklet` say what is on a piece, and the Typst templates how it looks.
A pack's text reaches the templates only as data. `sheets` places pieces on home paper, and
`press` is the only importer of Typst.
"""
