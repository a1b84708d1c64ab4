"""The design report: one HTML file about a whole pack."""

from lu_lang.playtest.batches import Interrupted
from lu_lang.report.advice import Advice
from lu_lang.report.assembly import Report, report

__all__ = ["Advice", "Interrupted", "Report", "report"]
