"""The page that sums up a run."""

from icone.analysis.report.page import ReportContent, render_report

__all__ = ["ReportContent", "render_report"]
