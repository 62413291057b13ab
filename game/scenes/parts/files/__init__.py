"""Choosing, ordering and showing files."""
