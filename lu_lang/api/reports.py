"""The design report: one HTML file about a whole pack."""

from lu_lang.playtest.batches import Interrupted
from lu_lang.report.assembly import Report, report

__all__ = ["Interrupted", "Report", "report"]
