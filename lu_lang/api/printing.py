"""Printing a pack, and the cost of a copy."""

from lu_lang.printing.cost import cost_of as cost_of
from lu_lang.printing.run import Printed as Printed
from lu_lang.printing.run import PrintRun as PrintRun
from lu_lang.printing.run import print_pack as print_pack
