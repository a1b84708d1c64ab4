"""Pictures of a pack, as DOT.

Each view is a file that places nodes and edges on a `canvas`. Places mean something here (a
column is a Darkness, a row a turn), so Graphviz draws them and lays nothing out. That also
keeps a picture the same whatever fonts a machine has. `formats` turns the DOT into a file.
"""
