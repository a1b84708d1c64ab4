"""Printing a pack, and the cost of a copy."""

from lu_lang.printing.changes import Retired
from lu_lang.printing.cost import Cost, cost_of
from lu_lang.printing.run import Printed, PrintRun, print_pack, print_test_sheet

__all__ = ["Cost", "PrintRun", "Printed", "Retired", "cost_of", "print_pack", "print_test_sheet"]
