"""The language server.

`server` speaks the protocol, `session` holds the editor's text and what it compiles to, and
each other module answers one kind of question.
"""
