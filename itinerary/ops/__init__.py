"""Doctor, metrics and backups."""
