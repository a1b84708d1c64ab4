"""A save for Tabletop Simulator, made from the images that a printing firm would get.

`pictures` trims them and gathers cards on sheets, `dice` shapes a die for any number of faces,
`objects` knows the format of each thing in a save, and `save` lays the table.
"""
