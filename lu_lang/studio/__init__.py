"""The studio: write a card, see it and play it, in the browser. It is a shell around the rest.

`serving` listens, behind `guard`, and `pages` lays out a tab: `starting` with no pack, or else
`writing`, `exploring` and `playing`. All tabs share one `Desk`, which has the unsaved text, and
one `Sitting`, which has the game. Slow work is one of the `jobs`, run in a worker process.

Forms and dialogs are NiceGUI's. Whatever shows a pack's text is a `View` of one of the
`templates`, which escape it.
"""
