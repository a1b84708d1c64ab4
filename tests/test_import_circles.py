"""Files that import each other must be read together, so few may."""

import grimp
import networkx as nx

MOST_IN_A_CIRCLE = 8


def imports():
    """Those made for types, and those inside functions, count too."""
    found = grimp.build_graph("lu_lang", cache_dir=None)
    return nx.DiGraph({it: found.find_modules_directly_imported_by(it) for it in found.modules})


def test_few_files_share_an_import_circle():
    largest = max(nx.strongly_connected_components(imports()), key=len)
    assert 1 < len(largest) <= MOST_IN_A_CIRCLE, sorted(largest)
