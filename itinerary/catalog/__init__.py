"""The agency's suppliers: import and export."""
