"""The design report: one HTML file about a whole pack."""

from lu_lang.playtest.batches import Interrupted as Interrupted
from lu_lang.report.assembly import Report as Report
from lu_lang.report.assembly import report as report
