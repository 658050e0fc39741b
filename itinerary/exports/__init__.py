"""Workbook, page, PDF and calendar."""
