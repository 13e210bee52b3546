"""Data files that a pack names under `tables`, checked against a format or a schema of its own."""

from pacekeeper.policy.tables.loading import format_of, formats, load, load_shipped

__all__ = ["format_of", "formats", "load", "load_shipped"]
