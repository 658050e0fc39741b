"""The client's workbook and the internal costing workbook."""
