"""What an editor does for a designer, for the language server and the studio alike.

Each module answers one kind of question about a `Cursor`, or about `Unsaved` text. `aside` and
`worker` keep slow answers from holding up the next keystroke.
"""
