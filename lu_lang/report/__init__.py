"""The design report: one HTML file that needs nothing else.

`contents` is what it says, `tables` and `charts` shape that, and `page` fills the templates.
"""
