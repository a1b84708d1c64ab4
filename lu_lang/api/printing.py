"""Printing a pack, and the cost of a copy."""

from lu_lang.printing.cost import Cost, cost_of
from lu_lang.printing.run import Printed, PrintRun, print_pack

__all__ = ["Cost", "PrintRun", "Printed", "cost_of", "print_pack"]
