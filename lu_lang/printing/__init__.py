"""From the model to the table.

    pack -> pieces, each on a stock -> faces (plain data) -> templates -> PNG and PDF
                    |                                                      |
                    +-> changes, cost                                      +-> tabletop

`faces`, `backs`, `table` and `booklet` say what is on a piece, and the Typst templates how it
looks. A pack's text reaches the templates only as data, and its files only through `supplies`.
`sheets` places pieces on home paper, and `press` is the only importer of Typst.
"""
